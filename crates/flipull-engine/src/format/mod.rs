//! The file formats: contest input, bare boards, stage files and contest output.

mod answers;
mod bare;
mod contest;
pub mod contest_limits;
mod from_str;
mod grammar;
mod header;
mod pile;
mod reader;
mod stage;
mod words;
mod write;

pub use answers::{Answers, Claim};
pub use grammar::{Format, PuzzleGrammar};
pub use reader::Reader;
pub use write::CLOSING_LINE;
