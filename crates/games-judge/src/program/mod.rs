//! Running a contestant's program.

#[cfg(unix)]
mod child;
#[cfg(unix)]
mod complaint;
#[cfg(unix)]
mod copy_list;
#[cfg(unix)]
mod group;
#[cfg(unix)]
#[cfg_attr(not(target_os = "linux"), path = "no_guard.rs")]
mod guard;
#[cfg(unix)]
mod meter;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod process;
#[cfg(target_os = "linux")]
mod procfs;
#[cfg(unix)]
mod runtimes;
#[cfg(unix)]
mod scratch;
#[cfg(target_os = "linux")]
mod strays;
#[cfg(unix)]
mod working_folder;

use std::io;
use std::time::Duration;

use flipull_search::Cancel;

/// A program may take this many times its limit on the clock.
#[cfg(unix)]
const CLOCK_FACTOR: u32 = 2;

/// Something that answers contest files.
pub trait Program {
    /// The time that it has for an input, if it can be timed.
    fn time_limit(&self) -> Option<Duration>;

    /// Runs it on `input`, and ends it once it has printed more than `most_bytes`. Any `time` takes the place
    /// of its limit.
    ///
    /// # Errors
    /// If it cannot be started, or the run was cancelled. It then has earned no grade.
    fn run(&mut self, input: &str, most_bytes: usize, time: Option<Duration>) -> io::Result<Run>;
}

/// What a program did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// How it ended.
    pub end: End,
    /// Its standard output.
    pub output: Vec<u8>,
    /// Its standard error. Of a long one, the start and the end.
    pub complaint: Vec<u8>,
    /// How long it ran or slept. Waiting for a processor does not count.
    pub time: Duration,
}

impl Run {
    /// Whether it ended by itself, with no output.
    pub(crate) fn is_silent(&self) -> bool {
        self.output.is_empty() && matches!(self.end, End::Done | End::Crashed(_))
    }
}

/// How a program ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// With exit code 0.
    Done,
    /// With this exit code or signal, in words.
    Crashed(String),
    /// It used more CPU time than this limit.
    TooSlow(Duration),
    /// It slept or waited until twice this limit had passed.
    Asleep(Duration),
    /// It needed more than this many bytes resident.
    OutOfMemory(u64),
    /// It was ended for printing too much.
    Flooded,
}

impl End {
    /// The limit, if its time ran out.
    pub fn time_limit(&self) -> Option<Duration> {
        if let Self::TooSlow(limit) | Self::Asleep(limit) = *self { Some(limit) } else { None }
    }
}

/// A function from the input to the output.
impl<F: FnMut(&str) -> String> Program for F {
    fn time_limit(&self) -> Option<Duration> {
        None
    }

    fn run(&mut self, input: &str, _: usize, _: Option<Duration>) -> io::Result<Run> {
        let output = self(input).into();
        Ok(Run { end: End::Done, output, complaint: Vec::new(), time: Duration::ZERO })
    }
}

/// A command line for `sh`, which needs Unix. It runs in a process group of its own, and the whole
/// group is killed when it ends, or when its caller does. It has at least 512 MiB of stack, if the system
/// allows that.
///
/// Unless it is [`trusted`](Shell::trusted), it runs under a guard, which needs Linux. It may then write
/// only in `/dev/shm`, in a copy of the working folder that serves all its runs, and in a new `TMPDIR` for each
/// run. Where the kernel can see to that, it also opens no connection, and signals no process but its own.
#[derive(Debug)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux uses every field"))]
pub struct Shell {
    line: String,
    time_limit: Duration,
    memory_limit: u64,
    is_guarded: bool,
    cancel: Cancel,
    kills_strays: bool,
    /// The first guarded run makes it.
    #[cfg(unix)]
    working_folder: Option<working_folder::WorkingFolder>,
}

impl Shell {
    /// The bytes that a program has unless it is given another limit. A package states the same.
    pub const DEFAULT_MEMORY_LIMIT: u64 = 1 << 30;

    /// `line`, with this much time for each input. On Linux that is CPU time, and the clock has twice as
    /// much. A suspension does not count, and on Linux neither does waiting for a processor.
    pub fn new(line: impl Into<String>, time_limit: Duration) -> Self {
        Self {
            line: line.into(),
            time_limit,
            memory_limit: Self::DEFAULT_MEMORY_LIMIT,
            is_guarded: true,
            cancel: Cancel::default(),
            kills_strays: false,
            #[cfg(unix)]
            working_folder: None,
        }
    }

    /// Ends a run whose processes together have more than `bytes` resident. Outside Linux, only the
    /// biggest counts, once the run is over. Java and Node are told the limit.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Runs it with no guard: it may do all that its caller may.
    #[must_use]
    pub fn trusted(self) -> Self {
        Self { is_guarded: false, ..self }
    }

    /// Checks what a run needs whatever its command is, and runs nothing.
    ///
    /// # Errors
    /// If the temporary folder cannot be used, or with [`io::ErrorKind::Unsupported`] if the system has
    /// no guard.
    pub fn check_system(&self) -> io::Result<()> {
        process::check_system(self)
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
    fn time_limit(&self) -> Option<Duration> {
        Some(self.time_limit)
    }

    fn run(&mut self, input: &str, most_bytes: usize, time: Option<Duration>) -> io::Result<Run> {
        process::run(self, input, most_bytes, time.unwrap_or(self.time_limit))
    }
}
