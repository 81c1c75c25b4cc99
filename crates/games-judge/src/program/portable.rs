//! Without process groups, what a program starts could not be ended with it.

use std::io;

use super::{Run, Shell};

pub(super) fn run(_: &Shell, _: &str, _: usize) -> io::Result<Run> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "running programs needs Unix"))
}
