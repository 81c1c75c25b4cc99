//! The process that runs a command line: its limits, its guard, and what it used.

#![allow(unsafe_code, reason = "code between fork and exec, and two system calls")]

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Command, ExitStatus};
use std::time::Duration;
use std::{io, mem};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::CLOCK_FACTOR;
use super::guard::Guard;

/// As much as judges give. With no limit at all, an endless recursion would take all memory.
const STACK_BYTES: u64 = 512 << 20;

/// `line` for `sh`. Its limit on CPU time ends a program that runs on while this process is suspended.
pub(super) fn command(line: &str, time: Duration, mut guard: Option<Guard>) -> Command {
    let seconds = time.saturating_mul(CLOCK_FACTOR).as_secs().saturating_add(1);
    let stack = getrlimit(Resource::Stack).current.map(|bytes| bytes.max(STACK_BYTES));
    let prepare = move || {
        for (resource, wanted) in [(Resource::Stack, stack), (Resource::Cpu, Some(seconds))] {
            let maximum = getrlimit(resource).maximum;
            let current = wanted.into_iter().chain(maximum).min();
            // If the system refuses, the program has this process's limit.
            let _ = setrlimit(resource, Rlimit { current, maximum });
        }
        guard.take().map_or(Ok(()), Guard::enter)
    };
    let mut command = Command::new("sh");
    // SAFETY: `prepare` makes only system calls, and takes no lock and no memory.
    unsafe { command.args(["-c", line]).pre_exec(prepare) };
    command
}

/// Asks for Landlock's version. Its crate keeps the cause of a refusal to itself.
#[cfg(target_os = "linux")]
pub(super) fn probe_landlock() -> io::Result<()> {
    const GET_VERSION: u32 = 1;
    let (no_rules, no_bytes) = (std::ptr::null::<u8>(), 0_usize);
    // SAFETY: with this flag the call reads and writes no memory.
    let version = unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, no_rules, no_bytes, GET_VERSION)
    };
    if version < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// How a process ended, and what it used with the children that it waited for.
pub(super) struct Ended {
    pub(super) status: ExitStatus,
    pub(super) cpu_time: Duration,
    /// The most that any one of them had resident.
    pub(super) peak_bytes: u64,
}

/// Dropping it kills the process.
pub(super) struct Child {
    pub(super) process: process::Child,
    has_ended: bool,
}

impl Child {
    pub(super) fn new(process: process::Child) -> Self {
        Self { process, has_ended: false }
    }

    /// It gives the end just once.
    pub(super) fn try_wait(&mut self) -> io::Result<Option<Ended>> {
        if self.has_ended {
            return Ok(None);
        }
        // SAFETY: all zeros is a valid `rusage`, and the call only fills in the two.
        let (id, status, usage) = unsafe {
            let (mut status, mut usage) = (0, mem::zeroed::<libc::rusage>());
            (
                libc::wait4(self.process.id() as _, &mut status, libc::WNOHANG, &mut usage),
                status,
                usage,
            )
        };
        if id < 0 {
            return Err(io::Error::last_os_error());
        }
        self.has_ended = id > 0;
        let time =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1 << 10 };
        Ok(self.has_ended.then(|| Ended {
            status: ExitStatus::from_raw(status),
            cpu_time: time(usage.ru_utime) + time(usage.ru_stime),
            peak_bytes: usage.ru_maxrss as u64 * unit,
        }))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if !self.has_ended {
            let _ = self.process.kill().and_then(|()| self.process.wait());
        }
    }
}
