//! The contest's format for one case: `n b hand`, a name, n rows of n blocks, 12 lanes.

use std::array;
use std::io::Read;
use std::sync::LazyLock;

use games_parse::{Error, ErrorKind, Gap, Mode, Token, Tokens, counted, quote};

use super::pile::Pile;
use super::words::{cell, is_cells, lane};
use super::{contest_limits, header};
use crate::{Board, Ladder, Lane, Position, Puzzle, Row, Step};

const FORGIVING_NAME_CHARS: usize = 1_000;

// What messages call a row of each size, and each lane. Wording them takes longer than reading one.
static ROW_NAMES: LazyLock<[String; Row::COUNT]> =
    LazyLock::new(|| array::from_fn(|index| format!("a row of {}", counted(index + 1, "block"))));
static LANE_NAMES: LazyLock<[String; Step::COUNT]> =
    LazyLock::new(|| array::from_fn(|index| format!("the lane of step {} of 12", index + 1)));

pub(super) fn read(tokens: &mut Tokens<dyn Read + '_>, first: Token) -> Result<Puzzle, Error> {
    let (size, target, hand) = header::read(tokens, first)?;
    let name = read_name(tokens, size)?;
    let board = read_board(tokens, size, &name)?;
    let ladder = read_ladder(tokens, size)?;
    Ok(Puzzle::new(Position::new(board, hand), ladder, target).with_name(name.text()))
}

/// Lanes that are all `X` may be the blocks of typed rows.
pub(super) fn ends_like_data(heading: &[Token]) -> bool {
    let is_lane = |token: &Token| lane(Mode::Forgiving, token.text()).is_ok();
    heading
        .last_chunk::<6>()
        .is_some_and(|run| run.iter().all(is_lane) && !run.iter().all(is_cells))
}

/// Whether `token`, which follows a whole case, is a part of one.
pub(super) fn continues_case(token: &Token) -> bool {
    !token.starts_like_number() && (lane(Mode::Forgiving, token.text()).is_ok() || is_cells(token))
}

fn starts_like_lane(token: &Token) -> bool {
    token.text().starts_with(['r', 'R', 'c', 'C'])
}

fn read_name(tokens: &mut Tokens<dyn Read + '_>, size: usize) -> Result<Token, Error> {
    const NAME: &str = "the case's name";
    let strict = tokens.mode().is_strict();
    let mut name = tokens.require(Gap::Verbatim, NAME)?;
    // What looks like a fence is the name when the board comes right after it.
    let is_row = |word: &Token| is_cells(word) && [1, size].contains(&word.text().len());
    if !strict && name.is_fence() && !tokens.peek(1).iter().all(is_row) {
        name = tokens.require(Gap::Line, NAME)?;
    }
    let most = if strict { contest_limits::NAME_CHARS } else { FORGIVING_NAME_CHARS };
    if name.text().chars().count() > most {
        let error = Error::new(ErrorKind::Limit, format!("a name has at most {most} characters"));
        return Err(tokens.locate(name.span(), error));
    }
    tokens.check_decoded(&name).map(|()| name)
}

fn read_board(
    tokens: &mut Tokens<dyn Read + '_>,
    size: usize,
    name: &Token,
) -> Result<Board, Error> {
    let mode = tokens.mode();
    let mut pile = Pile::default();
    for (rows_read, level) in Row::all().rev().skip(Row::COUNT - size).enumerate() {
        let first = tokens.require(Gap::Line, &ROW_NAMES[size - 1])?;
        if starts_like_lane(&first) && lane(mode, first.text()).is_ok() {
            let mut error =
                Error::syntax(format!("board has {}, {size} expected", counted(rows_read, "row")));
            if is_cells(name) {
                error = error.with_help(format!(
                    "{} was read as the name: is the name missing?",
                    quote(name.text())
                ));
            }
            return Err(tokens.locate(first.span(), error));
        }
        let continues_name = rows_read == 0 && name.starts_line() && !first.starts_line();
        let (row, span) = tokens
            .row(&first, size, |letter, place| Ok((cell(mode, letter)?, place)))
            .map_err(|error| {
                if continues_name { error.with_help("a name cannot have spaces") } else { error }
            })?;
        if row.len() != size {
            let message = format!("row has {}, {size} expected", counted(row.len(), "block"));
            return Err(tokens.locate(span, Error::syntax(message)));
        }
        pile.add_under(tokens, level, row)?;
    }
    Ok(pile.finish())
}

fn read_ladder(tokens: &mut Tokens<dyn Read + '_>, size: usize) -> Result<Ladder, Error> {
    let mode = tokens.mode();
    let miscounted = |steps: &str| {
        Error::syntax(format!("ladder has {steps}, 12 expected"))
            .with_help("every step has a lane, such as `r1` or `c4`, or `X` for none")
    };
    let mut lanes = [Lane::Blocked; Step::COUNT];
    for (index, slot) in lanes.iter_mut().enumerate() {
        let end = tokens.here();
        let gap = if index == 0 { Gap::Line } else { Gap::Space };
        let token = tokens.require(gap, &LANE_NAMES[index])?;
        if token.starts_like_number() {
            return Err(tokens.locate(end, miscounted(&counted(index, "step"))));
        }
        *slot = lane(mode, token.text())
            .map_err(|error| match index == 0 && is_cells(&token) {
                true => Error::syntax(format!("board has more than {}", counted(size, "row"))),
                false => error,
            })
            .map_err(|error| tokens.locate(token.span(), error))?;
    }
    match tokens.peek_line(1).first().filter(|token| lane(mode, token.text()).is_ok()) {
        Some(extra) => Err(tokens.locate(extra.span(), miscounted("13 steps or more"))),
        None => Ok(Ladder::new(lanes)),
    }
}
