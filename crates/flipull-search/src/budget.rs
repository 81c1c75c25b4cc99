//! How searches on several threads share one memory limit, so that each ends as it would on one thread.
//!
//! | try | its memory | helper threads |
//! |---|---|---|
//! | the first | a share of the limit | any that are spare |
//! | if that was too little | the whole limit | the same |
//! | if that was too little, since helpers take memory too | the whole limit | none |
//!
//! All the tries of a search share its time limit.

use std::time::Duration;

use flipull_engine::plotting::Lane;

use crate::clock::Instant;
use crate::options::Options;
use crate::outcome::{Outcome, Solution, StopReason};

/// With less than this for each solver, more solvers would only have more searches tried again.
const LEAST_SHARE: u64 = 8 << 20;
/// What a solver takes beside its positions. With many solvers that adds up, so it is left out of their shares.
const SOLVER_BYTES: u64 = 3 << 20;

/// The result of a search that may be tried again.
pub trait Finding {
    /// What stopped the search, if anything did.
    fn stop_reason(&self) -> Option<StopReason>;

    /// This result of a later try, with what an `earlier` one had found if this one was cut short.
    #[must_use]
    fn after(self, earlier: Self) -> Self;
}

impl Finding for Outcome {
    fn stop_reason(&self) -> Option<StopReason> {
        self.reason()
    }

    fn after(self, earlier: Self) -> Self {
        self.with_findings_of(earlier, Solution::cost)
    }
}

impl Finding for Outcome<Vec<Lane>> {
    fn stop_reason(&self) -> Option<StopReason> {
        self.reason()
    }

    fn after(self, earlier: Self) -> Self {
        self.with_findings_of(earlier, Vec::len)
    }
}

/// A search after one try or more.
#[derive(Clone, Debug)]
pub struct Attempt<F> {
    /// What it has found.
    pub finding: F,
    /// How much of its time limit it has used.
    spent: Duration,
}

/// The limits of some solvers that work side by side. The caller schedules them: see [`Budget::try_again`].
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    options: &'a Options,
    solvers: usize,
}

impl<'a> Budget<'a> {
    /// How many solvers are worth starting within `memory_limit`.
    pub fn most_solvers(memory_limit: u64) -> usize {
        usize::try_from(memory_limit / LEAST_SHARE).unwrap_or(usize::MAX).max(1)
    }

    /// The limits of `options`, for so many `solvers`.
    pub fn new(options: &'a Options, solvers: usize) -> Self {
        Self { options, solvers }
    }

    /// Makes all the tries of a `search` that has `options` to itself.
    pub fn alone<F: Finding>(options: &Options, mut search: impl FnMut(&Options) -> F) -> F {
        let budget = Budget::new(options, 1);
        budget.try_again(budget.first_try(&mut search), search)
    }

    /// Runs `search` with one solver's share.
    pub fn first_try<F>(&self, search: impl FnOnce(&Options) -> F) -> Attempt<F> {
        let mut share = self.options.clone();
        if self.solvers > 1 {
            share.memory_limit =
                (share.memory_limit / self.solvers as u64).saturating_sub(SOLVER_BYTES);
        }
        timed(share, Duration::ZERO, search)
    }

    /// Whether another try could change nothing after this `first`.
    pub fn is_final(&self, first: &Attempt<impl Finding>) -> bool {
        let had_it_all = self.solvers <= 1 && self.options.spare_threads.is_none();
        had_it_all || !is_out_of_memory(&first.finding)
    }

    /// Makes the tries that are due after the `first`. They take the whole limit, so unless the first
    /// [is final](Budget::is_final), the other solvers must have stopped, and freed their memory.
    pub fn try_again<F: Finding>(
        &self,
        first: Attempt<F>,
        mut search: impl FnMut(&Options) -> F,
    ) -> F {
        let mut retry = |earlier: Attempt<F>, options: Options| {
            let Attempt { finding, spent } = timed(options, earlier.spent, &mut search);
            Attempt { finding: finding.after(earlier.finding), spent }
        };
        let mut attempt = first;
        if self.solvers > 1 && is_out_of_memory(&attempt.finding) {
            attempt = retry(attempt, self.options.clone());
        }
        if self.options.spare_threads.is_some() && is_out_of_memory(&attempt.finding) {
            attempt = retry(attempt, Options { spare_threads: None, ..self.options.clone() });
        }
        attempt.finding
    }
}

fn is_out_of_memory(finding: &impl Finding) -> bool {
    finding.stop_reason().is_some_and(StopReason::is_memory)
}

/// Runs a `search` that has `spent` some of its time already. With no time limit, it needs no clock.
fn timed<F>(options: Options, spent: Duration, search: impl FnOnce(&Options) -> F) -> Attempt<F> {
    let Some(limit) = options.time_limit else {
        return Attempt { finding: search(&options), spent };
    };
    let start = Instant::now();
    let finding = search(&options.with_time_limit(limit.saturating_sub(spent)));
    Attempt { finding, spent: spent + start.elapsed() }
}
