//! The work of a search so far, and the limits on it.

use std::{panic, thread};

use crate::clock::Instant;
use crate::options::{Objective, Options};
use crate::outcome::{Stats, StopReason};
use crate::threads::start_helper;

/// How often the limits are looked at: about every millisecond.
const BATCHES_PER_POLL: u64 = 32;

/// A helper's share of some work.
pub(crate) type Job<'a> = Box<dyn FnOnce(&mut Work<'_>) -> Result<(), StopReason> + Send + 'a>;

#[derive(Clone, Copy)]
pub(crate) struct Work<'a> {
    pub(crate) options: &'a Options,
    pub(crate) memory_limit: u64,
    pub(crate) stats: Stats,
    /// The unit of the lower bound in its statistics.
    objective: Objective,
    /// Only [`Work::check_limits`] looks at it, so time stops a search and never steers it.
    deadline: Option<Instant>,
    reports_progress: bool,
    batches: u64,
}

impl<'a> Work<'a> {
    /// For a search that starts now.
    pub(crate) fn start(options: &'a Options) -> Self {
        let own = options.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let deadline = match (own, options.deadline) {
            (Some(own), Some(common)) => Some(own.min(common)),
            (own, common) => own.or(common),
        };
        Self {
            options,
            memory_limit: options.memory_limit,
            stats: Stats::default(),
            objective: options.objective,
            deadline,
            reports_progress: true,
            batches: 0,
        }
    }

    /// For a job that knows no frames, whatever its options say.
    pub(crate) fn in_fires(self) -> Self {
        Self { objective: Objective::Fires, ..self }
    }

    /// Takes a lower `bound` that a search has proven in this `unit`. A search in the other unit may be a step on
    /// the way, and its bounds are not shown.
    pub(crate) fn report_bound(&mut self, unit: Objective, bound: u32) {
        if unit == self.objective {
            self.stats.lower_bound = self.stats.lower_bound.max(bound as usize);
        }
    }

    /// A new account under the same limits, for another thread or another part of the work.
    pub(crate) fn branch(&self) -> Self {
        Self { stats: Stats::default(), reports_progress: false, ..*self }
    }

    /// Comes before each batch, and tells whether the search may go on. The first always may, so that
    /// even a search with no time has a lower bound.
    pub(crate) fn poll(&mut self) -> Result<(), StopReason> {
        let is_due = self.batches % BATCHES_PER_POLL == 1;
        self.batches += 1;
        if is_due { self.check_limits() } else { Ok(()) }
    }

    /// It also reports the progress.
    pub(crate) fn check_limits(&self) -> Result<(), StopReason> {
        if let Some(report) = self.options.progress.as_ref().filter(|_| self.reports_progress) {
            report(self.stats);
        }
        if self.options.cancel.is_cancelled() {
            Err(StopReason::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(StopReason::Time)
        } else {
            Ok(())
        }
    }

    /// Does its `own` job while threads do the others.
    pub(crate) fn with_helpers<'j>(
        &mut self,
        own: Job<'_>,
        others: Vec<Job<'j>>,
    ) -> Result<(), StopReason> {
        thread::scope(|scope| {
            let mut share = self.branch();
            let start = |job: Job<'j>| {
                start_helper(scope, move || (job(&mut share), share.stats.expansions))
            };
            let helpers: Vec<_> = others.into_iter().filter_map(start).collect();
            helpers.into_iter().fold(own(self), |result, helper| {
                let (other, expansions) =
                    helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
                self.stats.expansions += expansions;
                result.and(other)
            })
        })
    }
}
