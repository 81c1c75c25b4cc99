//! One run of a command, which can neither block this process nor outlive the run.

use std::env;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::child::{self, Child};
use super::complaint::Complaint;
use super::group::Group;
use super::guard::Guard;
use super::meter::Meter;
use super::scratch::Scratch;
use super::working_folder::WorkingFolder;
use super::{End, Run, Shell, runtimes};
#[cfg(target_os = "linux")]
use super::{procfs, strays::Strays};

/// The longest that an end or a cancellation goes unseen.
const GLANCE: Duration = Duration::from_millis(5);

pub(super) fn check_system(shell: &Shell) -> io::Result<()> {
    let scratch = Scratch::new()?;
    shell.is_guarded.then(|| Guard::new(&[scratch.path()])).transpose().map(drop)
}

/// The command of one run, with its limits, its guard and its own folders.
fn command(shell: &mut Shell, limit: Duration, scratch: &Scratch) -> io::Result<Command> {
    // A command that names `$TMPDIR` must work with no guard too.
    let temporary = (shell.is_guarded || env::var_os("TMPDIR").is_none()).then(|| scratch.path());
    let mut command = if shell.is_guarded {
        let working = match &mut shell.working_folder {
            Some(made) => made.path(),
            none => none.insert(WorkingFolder::new(&shell.line)?).path(),
        };
        let guard = Guard::new(&[scratch.path(), working])?;
        let mut command = child::command(&shell.line, limit, Some(guard));
        command.current_dir(working).env("PWD", working);
        command
    } else {
        child::command(&shell.line, limit, None)
    };
    command.envs(temporary.map(|folder| ("TMPDIR", folder)));
    command.envs(runtimes::variables(shell.memory_limit, temporary));
    Ok(command)
}

pub(super) fn run(
    shell: &mut Shell,
    input: &str,
    most_bytes: usize,
    limit: Duration,
) -> io::Result<Run> {
    // These are dropped from the last to the first, so nothing runs when the folder is removed.
    let scratch = Scratch::new()?;
    let mut command = command(shell, limit, &scratch)?;
    let shell = &*shell;
    #[cfg(target_os = "linux")]
    let strays = shell.kills_strays.then(Strays::adopt);
    let working = shell.working_folder.as_ref().map(WorkingFolder::root);
    let group = Group::new(working.into_iter().chain([scratch.path()]))?;

    command.stdin(scratch.input(input)?).stdout(Stdio::piped()).stderr(Stdio::piped());
    let (mut program, start) = (Child::new(group.spawn(&mut command)?), Instant::now());
    let mut pipes =
        [Pipe::new(program.process.stdout.take()), Pipe::new(program.process.stderr.take())];

    #[cfg(target_os = "linux")]
    let (inherited_bytes, usage) = {
        let id = rustix::process::Pid::from_child(&program.process);
        let (group, strays) = (group.id(), strays.as_ref());
        let is_programs = move |process: &procfs::Process| {
            let is_stray = strays.is_some_and(|strays| strays.include(process));
            process.id != group && (process.id == id || process.group == Some(group) || is_stray)
        };
        (procfs::inherited_bytes(), move || Some(procfs::usage(is_programs, shell.memory_limit)))
    };
    #[cfg(not(target_os = "linux"))]
    let (inherited_bytes, usage) = (0, || None);
    let mut meter = Meter::start(limit, shell.memory_limit, inherited_bytes);

    let (mut complaint, mut status) = (Complaint::default(), None::<std::process::ExitStatus>);
    let end = loop {
        // A short run is looked at often.
        let wait = if status.is_some() { Duration::ZERO } else { GLANCE.min(start.elapsed() / 8) };
        let has_news = read_ready(&mut pipes, wait)?;
        complaint.add(&std::mem::take(&mut pipes[1].bytes));
        if let Some(ended) = program.try_wait()? {
            meter.stop(&ended);
            // What it left running may hold the pipes open, so no end of them is waited for.
            group.kill();
            status = Some(ended.status);
            continue;
        } else if status.is_none() {
            meter.look(usage);
        }
        if shell.cancel.is_cancelled() {
            return Err(io::ErrorKind::Interrupted.into());
        } else if pipes[0].bytes.len() > most_bytes {
            break End::Flooded;
        } else if let Some(excess) = meter.excess() {
            break excess;
        } else if let Some(status) = status.filter(|_| !has_news) {
            break if status.success() { End::Done } else { End::Crashed(status.to_string()) };
        }
    };

    let ([output, _], complaint) = (pipes.map(|pipe| pipe.bytes), complaint.into_bytes());
    let mut complaint = runtimes::without_echo(&String::from_utf8_lossy(&complaint));
    if let Some(folder) = &shell.working_folder {
        complaint = folder.with_real_paths(&complaint);
    }
    let end = match end {
        End::Crashed(_) if runtimes::says_heap_is_full(&complaint) => {
            End::OutOfMemory(shell.memory_limit)
        }
        end => end,
    };
    Ok(Run { end, output, complaint: complaint.into(), time: meter.time() })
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
