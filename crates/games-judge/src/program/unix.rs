//! One run of a command, which can neither block this process nor outlive the run.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::{End, Run, Shell};

const COMPLAINT_BYTES: usize = 400;
/// The longest that an end or a cancellation goes unseen.
const GLANCE: Duration = Duration::from_millis(5);

pub(super) fn run(shell: &Shell, input: &str, most_bytes: usize) -> io::Result<Run> {
    // A file cannot fill up, as a pipe does that no one reads.
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind())?;
    let mut command = Command::new("sh");
    command.args(["-c", &shell.line]).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    let (mut group, start) = (Group(command.process_group(0).spawn()?), Instant::now());
    let mut pipes = [Pipe::new(group.0.stdout.take()), Pipe::new(group.0.stderr.take())];

    let mut has_ended = false;
    let end = loop {
        // A short run is looked at often.
        let wait = if has_ended { Duration::ZERO } else { GLANCE.min(start.elapsed() / 8) };
        let has_news = read_ready(&mut pipes, wait)?;
        let [output, complaint] = pipes.each_mut().map(|pipe| &mut pipe.bytes);
        complaint.drain(..complaint.len().saturating_sub(COMPLAINT_BYTES));
        if shell.cancel.is_cancelled() {
            return Err(io::ErrorKind::Interrupted.into());
        } else if output.len() > most_bytes {
            break End::Flooded;
        } else if has_ended && !has_news {
            let status = group.0.wait()?;
            break if status.success() { End::Done } else { End::Crashed(status.to_string()) };
        } else if start.elapsed() > shell.time_limit {
            break End::TooSlow(shell.time_limit);
        } else if !has_ended && group.leader_has_ended()? {
            // What it left running may hold the pipes open, so no end of them is waited for.
            group.kill();
            has_ended = true;
        }
    };
    let [output, complaint] = pipes.map(|pipe| pipe.bytes);
    Ok(Run { end, output, complaint })
}

/// A child that leads a process group. Dropping it kills them all.
struct Group(Child);

impl Group {
    /// It leaves the leader unreaped, so that no other group can take its number.
    fn leader_has_ended(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.0)), options)?.is_some())
    }

    fn kill(&mut self) {
        // Once the leader is reaped, the group was killed already.
        if self.leader_has_ended().is_ok() {
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
            let _ = self.0.kill();
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
        let _ = self.0.wait();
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
