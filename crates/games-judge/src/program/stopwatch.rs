//! The time that a program has used, whatever else the machine is doing.

use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::CLOCK_FACTOR;

/// Each look reads the list of all processes.
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// A longer gap between two looks means that this process was suspended.
const LONGEST_GAP: Duration = Duration::from_millis(100);

#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux uses every field"))]
pub(super) struct Stopwatch {
    program: Pid,
    group: Pid,
    last_look: Instant,
    cpu: Duration,
    /// While no thread of the program wanted a processor.
    idle: Duration,
}

impl Stopwatch {
    pub(super) fn start(program: Pid, group: Pid) -> Self {
        let (cpu, idle) = Default::default();
        Self { program, group, last_look: Instant::now(), cpu, idle }
    }

    /// The time on the clock of a machine that has nothing else to do.
    pub(super) fn time(&self) -> Duration {
        self.cpu + self.idle
    }

    pub(super) fn is_over(&self, limit: Duration) -> bool {
        self.cpu > limit || self.time() > limit.saturating_mul(CLOCK_FACTOR)
    }

    /// Brings the times up to date, if that is due.
    pub(super) fn look(&mut self) {
        let gap = self.last_look.elapsed();
        if gap >= BETWEEN_LOOKS {
            self.last_look += gap;
            self.count(gap.min(LONGEST_GAP));
        }
    }
}

#[cfg(target_os = "linux")]
impl Stopwatch {
    /// For a program that has ended, and is not yet waited for.
    pub(super) fn stop(&mut self) {
        if let Some(program) = super::procfs::Process::of(self.program) {
            self.cpu = self.cpu.max(program.cpu_time);
        }
    }

    fn count(&mut self, gap: Duration) {
        let (mut family, mut others): (Vec<_>, Vec<_>) = super::procfs::processes()
            .partition(|process| process.id == self.program || process.group == Some(self.group));
        let mut next = 0;
        while let Some(parent) = family.get(next).map(|process| process.id) {
            family.extend(others.extract_if(.., |other| other.parent == Some(parent)));
            next += 1;
        }
        // Children are read after their parents, so one that ends meanwhile is not counted twice.
        self.cpu = self.cpu.max(family.iter().map(|process| process.cpu_time).sum());
        if !family.iter().any(super::procfs::Process::has_runnable_thread) {
            self.idle += gap;
        }
    }
}

/// Elsewhere, the clock stands for CPU time.
#[cfg(not(target_os = "linux"))]
impl Stopwatch {
    pub(super) fn stop(&mut self) {
        self.count(self.last_look.elapsed().min(LONGEST_GAP));
    }

    fn count(&mut self, gap: Duration) {
        self.cpu += gap;
    }
}
