use std::io::Read;
use std::str::FromStr;

use games_parse::Cases;

use super::grammar::{Format, PuzzleGrammar};
use crate::{Diagnostic, Mode, Puzzle, ReadError};

/// The cases of a contest file, the stage of a stage file or a [bare board](Puzzle::bare), told apart
/// by content and read as they are asked for. An error is the last item.
#[derive(Debug)]
pub struct Reader<R>(Cases<R, PuzzleGrammar>);

impl<R: Read> Reader<R> {
    /// A reader that forgives whatever is unambiguous.
    pub fn new(source: R) -> Self {
        Self::with_mode(source, Mode::Forgiving)
    }

    /// A reader that forgives as much as `mode` says. The strict modes take only contest files.
    pub fn with_mode(source: R, mode: Mode) -> Self {
        Self(Cases::new(source, mode))
    }

    /// The format of the file, once a puzzle has been read.
    pub fn format(&self) -> Format {
        self.0.grammar().format
    }

    /// Takes the warnings so far, such as those about skipped text.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        self.0.take_warnings()
    }

    /// Checks that the last puzzle really ended: a header, the closing line or nothing comes next.
    /// It waits for that text, and leaves it unread.
    ///
    /// # Errors
    /// If anything else comes next. The error is then the last item.
    #[inline]
    pub fn confirm_end(&mut self) -> Result<(), ReadError> {
        self.0.confirm_end()
    }

    /// An error with `message`, placed at the start of the last puzzle read.
    pub fn refuse_last(&self, message: String) -> ReadError {
        self.0.locate_last(ReadError::new(crate::ReadErrorKind::Limit, message))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

/// Reads exactly one contest case, stage or bare board, forgivingly.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new(text.as_bytes()).0.only()
    }
}
