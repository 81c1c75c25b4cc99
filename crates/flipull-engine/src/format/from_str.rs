//! Reading the parts of a puzzle from the text that they display as, in either letter case.

use std::io::Read;
use std::str::FromStr;

use games_parse::{Error, ErrorKind, Gap, Mode, Token, Tokens, counted, quote};

use super::typed::Rows;
use super::words;
use crate::{Board, Goal, Hand, Ladder, Lane, Screen, Step};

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
        let tokens: &mut Tokens<dyn Read> = &mut Tokens::new(text.as_bytes(), Mode::Forgiving);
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
        let tokens: &mut Tokens<dyn Read> = &mut Tokens::new(text.as_bytes(), Mode::Forgiving);
        Rows::of_words(&all_words(tokens)?).board(tokens)
    }
}

/// Reads its 12 rows as a file's are read, but lets blocks float.
impl FromStr for Screen {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let tokens: &mut Tokens<dyn Read> = &mut Tokens::new(text.as_bytes(), Mode::Forgiving);
        let words = all_words(tokens)?;
        Ok(Rows::new(tokens, &words)?.screen(tokens)?.screen)
    }
}

fn all_words(tokens: &mut Tokens<dyn Read + '_>) -> Result<Vec<Token>, Error> {
    std::iter::from_fn(|| tokens.read(Gap::Line, "a row").transpose()).collect()
}

fn expected(what: &str, text: &str) -> Error {
    Error::syntax(format!("expected {what}, found {}", quote(text)))
}
