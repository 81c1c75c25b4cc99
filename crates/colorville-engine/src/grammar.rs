//! The contest's format for one game: `players squares cards`, the board, one card a line.

use std::io::Read;

use games_parse::{Error, ErrorKind, Gap, Grammar, Mode, Token, Tokens, counted, quote};

use crate::limits::Limits;
use crate::{Card, Color, Game, tidy};

const PLAYERS: &str = "the number of players";
const SQUARES: &str = "the number of squares";
const CARDS: &str = "the number of cards";

/// The contest's format, for a [`Reader`](crate::Reader).
#[derive(Debug, Default)]
pub struct GameGrammar {
    /// The size of the last game's deck, once there is one.
    last_deck: Option<usize>,
}

impl Grammar for GameGrammar {
    type Case = Game;

    const HEADER: &str = "the numbers of players, squares and cards, as in `2 13 8`";

    fn starts_case(first: &Token, ahead: &[Token]) -> bool {
        let [squares, cards, board, ..] = ahead else { return false };
        let is_count = |token: &Token| token.number().is_some() && !token.starts_line();
        let fits = squares.number() == Some(board.text().len() as u64);
        let is_spaced = ahead[2..].iter().all(|square| square.text().len() == 1);
        first.starts_like_number()
            && is_count(squares)
            && is_count(cards)
            && is_letters(board)
            && (fits || is_spaced)
    }

    fn ends_like_data(heading: &[Token]) -> bool {
        let [before @ .., board, card] = heading else { return false };
        let is_length = |token: &Token| token.number() == Some(board.text().len() as u64);
        let is_stacked = board.starts_line() && card.starts_line() && is_one_case(board);
        let is_deck = before.last().is_some_and(is_card) && is_card(board);
        let follows_counts = before.iter().rev().take(2).any(is_length) && is_one_case(board);
        is_letters(board) && is_card(card) && (is_stacked || is_deck || follows_counts)
    }

    fn take_tidy_case(&mut self, tokens: &mut Tokens<dyn Read + '_>) -> Option<Game> {
        let mut taken = None;
        tokens.take_lines(|text| {
            let Some((game, bytes)) = tidy::take_game(text) else { return (0, 0) };
            let cards = taken.insert(game).deck().len();
            self.last_deck = Some(cards);
            (bytes, 2 + cards)
        });
        taken
    }

    fn read_case<R: Read>(
        &mut self,
        tokens: &mut Tokens<R>,
        first: Token,
    ) -> Result<Option<Game>, Error> {
        self.read(tokens, first)
    }
}

impl GameGrammar {
    fn read(
        &mut self,
        tokens: &mut Tokens<dyn Read + '_>,
        first: Token,
    ) -> Result<Option<Game>, Error> {
        if first.number() == Some(0) {
            return self.read_closing_line(tokens, &first).map(|()| None);
        }
        if let Some(cards) = self.last_deck.filter(|_| is_card(&first)) {
            let error = Error::syntax(format!("more cards than the header's {cards}"))
                .with_help("remove the card, or raise the third number of that header");
            return Err(tokens.locate_in_previous_case(first.span(), error));
        }
        let limits = if tokens.mode().is_strict() { Limits::CONTEST } else { Limits::ENGINE };
        let players = read_count(tokens, &first, PLAYERS, limits.players)?;
        let token = tokens.require(Gap::Space, SQUARES)?;
        let squares = read_count(tokens, &token, SQUARES, limits.squares)?;
        let token = tokens.require(Gap::Space, CARDS)?;
        let cards = read_count(tokens, &token, CARDS, limits.cards)?;
        let board = read_board(tokens, squares, cards)?;
        let deck = read_deck(tokens, cards)?;
        self.last_deck = Some(cards);
        let game = Game::new(players, board, deck);
        game.map(Some)
            .map_err(|fault| tokens.locate(first.span(), Error::syntax(fault.to_string())))
    }

    /// The statement's closing line has two more values, which mean nothing.
    fn read_closing_line(
        &self,
        tokens: &mut Tokens<dyn Read + '_>,
        zero: &Token,
    ) -> Result<(), Error> {
        if !tokens.mode().is_strict() {
            // With no game before it, other words mean that this is no Colorville file.
            let belongs = |token: &&Token| self.last_deck.is_some() || token.starts_like_number();
            for _ in tokens.peek_line(2).iter().take_while(belongs) {
                tokens.read(Gap::Space, "")?;
            }
            return Ok(());
        }
        if self.last_deck.is_none() {
            let error = Error::new(ErrorKind::Empty, "the input must have at least one game");
            return Err(tokens.locate(zero.span(), error));
        }
        tokens.count(zero, PLAYERS, 0..=0)?;
        for what in [SQUARES, CARDS] {
            let token = tokens.require(Gap::Space, what)?;
            if token.text().parse::<i64>().is_err() {
                let error =
                    Error::syntax(format!("expected {what}, found {}", quote(token.text())));
                return Err(tokens.locate(token.span(), error));
            }
        }
        Ok(())
    }
}

fn read_count(
    tokens: &Tokens<dyn Read + '_>,
    token: &Token,
    what: &str,
    most: usize,
) -> Result<usize, Error> {
    tokens.count(token, what, 1..=most).map_err(|error| {
        let hand = token.text().trim_start_matches(|c: char| c.is_ascii_digit());
        let is_hand = matches!(hand, "T" | "O" | "#" | "X" | "M");
        if is_hand && (what == CARDS || hand != token.text()) {
            error.with_help("this may be Flipull input").in_another_format()
        } else if error.kind() == ErrorKind::Syntax {
            error.with_help(format!("a game starts with {}", GameGrammar::HEADER))
        } else {
            error
        }
    })
}

fn read_board(
    tokens: &mut Tokens<dyn Read + '_>,
    squares: usize,
    cards: usize,
) -> Result<Vec<Color>, Error> {
    let first = tokens.require(Gap::Line, "the board")?;
    let mode = tokens.mode();
    let (board, span) = tokens.row(&first, squares, |letter, _| color(mode, letter))?;
    if board.len() == squares {
        return Ok(board);
    }
    let found = counted(board.len(), "square");
    let error = Error::syntax(format!("board has {found}, the header says {squares}"));
    let help = if board.len() == cards {
        "the header gives the squares before the cards: are they swapped?"
    } else {
        "the board is one word, with a letter for each square"
    };
    Err(tokens.locate(span, error.with_help(help)))
}

fn read_deck(tokens: &mut Tokens<dyn Read + '_>, cards: usize) -> Result<Vec<Card>, Error> {
    let mut deck = Vec::new();
    loop {
        if !tokens.mode().is_strict() {
            tokens.take_lines(|text| {
                let before = deck.len();
                (tidy::take_cards(text, cards, &mut deck), deck.len() - before)
            });
        }
        if deck.len() == cards {
            return Ok(deck);
        }
        let short = || format!("deck has {}, the header says {cards}", counted(deck.len(), "card"));
        let Some(token) = tokens.read(Gap::Item, "a card")? else {
            return Err(tokens.truncated("a card").with_help(short()));
        };
        let card = if token.number().is_some() {
            Err(Error::syntax(short()).with_help("add a card, or lower the header's third number"))
        } else {
            card(tokens.mode(), token.text())
        };
        deck.push(card.map_err(|error| tokens.locate(token.span(), error))?);
    }
}

#[inline]
fn color(mode: Mode, letter: char) -> Result<Color, Error> {
    Color::from_letter(mode.fold_case(letter)).ok_or_else(|| not_a_color(letter))
}

#[cold]
fn not_a_color(letter: char) -> Error {
    let help = match letter {
        '0' => "the letter O was probably meant",
        _ => "the colours are the capital letters A to Z",
    };
    Error::syntax(format!("{} is not a colour", quote(&letter.to_string()))).with_help(help)
}

pub(crate) fn card(mode: Mode, text: &str) -> Result<Card, Error> {
    let mut colors = text.chars().map(|letter| color(mode, letter));
    match (colors.next().transpose()?, colors.next().transpose()?, colors.next().transpose()?) {
        (Some(color), None, _) => Ok(Card::single(color)),
        (Some(color), Some(second), None) if color == second => Ok(Card::double(color)),
        (Some(color), Some(second), None) => {
            Err(Error::syntax(format!("a double card shows one colour twice, not {}", quote(text)))
                .with_help(format!("write `{color}{color}` or `{second}{second}`")))
        }
        _ => {
            let squares = text.chars().count();
            let message =
                format!("a card has one or two squares, but {} has {squares}", quote(text));
            Err(Error::syntax(message))
        }
    }
}

fn is_letters(token: &Token) -> bool {
    token.text().bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// Whether it is all capitals or has none, as a board is and a title is not.
fn is_one_case(token: &Token) -> bool {
    let has = |case: fn(char) -> bool| token.text().contains(case);
    !(has(char::is_uppercase) && has(char::is_lowercase))
}

/// Whether it is a card, or cards with commas between.
fn is_card(token: &Token) -> bool {
    token.text().split_terminator(',').all(|text| card(Mode::Forgiving, text).is_ok())
}
