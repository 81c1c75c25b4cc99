//! The time and the memory that a program has used, whatever else the machine is doing.

use std::time::{Duration, Instant};

use super::child::Ended;
use super::{CLOCK_FACTOR, End};

/// Each look reads the list of all processes.
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// A longer gap between two looks means that this process was suspended.
const LONGEST_GAP: Duration = Duration::from_millis(100);

/// What a program's processes use together at one moment.
pub(super) struct Usage {
    pub(super) cpu_time: Duration,
    pub(super) resident_bytes: u64,
    /// Whether some thread sleeps, and none is on a processor or waits for one.
    pub(super) is_idle: bool,
}

pub(super) struct Meter {
    time_limit: Duration,
    memory_limit: u64,
    /// A child starts as a copy of this process, so a peak of up to so much may not be the program's.
    inherited_bytes: u64,
    last_look: Instant,
    cpu: Duration,
    /// While no thread of the program wanted a processor.
    idle: Duration,
    was_idle: bool,
    peak_bytes: u64,
}

impl Meter {
    pub(super) fn start(time_limit: Duration, memory_limit: u64, inherited_bytes: u64) -> Self {
        let (last_look, (cpu, idle, was_idle, peak_bytes)) = (Instant::now(), Default::default());
        Self {
            time_limit,
            memory_limit,
            inherited_bytes,
            last_look,
            cpu,
            idle,
            was_idle,
            peak_bytes,
        }
    }

    /// The time on the clock of a machine that has nothing else to do.
    pub(super) fn time(&self) -> Duration {
        self.cpu + self.idle
    }

    /// The limit that the program has gone over, if any.
    pub(super) fn excess(&self) -> Option<End> {
        let is_late = self.time() > self.time_limit.saturating_mul(CLOCK_FACTOR);
        if self.peak_bytes > self.memory_limit {
            Some(End::OutOfMemory(self.memory_limit))
        } else if self.cpu > self.time_limit {
            Some(End::TooSlow(self.time_limit))
        } else {
            is_late.then_some(End::Asleep(self.time_limit))
        }
    }

    /// Brings the figures up to date, if that is due. Where there is no `usage`, the clock stands for
    /// CPU time.
    pub(super) fn look(&mut self, usage: impl FnOnce() -> Option<Usage>) {
        let gap = self.last_look.elapsed();
        if gap < BETWEEN_LOOKS {
            return;
        }
        self.last_look += gap;
        let gap = gap.min(LONGEST_GAP);
        let Some(usage) = usage() else { return self.cpu += gap };
        self.cpu = self.cpu.max(usage.cpu_time);
        self.peak_bytes = self.peak_bytes.max(usage.resident_bytes);
        // One look may fall between the end of a child and the waking of its parent.
        if usage.is_idle && self.was_idle {
            self.idle += gap;
        }
        self.was_idle = usage.is_idle;
    }

    /// The system's own figures miss nothing between two looks.
    pub(super) fn stop(&mut self, ended: &Ended) {
        self.cpu = self.cpu.max(ended.cpu_time);
        if ended.peak_bytes > self.inherited_bytes {
            self.peak_bytes = self.peak_bytes.max(ended.peak_bytes);
        }
    }
}
