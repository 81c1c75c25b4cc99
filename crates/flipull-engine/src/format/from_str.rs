//! Reading the parts of a puzzle from the text that they display as, in either letter case.

use std::str::FromStr;

use games_parse::{Error, ErrorKind, Gap, Mode, Span, Token, Tokens, counted, quote};

use super::words;
use crate::{Block, Board, Column, Goal, Hand, InvalidBoard, Ladder, Lane, Row, Step};

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = text.trim().parse().map_err(|_| expected("a step from 1 to 12", text))?;
        Self::new(number).map_err(|range| Error::new(ErrorKind::Limit, range.to_string()))
    }
}

impl FromStr for Lane {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        words::lane(Mode::Forgiving, text.trim())
    }
}

impl FromStr for Hand {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        words::hand(Mode::Forgiving, text.trim())
            .ok_or_else(|| expected("a hand, one of T O # X M", text))
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        [Self::Reach, Self::PlayOut]
            .into_iter()
            .find(|goal| goal.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| expected("`reach` or `play-out`", text))
    }
}

/// Reads the 12 lanes, from step 1 up.
impl FromStr for Ladder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut tokens = Tokens::new(text.as_bytes(), Mode::Forgiving);
        let mut lanes = Vec::new();
        while let Some(token) = tokens.read(Gap::Item, "a lane")? {
            lanes.push(token.text().parse().map_err(|error| tokens.locate(token.span(), error))?);
        }
        let steps = counted(lanes.len(), "step");
        lanes.try_into().map(Self::new).map_err(|_| {
            tokens.locate(tokens.here(), Error::syntax(format!("ladder has {steps}, 12 expected")))
        })
    }
}

/// Reads a word for each row, top first, with `.` for an empty cell and `*` for a wildcard. A short
/// row is empty to its right.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut tokens = Tokens::new(text.as_bytes(), Mode::Forgiving);
        let mut rows = Vec::new();
        while let Some(token) = tokens.read(Gap::Line, "a row")? {
            rows.insert(0, read_row(&mut tokens, &token)?);
            if rows.len() > Row::COUNT || rows[0].len() > Column::COUNT {
                let error = Error::new(ErrorKind::Limit, "boards are at most 6 by 6");
                return Err(tokens.locate(token.span(), error));
            }
        }
        Self::from_blocks(|cell| rows.get(cell.row.index())?.get(cell.column.index())?.0).map_err(
            |fault @ InvalidBoard::Floating(cell)| {
                let place = rows[cell.row.index()][cell.column.index()].1;
                tokens.locate(place, Error::syntax(fault.to_string()))
            },
        )
    }
}

fn read_row(tokens: &mut Tokens<&[u8]>, row: &Token) -> Result<Vec<(Option<Block>, Span)>, Error> {
    let cell = |letter, place| match letter {
        '.' => Ok((None, place)),
        '*' => Ok((Some(Block::Wildcard), place)),
        _ => Ok((Some(Block::Plain(words::block(Mode::Forgiving, letter)?)), place)),
    };
    Ok(tokens.row(row, 1, cell)?.0)
}

fn expected(what: &str, text: &str) -> Error {
    Error::syntax(format!("expected {what}, found {}", quote(text)))
}
