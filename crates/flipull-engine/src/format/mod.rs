//! The file formats: contest input, screens, bare boards, stage files and contest output.

mod answers;
mod blanks;
mod contest;
pub mod contest_limits;
mod from_str;
mod grammar;
mod header;
mod pile;
mod reader;
mod screen;
mod stage;
mod title;
mod typed;
mod words;
mod write;

pub use answers::{Answers, Claim};
pub use grammar::{Format, PuzzleGrammar};
pub use reader::Reader;
pub use write::CLOSING_LINE;
