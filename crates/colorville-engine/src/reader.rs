use std::io::Read;
use std::str::FromStr;

use games_parse::Cases;

use crate::grammar::{self, GameGrammar};
use crate::{Card, Diagnostic, Game, Mode, ReadError};

/// The line that ends a contest file, with its line end.
pub const CLOSING_LINE: &str = "0 0 0\n";

/// The games of a contest file, read as they are asked for. An error is the last item.
#[derive(Debug)]
pub struct Reader<R>(Cases<R, GameGrammar>);

impl<R: Read> Reader<R> {
    /// A reader that forgives whatever is unambiguous.
    pub fn new(source: R) -> Self {
        Self::with_mode(source, Mode::Forgiving)
    }

    /// A reader that forgives as much as `mode` says.
    pub fn with_mode(source: R, mode: Mode) -> Self {
        Self(Cases::new(source, mode))
    }

    /// Takes the warnings so far, such as those about skipped text.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        self.0.take_warnings()
    }

    /// Checks that the last game really ended: a header, the closing line or nothing comes next.
    /// It waits for that text, and leaves it unread.
    ///
    /// # Errors
    /// If anything else comes next. The error is then the last item.
    #[inline]
    pub fn confirm_end(&mut self) -> Result<(), ReadError> {
        self.0.confirm_end()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Game, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

/// Reads exactly one game, forgivingly.
impl FromStr for Game {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new(text.as_bytes()).0.only()
    }
}

/// Reads `R` or `RR`, in either letter case.
impl FromStr for Card {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        grammar::card(Mode::Forgiving, text.trim())
    }
}
