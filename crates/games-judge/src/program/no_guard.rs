//! Outside Linux, nothing can guard a program.

use std::io;
use std::path::Path;

pub(super) enum Guard {}

impl Guard {
    pub(super) fn new(_: &[&Path]) -> io::Result<Self> {
        let cause = "this system cannot guard a program's writes: that needs Linux";
        Err(io::Error::new(io::ErrorKind::Unsupported, cause))
    }

    pub(super) fn enter(self) -> io::Result<()> {
        match self {}
    }
}
