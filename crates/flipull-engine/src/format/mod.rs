//! The file formats: contest input, stage files and contest output.

mod answers;
mod contest;
pub mod contest_limits;
mod from_str;
mod grammar;
mod header;
mod reader;
mod stage;
mod words;
mod write;

pub use answers::{Answers, Claim};
pub use reader::Reader;
pub use write::CLOSING_LINE;
