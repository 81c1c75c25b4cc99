//! Without process groups, what a program starts could not be ended with it.

use std::io;
use std::time::Duration;

use super::{Run, Shell};

pub(super) fn check_system(_: &Shell) -> io::Result<()> {
    Err(needs_unix())
}

pub(super) fn run(_: &mut Shell, _: &str, _: usize, _: Duration) -> io::Result<Run> {
    Err(needs_unix())
}

fn needs_unix() -> io::Error {
    io::Error::other("running programs needs Unix")
}
