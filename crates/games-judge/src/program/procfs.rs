//! What Linux says of processes, in `/proc`.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rustix::param::clock_ticks_per_second;
use rustix::process::Pid;

/// A process, or one thread of it.
pub(super) struct Process {
    pub(super) id: Pid,
    pub(super) parent: Option<Pid>,
    pub(super) group: Option<Pid>,
    /// That of the children that it has waited for too.
    pub(super) cpu_time: Duration,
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

impl Process {
    pub(super) fn of(id: Pid) -> Option<Self> {
        Self::read(id, Path::new(&format!("/proc/{}", id.as_raw_nonzero())))
    }

    pub(super) fn has_runnable_thread(&self) -> bool {
        all_in(format!("/proc/{}/task", self.id.as_raw_nonzero())).any(|thread| thread.is_runnable)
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
            is_runnable: fields[0] == "R",
        })
    }
}
