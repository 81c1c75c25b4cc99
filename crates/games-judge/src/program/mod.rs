//! Running a contestant's program.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod process;
#[cfg(target_os = "linux")]
mod strays;

use std::io;
use std::time::Duration;

use flipull_search::Cancel;

/// Something that answers contest files.
pub trait Program {
    /// Runs it on `input`, and ends it once it has printed more than `most_bytes`.
    ///
    /// # Errors
    /// If the system cannot run it, or the run was cancelled. That is not the program's fault.
    fn run(&mut self, input: &str, most_bytes: usize) -> io::Result<Run>;
}

/// What a program did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// How it ended.
    pub end: End,
    /// Its standard output.
    pub output: Vec<u8>,
    /// The last of its standard error.
    pub complaint: Vec<u8>,
}

/// How a program ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// With exit code 0.
    Done,
    /// With this exit code or signal, in words.
    Crashed(String),
    /// It was ended after this long.
    TooSlow(Duration),
    /// It was ended for printing too much.
    Flooded,
}

/// A function from the input to the output.
impl<F: FnMut(&str) -> String> Program for F {
    fn run(&mut self, input: &str, _: usize) -> io::Result<Run> {
        Ok(Run { end: End::Done, output: self(input).into(), complaint: Vec::new() })
    }
}

/// A command line for `sh`, which needs Unix. It runs in a process group of its own, and the whole
/// group is killed when it ends. That is no sandbox: the command may do all that its caller may.
#[derive(Clone, Debug)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux uses every field"))]
pub struct Shell {
    line: String,
    time_limit: Duration,
    cancel: Cancel,
    kills_strays: bool,
}

impl Shell {
    /// `line`, with this much time for each input.
    pub fn new(line: impl Into<String>, time_limit: Duration) -> Self {
        Self { line: line.into(), time_limit, cancel: Cancel::default(), kills_strays: false }
    }

    /// Ends the run once `cancel` is used.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// On Linux, also kills the processes that leave the group. For that the calling process adopts
    /// orphans from now on, and kills every child that it gains during a run. So it must start no other.
    #[must_use]
    pub fn killing_strays(self) -> Self {
        Self { kills_strays: true, ..self }
    }
}

impl Program for Shell {
    fn run(&mut self, input: &str, most_bytes: usize) -> io::Result<Run> {
        #[cfg(target_os = "linux")]
        let _strays = self.kills_strays.then(strays::Strays::adopt);
        process::run(self, input, most_bytes)
    }
}
