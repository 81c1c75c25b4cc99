//! Judging a contestant's output.

use std::io::Read;

use games_parse::{Gap, Token, Tokens, counted, escape, quote};

use crate::{Game, Mode, Reader, Verdict};

/// Both forms of an answer have this many words.
const ANSWER_WORDS: usize = 6;

/// Judges `output` word by word against the games of `input`. The jury's `answer`, if there is
/// one, is judged too, and a fault in it or in `input` outranks any in `output`.
///
/// ```
/// use colorville_engine::{Verdict, check};
///
/// let (input, output) = ("1 2 1\nRG\nG\n0 0 0\n", "No player won after 1 cards.\n");
/// let verdict = check(input.as_bytes(), output.as_bytes(), None::<&[u8]>);
/// assert!(matches!(verdict, Verdict::Wrong(_)));
/// ```
pub fn check(input: impl Read, output: impl Read, answer: Option<impl Read>) -> Verdict {
    check_in(Mode::Forgiving, input, output, answer)
}

/// As [`check`], for an `input` that is read in this `mode`.
pub fn check_in(
    mode: Mode,
    mut input: impl Read,
    output: impl Read,
    answer: Option<impl Read>,
) -> Verdict {
    let jury = answer.map(|answer| Answers::new(answer, Gap::Line));
    judge(Reader::with_mode(&mut input, mode), Answers::new(output, Gap::Verbatim), jury)
}

fn judge(
    input: Reader<&mut dyn Read>,
    mut contestant: Answers<'_>,
    mut jury: Option<Answers<'_>>,
) -> Verdict {
    let mut games = 0;
    for game in input.refusing_later_cases() {
        let game = match game {
            Ok(game) => game,
            Err(error) => return Verdict::JuryFault(format!("input: {error}")),
        };
        games += 1;
        contestant.expect(games, &game);
        jury.iter_mut().for_each(|jury| jury.expect(games, &game));
    }
    if let Some(Verdict::Wrong(why) | Verdict::Unreadable(why)) = jury.and_then(Answers::finish) {
        return Verdict::JuryFault(format!("answer: {why}"));
    }
    contestant.finish().unwrap_or_else(|| Verdict::Accepted(counted(games, "game")))
}

/// Someone's answers, read until the first one that is not right.
struct Answers<'a> {
    tokens: Box<Tokens<dyn Read + 'a>>,
    gap: Gap,
    rejection: Option<Verdict>,
}

impl<'a> Answers<'a> {
    fn new(source: impl Read + 'a, gap: Gap) -> Self {
        Self { tokens: Box::new(Tokens::new(source, Mode::Forgiving)), gap, rejection: None }
    }

    fn expect(&mut self, number: usize, game: &Game) {
        if self.rejection.is_none() {
            self.rejection = self.judge(number, game).err();
        }
    }

    fn judge(&mut self, number: usize, game: &Game) -> Result<(), Verdict> {
        let tokens = self.words(ANSWER_WORDS)?;
        let words: Vec<&str> = tokens.iter().map(Token::text).collect();
        let (found, right) = (words.join(" "), game.outcome().to_string());
        if found == right {
            return Ok(());
        }
        let is_count = |word: &str| word.parse::<u32>().is_ok();
        let is_answer = match words[..] {
            ["Player", player, "won", "after", cards, "cards."] => {
                is_count(player) && is_count(cards)
            }
            ["No", "player", "won", "after", cards, "cards."] => is_count(cards),
            _ => false,
        };
        let found = match found.len() {
            0 => "the end of the file".into(),
            1..=60 => format!("`{}`", escape(&found)),
            _ => quote(&found),
        };
        let message = format!("game {number}: expected `{right}`, found {found}\n{}", reason(game));
        Err(if is_answer { Verdict::Wrong(message) } else { Verdict::Unreadable(message) })
    }

    fn finish(mut self) -> Option<Verdict> {
        self.rejection.take().or_else(|| match self.words(1) {
            Ok(words) => words.first().map(|extra| {
                let (place, text) = (extra.span().start(), quote(extra.text()));
                Verdict::Unreadable(format!("{place}: extra text after the last game: {text}"))
            }),
            Err(verdict) => Some(verdict),
        })
    }

    fn words(&mut self, count: usize) -> Result<Vec<Token>, Verdict> {
        let words = (0..count).map_while(|_| self.tokens.read(self.gap, "").transpose());
        words.collect::<Result<_, _>>().map_err(|error| Verdict::Unreadable(error.to_string()))
    }
}

/// Why the game ends as it does.
fn reason(game: &Game) -> String {
    let last = game.board().squares();
    let Some(turn) = game.turns().find(|turn| turn.wins) else {
        let farthest = game.turns().map(|turn| turn.to).max().unwrap_or(0);
        return format!("The deck runs out with the leading piece on square {farthest} of {last}.");
    };
    let (card, color) = (turn.card, turn.card.color());
    let place = match turn.from {
        0 => "at the start".into(),
        square => format!("on square {square}"),
    };
    let route = match (turn.ran_off, card.is_double()) {
        (true, true) => format!("Fewer than two {color} squares lie ahead, so the piece goes to"),
        (true, false) => format!("No {color} square lies ahead, so the piece goes to"),
        (false, true) => format!("The second next {color} square is"),
        (false, false) => format!("The next {color} square is"),
    };
    let (player, number) = (turn.player, turn.number);
    format!(
        "Player {player}, {place}, draws card {number}, {card}. {route} the last square, {last}."
    )
}
