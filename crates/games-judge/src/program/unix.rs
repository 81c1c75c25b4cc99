//! One run of a command, which can neither block this process nor outlive the run.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Resource, WaitId, WaitIdOptions, getrlimit, waitid};

use super::complaint::Complaint;
use super::group::Group;
use super::stopwatch::Stopwatch;
use super::{CLOCK_FACTOR, End, Run, Shell};

/// As much as judges give. With no limit at all, an endless recursion would take all memory.
const STACK_BYTES: u64 = 512 << 20;
/// The longest that an end or a cancellation goes unseen.
const GLANCE: Duration = Duration::from_millis(5);

pub(super) fn run(
    shell: &Shell,
    input: &str,
    most_bytes: usize,
    limit: Duration,
) -> io::Result<Run> {
    // A file cannot fill up, as a pipe does that no one reads.
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind())?;
    let mut command = Command::new("sh");
    command.args(["-c", &under_limits(limit), "sh", &shell.line]);
    command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    let group = Group::new()?;
    let (mut program, start) = (Running(group.spawn(&mut command)?), Instant::now());
    let mut stopwatch = Stopwatch::start(Pid::from_child(&program.0), group.id());
    let mut pipes = [Pipe::new(program.0.stdout.take()), Pipe::new(program.0.stderr.take())];

    let (mut complaint, mut has_ended) = (Complaint::default(), false);
    let end = loop {
        // A short run is looked at often.
        let wait = if has_ended { Duration::ZERO } else { GLANCE.min(start.elapsed() / 8) };
        let has_news = read_ready(&mut pipes, wait)?;
        complaint.add(&std::mem::take(&mut pipes[1].bytes));
        stopwatch.look();
        if shell.cancel.is_cancelled() {
            return Err(io::ErrorKind::Interrupted.into());
        } else if pipes[0].bytes.len() > most_bytes {
            break End::Flooded;
        } else if stopwatch.is_over(limit) {
            break End::TooSlow(limit);
        } else if has_ended && !has_news {
            let status = program.0.wait()?;
            break if status.success() { End::Done } else { End::Crashed(status.to_string()) };
        } else if !has_ended && program.has_ended()? {
            stopwatch.stop();
            // What it left running may hold the pipes open, so no end of them is waited for.
            group.kill();
            has_ended = true;
        }
    };
    let [output, _] = pipes.map(|pipe| pipe.bytes);
    Ok(Run { end, output, complaint: complaint.into_bytes(), time: stopwatch.time() })
}

/// A line that runs the line `$1`. Its limit on CPU time ends a program that runs on while this process
/// is suspended.
fn under_limits(time: Duration) -> String {
    let stack = getrlimit(Resource::Stack);
    let most = STACK_BYTES.min(stack.maximum.unwrap_or(u64::MAX));
    let lift = stack.current.is_some_and(|bytes| bytes < most);
    let lift = if lift { format!("ulimit -Ss {};", most >> 10) } else { String::new() };
    let seconds = time.saturating_mul(CLOCK_FACTOR).as_secs().saturating_add(1);
    format!(r#"{{ {lift} ulimit -St {seconds}; }} 2>/dev/null; exec sh -c "$1""#)
}

/// Dropping it kills the child.
struct Running(Child);

impl Running {
    /// It does not wait for the child, so that its CPU time can still be read.
    fn has_ended(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.0)), options)?.is_some())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Pipe {
    /// `None` once it has ended.
    source: Option<File>,
    bytes: Vec<u8>,
}

impl Pipe {
    fn new(source: Option<impl Into<OwnedFd>>) -> Self {
        Self { source: source.map(|source| source.into().into()), bytes: Vec::new() }
    }
}

/// Reads once from each pipe that has news within `wait`, and tells whether any had.
fn read_ready(pipes: &mut [Pipe; 2], wait: Duration) -> io::Result<bool> {
    let open = pipes.iter().filter_map(|pipe| pipe.source.as_ref());
    let mut polled: Vec<_> = open.map(|source| PollFd::new(source, PollFlags::IN)).collect();
    match poll(&mut polled, Timespec::try_from(wait).ok().as_ref()) {
        Err(Errno::INTR) => return Ok(true),
        other => other?,
    };
    let ready: Vec<bool> = polled.iter().map(|polled| !polled.revents().is_empty()).collect();
    let open = pipes.iter_mut().filter(|pipe| pipe.source.is_some());
    for (pipe, _) in open.zip(&ready).filter(|&(_, &is_ready)| is_ready) {
        let mut chunk = [0; 1 << 16];
        match pipe.source.as_mut().map_or(Ok(0), |source| source.read(&mut chunk))? {
            0 => pipe.source = None,
            count => pipe.bytes.extend(&chunk[..count]),
        }
    }
    Ok(ready.contains(&true))
}
