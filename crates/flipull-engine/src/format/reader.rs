use std::str::FromStr;

use games_parse::Cases;

use super::grammar::PuzzleGrammar;
use crate::{Puzzle, ReadError};

/// The cases of a contest file, the stage of a stage file, a screen or a bare board, told apart
/// by content and read as they are asked for. An error is the last item. A strict mode takes only
/// contest files.
pub type Reader<R> = Cases<R, PuzzleGrammar>;

/// Reads exactly one contest case, stage, screen or bare board, forgivingly.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new(text.as_bytes()).only()
    }
}
