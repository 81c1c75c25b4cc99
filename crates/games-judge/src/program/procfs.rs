//! What Linux says of processes, in `/proc`.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;

use super::meter::Usage;

/// A process, or one thread of it.
pub(super) struct Process {
    pub(super) id: Pid,
    pub(super) parent: Option<Pid>,
    pub(super) group: Option<Pid>,
    /// That of the children that it has waited for too.
    cpu_time: Duration,
    /// Whether it has run for a tick of the clock. Until then, nearly all its pages are its parent's.
    has_worked: bool,
    resident_bytes: u64,
    state: State,
}

/// The greatest among a program's threads is the program's own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    /// Its parent has yet to wait for it.
    Ended,
    Asleep,
    /// It is on a processor, or waits for one.
    Runnable,
}

pub(super) fn processes() -> impl Iterator<Item = Process> {
    all_in("/proc".into())
}

fn all_in(folder: String) -> impl Iterator<Item = Process> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| {
        let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        Process::read(id, &entry.path())
    })
}

/// What the processes that `is_root` picks use with their descendants. Their memory is worked out only if
/// it may be over `memory_limit`.
pub(super) fn usage(is_root: impl Fn(&Process) -> bool, memory_limit: u64) -> Usage {
    let (mut family, mut others): (Vec<_>, Vec<_>) = processes().partition(is_root);
    let mut next = 0;
    while let Some(parent) = family.get(next).map(|process| process.id) {
        family.extend(others.extract_if(.., |other| other.parent == Some(parent)));
        next += 1;
    }
    let mut resident_bytes = family.iter().map(|process| process.resident_bytes).sum();
    if resident_bytes > memory_limit && family.len() > 1 {
        resident_bytes = shared_out(&family);
    }
    Usage {
        // Children are read after their parents, so one that ends meanwhile is not counted twice.
        cpu_time: family.iter().map(|process| process.cpu_time).sum(),
        resident_bytes,
        is_idle: family.iter().flat_map(Process::thread_states).max() == Some(State::Asleep),
    }
}

/// The memory of `family`, in which no page counts twice.
fn shared_out(family: &[Process]) -> u64 {
    // The child that `system` starts has the very address space of its parent, until it runs its program.
    let workers = || family.iter().filter(|process| process.has_worked);
    let shares = || Vec::from_iter(workers().map(Process::share_of_memory));
    // One that ends while they are read leaves its share to those read after it, and has none the next time.
    let together = shares().into_iter().zip(shares()).map(|(first, second)| first.min(second));
    family.iter().map(|process| process.resident_bytes).fold(together.sum(), u64::max)
}

/// The most that a fork of this process has resident before it runs a program.
pub(super) fn inherited_bytes() -> u64 {
    const CODE_BYTES: u64 = 4 << 20;
    bytes_after("RssAnon:", "/proc/self/status").unwrap_or(0) + CODE_BYTES
}

fn bytes_after(key: &str, file: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    let kibibytes =
        text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}

impl Process {
    /// A process that was runnable a moment ago may since have handed over to one that is not listed.
    fn thread_states(&self) -> impl Iterator<Item = State> {
        let threads = all_in(format!("/proc/{}/task", self.id.as_raw_nonzero()));
        threads.map(|thread| thread.state).chain([self.state])
    }

    /// A page that several have, as after a fork, counts for each in part. One that has ended has none.
    /// This is slow to find.
    fn share_of_memory(&self) -> u64 {
        let file = format!("/proc/{}/smaps_rollup", self.id.as_raw_nonzero());
        bytes_after("Pss:", &file).unwrap_or(0)
    }

    fn read(id: Pid, folder: &Path) -> Option<Self> {
        let stat = fs::read(folder.join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The name, in brackets, may hold anything. proc_pid_stat(5) lists the fields after it.
        let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
        let pid = |field: &str| Pid::from_raw(field.parse::<u32>().ok()?.try_into().ok()?);
        let ticks = |pair: &[&str]| pair.iter().flat_map(|ticks| ticks.parse::<u64>()).sum::<u64>();
        let (own, children) = (ticks(fields.get(11..13)?), ticks(fields.get(13..15)?));
        Some(Self {
            id,
            parent: pid(fields[1]),
            group: pid(fields[2]),
            cpu_time: Duration::from_millis((own + children) * 1000 / clock_ticks_per_second()),
            has_worked: own > 0,
            resident_bytes: fields.get(21)?.parse::<u64>().ok()? * page_size() as u64,
            state: match fields[0] {
                "R" => State::Runnable,
                "Z" | "X" => State::Ended,
                _ => State::Asleep,
            },
        })
    }
}

#[test]
fn a_program_that_sleeps_is_idle_and_one_that_has_ended_is_not() {
    use rustix::process::{WaitId, WaitIdOptions, waitid};

    let mut child = std::process::Command::new("sleep").arg("999").spawn().unwrap();
    let id = Pid::from_child(&child);
    let is_idle = || usage(|process| process.id == id, u64::MAX).is_idle;
    let has_slept = (0..100_000).any(|_| is_idle());
    child.kill().unwrap();
    waitid(WaitId::Pid(id), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT).unwrap();
    assert!(has_slept && !is_idle());
    child.wait().unwrap();
    assert!(!is_idle());
}
