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
    resident_bytes: u64,
    /// It is on a processor, or waits for one.
    is_runnable: bool,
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

/// What the processes that `is_root` picks use with their descendants. Their memory is exact only if it
/// may be over `memory_limit`.
pub(super) fn usage(is_root: impl Fn(&Process) -> bool, memory_limit: u64) -> Usage {
    let (mut family, mut others): (Vec<_>, Vec<_>) = processes().partition(is_root);
    let mut next = 0;
    while let Some(parent) = family.get(next).map(|process| process.id) {
        family.extend(others.extract_if(.., |other| other.parent == Some(parent)));
        next += 1;
    }
    let mut resident_bytes = family.iter().map(|process| process.resident_bytes).sum();
    if resident_bytes > memory_limit && family.len() > 1 {
        resident_bytes = family.iter().map(Process::share_of_memory).sum();
    }
    Usage {
        // Children are read after their parents, so one that ends meanwhile is not counted twice.
        cpu_time: family.iter().map(|process| process.cpu_time).sum(),
        resident_bytes,
        is_runnable: family.iter().any(Process::has_runnable_thread),
    }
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
    fn has_runnable_thread(&self) -> bool {
        all_in(format!("/proc/{}/task", self.id.as_raw_nonzero())).any(|thread| thread.is_runnable)
    }

    /// A page that several have, as after a fork, counts for each in part. This is slow to find.
    fn share_of_memory(&self) -> u64 {
        let file = format!("/proc/{}/smaps_rollup", self.id.as_raw_nonzero());
        bytes_after("Pss:", &file).unwrap_or(self.resident_bytes)
    }

    fn read(id: Pid, folder: &Path) -> Option<Self> {
        let stat = fs::read(folder.join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The name, in brackets, may hold anything. proc_pid_stat(5) lists the fields after it.
        let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
        let pid = |field: &str| Pid::from_raw(field.parse::<u32>().ok()?.try_into().ok()?);
        let ticks: u64 = fields.get(11..15)?.iter().flat_map(|ticks| ticks.parse::<u64>()).sum();
        Some(Self {
            id,
            parent: pid(fields[1]),
            group: pid(fields[2]),
            cpu_time: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            resident_bytes: fields.get(21)?.parse::<u64>().ok()? * page_size() as u64,
            is_runnable: fields[0] == "R",
        })
    }
}
