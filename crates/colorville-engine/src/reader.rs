use std::str::FromStr;

use games_parse::Cases;

use crate::grammar::{self, GameGrammar};
use crate::{Card, Game, Mode, ReadError};

/// The line that ends a contest file, with its line end.
pub const CLOSING_LINE: &str = "0 0 0\n";

/// The games of a contest file, read as they are asked for. An error is the last item.
pub type Reader<R> = Cases<R, GameGrammar>;

/// Reads exactly one game, forgivingly.
impl FromStr for Game {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new(text.as_bytes()).only()
    }
}

/// Reads `R` or `RR`, in either letter case.
impl FromStr for Card {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        grammar::card(Mode::Forgiving, text.trim())
    }
}
