use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use flipull_engine::Replay;

use crate::clock::Instant;
use crate::outcome::Stats;
use crate::threads::SpareThreads;

/// What a search minimises.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Objective {
    /// The number of fires.
    #[default]
    Fires,
    /// Video frames, by the puzzle's [`timing`](flipull_engine::Puzzle::timing). Only a stage has one. For
    /// any other puzzle, the search stops at once with [`StopReason::NoTiming`](crate::StopReason::NoTiming).
    Frames,
}

impl Objective {
    /// What it counts, in the singular.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Fires => "fire",
            Self::Frames => "frame",
        }
    }

    /// What all of `replay` takes, with the clearing if it is won.
    pub fn cost(self, replay: &Replay) -> usize {
        let timing = replay.puzzle().timing().filter(|_| self == Self::Frames);
        timing.map_or(replay.fires().len(), |timing| timing.frames(replay) as usize)
    }

    /// What the fires of `replay` have taken. The clearing after a win is not counted.
    pub fn spent(self, replay: &Replay) -> usize {
        match replay.puzzle().timing().filter(|_| self == Self::Frames) {
            Some(timing) => timing.frames_by_fire(replay).sum::<u32>() as usize,
            None => replay.fires().len(),
        }
    }
}

/// Stops searches from another thread. Its clones share one switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops every search that has this switch, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How to search. The default is fewest fires, with no time limit and 4 GiB of memory.
#[derive(Clone)]
pub struct Options {
    pub(crate) objective: Objective,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) deadline: Option<Instant>,
    pub(crate) memory_limit: u64,
    pub(crate) cancel: Cancel,
    pub(crate) spare_threads: Option<SpareThreads>,
    pub(crate) progress: Option<Arc<dyn Fn(Stats) + Send + Sync>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            objective: Objective::Fires,
            time_limit: None,
            deadline: None,
            memory_limit: Self::DEFAULT_MEMORY_LIMIT,
            cancel: Cancel::default(),
            spare_threads: None,
            progress: None,
        }
    }
}

impl Options {
    /// The bytes that a search may use unless it is told otherwise.
    pub const DEFAULT_MEMORY_LIMIT: u64 = 4 << 30;

    /// Minimises `objective`.
    #[must_use]
    pub fn with_objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Stops each search after `limit`.
    #[must_use]
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Stops every search at `deadline`, however many there are.
    #[must_use]
    pub fn with_deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Stops a search whose positions would take more than `bytes`.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Stops a search once `cancel` is used.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Lets a long search, or a call that makes several, start some of these threads. They do not change the
    /// outcome, but each takes a little of the memory limit. Without this, a search starts none.
    #[must_use]
    pub fn with_spare_threads(self, threads: SpareThreads) -> Self {
        Self { spare_threads: Some(threads), ..self }
    }

    /// Calls `report` on the searching thread, after every few thousand expansions.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(Stats) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("objective", &self.objective)
            .field("time_limit", &self.time_limit)
            .field("deadline", &self.deadline)
            .field("memory_limit", &self.memory_limit)
            .finish_non_exhaustive()
    }
}
