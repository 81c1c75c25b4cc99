//! The stage format of taotao54321's solver: the mode, its numbers, and 12 rows of 8 cells.

use std::io::Read;

use games_parse::{Error, Gap, Token, Tokens, counted, quote};

use super::screen::{WrittenRow, WrittenScreen};
use super::words::is_cells;
use crate::timing::GameMode;
use crate::{Block, Board, Content, Hand, Kind, Playfield, Position, Puzzle, Step, Tile};

pub(super) const WILDCARD: char = '5';
const HAND: &str = "the hand";

pub(super) fn game_mode(token: &Token) -> Option<GameMode> {
    [("advance", GameMode::Advance), ("normal", GameMode::Normal)]
        .into_iter()
        .find_map(|(word, mode)| token.text().eq_ignore_ascii_case(word).then_some(mode))
}

/// Whether `first` is a mode, and what follows is more like a stage than like a heading.
pub(super) fn starts_stage(first: &Token, ahead: &[Token]) -> bool {
    game_mode(first).is_some() && (has_numbers_then_field(ahead) || has_words_then_field(ahead))
}

fn starts_field(token: &Token) -> bool {
    token.text().starts_with(['#', '.', '|'])
}

fn has_numbers_then_field(ahead: &[Token]) -> bool {
    let numbers = ahead.iter().take(2).take_while(|token| token.starts_like_number()).count();
    match &ahead[numbers..] {
        [] => true,
        [row, ..] if row.text().len() > 1 => starts_field(row),
        [cell, next, ..] => starts_field(cell) && starts_field(next),
        [_] => false,
    }
}

/// A stage with damaged numbers is still a stage, so that the error names them.
fn has_words_then_field(ahead: &[Token]) -> bool {
    let is_cell = |token: &Token| token.text().len() == 1 && starts_field(token);
    let words = ahead.iter().take_while(|token| game_mode(token).is_none()).count();
    let ahead = &ahead[..words];
    ahead.windows(2).any(|rows| rows.iter().all(is_row))
        || ahead.windows(3).any(|cells| cells.iter().all(is_cell))
}

/// Rows that have only `#` and `.` may be those of a screen.
pub(super) fn ends_like_data(heading: &[Token]) -> bool {
    heading.last_chunk::<3>().is_some_and(|run| run.iter().all(is_row) && !run.iter().all(is_cells))
}

pub(super) fn is_row(token: &Token) -> bool {
    token.text().len() == Playfield::WIDTH && token.text().chars().all(|c| content(c).is_ok())
}

/// Reads what follows the mode.
pub(super) fn read(tokens: &mut Tokens<dyn Read + '_>, mode: GameMode) -> Result<Puzzle, Error> {
    Ok(match mode {
        GameMode::Advance => {
            let hand = Hand::BY_NUMBER[read_number(tokens, HAND, 1, Hand::BY_NUMBER.len())? - 1];
            let fire_limit = read_number(tokens, "the limit on fires", 0, usize::MAX)?;
            let (playfield, board) = read_field(tokens)?;
            Puzzle::advance_stage(Position::new(board, hand), playfield, fire_limit)
        }
        GameMode::Normal => {
            let target = read_number(tokens, "the target", 0, usize::MAX)?;
            let (playfield, board) = read_field(tokens)?;
            Puzzle::normal_stage(board, playfield, target)
        }
    })
}

fn read_number(
    tokens: &mut Tokens<dyn Read + '_>,
    what: &str,
    least: usize,
    most: usize,
) -> Result<usize, Error> {
    let token = tokens.require(Gap::Space, what)?;
    tokens.count(&token, what, least..=most).map_err(|error| {
        let letter = token.text().parse().ok().map(|letter| tokens.mode().fold_case(letter));
        error.with_help(match letter.and_then(Hand::from_letter).filter(|_| what == HAND) {
            Some(hand) => format!("a stage file writes {hand} as {}", hand_digit(hand)),
            None => "`advance` takes the hand (1 to 4, or 5 for magic) and the most fires \
                     allowed; `normal` takes the most blocks left"
                .into(),
        })
    })
}

/// How a stage file writes `hand`, or a block of its kind.
pub(super) fn hand_digit(hand: Hand) -> usize {
    1 + Hand::BY_NUMBER.iter().take_while(|&&other| other != hand).count()
}

fn read_field(tokens: &mut Tokens<dyn Read + '_>) -> Result<(Playfield, Board), Error> {
    let rows = (1..=Step::COUNT).map(|number| read_row(tokens, number));
    let rows: Vec<WrittenRow> = rows.collect::<Result<_, _>>()?;
    WrittenScreen::new(tokens, &rows)?.finish(tokens)
}

fn read_row(tokens: &mut Tokens<dyn Read + '_>, number: usize) -> Result<WrittenRow, Error> {
    let first = tokens.require(Gap::Line, &format!("row {number} of the stage's 12"))?;
    let (cells, span) =
        tokens.row(&first, Playfield::WIDTH, |symbol, place| Ok((content(symbol)?, place)))?;
    if cells.len() != Playfield::WIDTH {
        let message = format!("row has {}, 8 expected", counted(cells.len(), "cell"));
        return Err(tokens.locate(span, Error::syntax(message)));
    }
    Ok(cells)
}

fn content(symbol: char) -> Result<Content, Error> {
    match symbol {
        '.' => Ok(Content::Tile(Tile::Empty)),
        '#' => Ok(Content::Tile(Tile::Wall)),
        '|' => Ok(Content::Tile(Tile::Pipe)),
        '1'..='4' => Ok(Content::Block(Block::Plain(Kind::BY_NUMBER[symbol as usize - '1' as usize]))),
        WILDCARD => Ok(Content::Block(Block::Wildcard)),
        _ => Err(Error::syntax(format!("{} is not a cell", quote(&symbol.to_string())))
            .with_help("the cells are `.`, `#` for a wall, `|` for a pipe, 1 to 4 for blocks and 5 for a wildcard")),
    }
}
