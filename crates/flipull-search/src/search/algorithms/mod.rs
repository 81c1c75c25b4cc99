//! The algorithms. Each takes positions in an order of its own, and keeps what it needs of them. All
//! expand them with one [`Expander`], and are run by one [`Runner`].

mod a_star;
mod beam;
mod branch_and_bound;
mod counting;
mod layer_worker;
mod layered_proof;
mod layers;

use std::{panic, thread};

use flipull_engine::bits::{Rules, Start};

pub(crate) use self::a_star::{AStar, Workspace};
pub(crate) use self::beam::Beam;
pub(crate) use self::branch_and_bound::{BranchAndBound, MOST_STARTS};
pub(crate) use self::counting::Counting;
pub(crate) use self::layer_worker::{Play, Wanted};
pub(crate) use self::layered_proof::Proof;
pub(crate) use self::layers::LayeredSearch;
use super::expansion::Expander;
use super::heuristic::InFires;
use super::options::Limits;
use crate::{Stats, StopReason};

/// How often the limits are looked at: about every millisecond.
const BATCHES_PER_POLL: u64 = 32;

/// What to win, from where.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) start: Start,
    /// The number of the step that the player starts on.
    pub(crate) step: u8,
    /// Wins that cost more are none. It only ends a search early, so the steps that are found do not
    /// depend on it.
    pub(crate) most_cost: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    InProgress,
    Finished,
}

/// A search whose heuristic counts in `U`. Its start must not be won.
pub(crate) trait Algorithm<U = InFires> {
    /// Finds the next positions to expand, if any are left.
    fn advance(&mut self, expander: &mut Expander<'_, U>) -> Result<Status, StopReason>;

    fn expand_batch(&mut self, expander: &mut Expander<'_, U>) -> Result<(), StopReason>;

    /// Its own work so far.
    fn stats(&self) -> Stats;
}

/// Work for a thread of its own.
type Job<'a> = Box<dyn FnOnce(&mut Runner<'_>) -> Result<(), StopReason> + Send + 'a>;

/// Runs algorithms within limits, and adds up their work.
#[derive(Clone, Copy)]
pub(crate) struct Runner<'a> {
    pub(crate) limits: Limits<'a>,
    pub(crate) stats: Stats,
}

impl<'a> Runner<'a> {
    pub(crate) fn new(limits: Limits<'a>) -> Self {
        Self { limits, stats: Stats::default() }
    }

    /// Does `work` in the memory that is left beside `bytes`, which a paused algorithm holds.
    pub(crate) fn beside<T>(&mut self, bytes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut inner =
            Self { limits: self.limits.beside(bytes), stats: Stats { memory: 0, ..self.stats } };
        let result = work(&mut inner);
        self.stats =
            Stats { memory: self.stats.memory.max(bytes + inner.stats.memory), ..inner.stats };
        result
    }

    /// Does its `own` work while threads do the `jobs`. If the system has no thread for a job, that is
    /// left undone, so they must all draw on the same work.
    fn with_helpers<'j>(
        &mut self,
        own: &mut dyn FnMut(&mut Runner<'_>) -> Result<(), StopReason>,
        jobs: Vec<Job<'j>>,
    ) -> Result<(), StopReason> {
        thread::scope(|scope| {
            let mut helper = Self::new(self.limits.share(1));
            let start = |job: Job<'j>| {
                thread::Builder::new()
                    .spawn_scoped(scope, move || (job(&mut helper), helper.stats.expansions))
                    .ok()
            };
            let threads: Vec<_> = jobs.into_iter().filter_map(start).collect();
            threads.into_iter().fold(own(self), |result, thread| {
                let (other, expansions) =
                    thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
                self.stats.expansions += expansions;
                result.and(other)
            })
        })
    }

    /// Runs `algorithm` to its end.
    pub(crate) fn finish<U>(
        &mut self,
        algorithm: &mut dyn Algorithm<U>,
        expander: &mut Expander<'_, U>,
    ) -> Result<(), StopReason> {
        self.run(algorithm, expander, u64::MAX).map(drop)
    }

    /// Runs `algorithm` on, until it ends or has made about `most_expansions`.
    pub(crate) fn run<U>(
        &mut self,
        algorithm: &mut dyn Algorithm<U>,
        expander: &mut Expander<'_, U>,
        most_expansions: u64,
    ) -> Result<Status, StopReason> {
        let (before, resumed_at) = (self.stats, algorithm.stats().expansions);
        let total = |own: Stats| Stats {
            expansions: before.expansions + own.expansions - resumed_at,
            memory: before.memory.max(own.memory),
            lower_bound: before.lower_bound.max(own.lower_bound),
            ..before
        };
        let mut run = || {
            let mut batches = 0_u64;
            while algorithm.advance(expander)? == Status::InProgress {
                if batches.is_multiple_of(BATCHES_PER_POLL) {
                    self.limits.poll(total(algorithm.stats()))?;
                    if algorithm.stats().expansions >= most_expansions {
                        return Ok(Status::InProgress);
                    }
                }
                algorithm.expand_batch(expander)?;
                batches += 1;
            }
            Ok(Status::Finished)
        };
        let status = run();
        self.stats = total(algorithm.stats());
        status
    }
}
