//! Without process groups, what a program starts could not be ended with it.

use std::io;
use std::time::Duration;

use super::{Run, Shell};

pub(super) fn run(_: &Shell, _: &str, _: usize, _: Duration) -> io::Result<Run> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "running programs needs Unix"))
}
