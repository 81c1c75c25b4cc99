//! The words of the formats: cells, hands and lanes, and the lines that they stand on.

use games_parse::{Error, ErrorKind, Mode, Span, Token, quote};

use crate::{Block, Column, Content, Hand, Lane, Row, Tile};

/// Whether `token` could be a row of a board.
pub(super) fn is_cells(token: &Token) -> bool {
    token.text().chars().all(is_cell)
}

pub(super) fn is_cell(letter: char) -> bool {
    cell(Mode::Forgiving, letter).is_ok()
}

/// Whether `token` has only the letters of a screen.
pub(super) fn is_screen_word(token: &Token) -> bool {
    token.text().chars().all(|letter| Content::from_letter(letter).is_some())
}

/// The words of each line that has any.
pub(super) fn lines(words: &[Token]) -> Vec<&[Token]> {
    words.chunk_by(|_, next| !next.starts_line()).collect()
}

pub(super) fn line_number(line: &[Token]) -> u64 {
    line[0].span().start().line()
}

/// From the first of some `words` to the last.
pub(super) fn span(words: &[Token]) -> Span {
    words[0].span().through(words[words.len() - 1].span())
}

/// Whether `token` has a screen's letter for a wall or a pipe.
pub(super) fn has_tile(token: &Token) -> bool {
    token.text().chars().filter_map(Content::from_letter).any(|it| it.tile() != Tile::Empty)
}

/// What a cell holds. The statement has neither gaps nor wildcards.
#[inline]
pub(super) fn cell(mode: Mode, letter: char) -> Result<Option<Block>, Error> {
    match Hand::from_letter(mode.fold_case(letter)) {
        Some(Hand::Block(kind)) => Ok(Some(Block::Plain(kind))),
        None if letter == '.' && !mode.is_strict() => Ok(None),
        None if letter == '*' && !mode.is_strict() => Ok(Some(Block::Wildcard)),
        Some(Hand::Magic) => {
            Err(Error::syntax("the magic block can only be held, not on the board")
                .with_help("the board's blocks are T, O, # and X"))
        }
        None => {
            let text = letter.to_string();
            let error = Error::syntax(format!("{} is not a block", quote(&text)));
            let help = match mode.is_strict() {
                true => "a contest board is full of the blocks T, O, # and X",
                false => "the blocks are T, O, # and X; `*` is a wildcard, and `.` an empty cell",
            };
            Err(with_zero_hint(error.with_help(help), &text))
        }
    }
}

pub(super) fn with_zero_hint(error: Error, text: &str) -> Error {
    if text == "0" { error.with_help("the letter O was probably meant") } else { error }
}

pub(super) fn hand(mode: Mode, text: &str) -> Option<Hand> {
    Hand::from_letter(mode.fold_case(text.parse().ok()?))
}

#[inline]
pub(super) fn lane(mode: Mode, text: &str) -> Result<Lane, Error> {
    let mut chars = text.chars();
    let letter = chars.next().map(|letter| match letter {
        'R' | 'C' if !mode.is_strict() => letter.to_ascii_lowercase(),
        'x' => mode.fold_case(letter),
        _ => letter,
    });
    let digits = chars.as_str();
    let is_plain = digits == "0" || digits.starts_with(|digit| ('1'..='9').contains(&digit));
    let lane = match (letter, digits.parse::<u8>().ok().filter(|_| is_plain)) {
        (Some('X'), _) if digits.is_empty() => Some(Ok(Lane::Blocked)),
        (Some('r'), Some(number)) => Some(Row::new(number).map(Lane::Row)),
        (Some('c'), Some(number)) => Some(Column::new(number).map(Lane::Column)),
        _ => None,
    };
    match lane {
        Some(lane) => lane.map_err(|range| Error::new(ErrorKind::Limit, range.to_string())),
        None => Err(Error::syntax(format!("expected a lane, found {}", quote(text)))
            .with_help("a lane is r1 to r6, c1 to c6, or X for none")),
    }
}
