//! The seed search: the best few of many puzzles that differ only in their start.
//!
//! Once enough wins are known, a start matters only if it can match the worst of them. That cap
//! falls as better ones turn up, so the likeliest starts go first. Nearly all the rest fail it, and
//! branch and bound proves that for many at once. The few that pass are solved one by one.

pub(crate) mod branch_and_bound;
pub(crate) mod height_bound;

use std::cmp::Reverse;
use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use flipull_engine::{Position, Puzzle};

use self::branch_and_bound::{BranchAndBound, MOST_STARTS};
use crate::batch::Expander;
use crate::budget::{Budget, Finding};
use crate::heuristic::matching_neighbours;
use crate::options::{Objective, Options};
use crate::outcome::{Outcome, Solution, Stats, StopReason};
use crate::solver::Solver;
use crate::threads::start_helper;
use crate::work::Work;

/// What [`rank`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ranking {
    /// The index and the optimum of each of the best starts: cheapest first, and lowest index first
    /// among equals.
    pub best: Vec<(usize, Solution)>,
    /// What stopped it, if anything did. Starts that were not settled may then be better.
    pub stopped: Option<StopReason>,
    /// Its work.
    pub stats: Stats,
}

impl Finding for Ranking {
    fn stop_reason(&self) -> Option<StopReason> {
        self.stopped
    }

    fn after(self, earlier: Self) -> Self {
        let is_cut_short = self.stopped.is_some_and(|reason| !reason.is_memory());
        if is_cut_short && earlier.stats.settled > self.stats.settled {
            Self { stopped: self.stopped, ..earlier }
        } else {
            self
        }
    }
}

/// The `top` of `starts` from which `puzzle` has the cheapest wins, or as many as have one. The
/// limits of `options` hold for all the work together.
///
/// It works on this thread and on `threads - 1` more, and their number does not change the result: if one
/// outgrows its share of the memory, this thread does all the work again, with the whole limit.
///
/// ```
/// use std::num::NonZeroUsize;
///
/// use flipull_engine::{Hand, Playfield, Position, Puzzle};
/// use flipull_search::{Objective, Options, rank};
///
/// let stage = Puzzle::normal_stage(Default::default(), Playfield::default(), 0);
/// let starts = ["OO OO", "OX", "OOO"].map(|rows| Position::new(rows.parse().unwrap(), Hand::Magic));
/// let options = Options::default().with_objective(Objective::Frames);
/// let ranking = rank(&stage, &starts, 1, NonZeroUsize::MIN, &options);
/// assert_eq!((ranking.best[0].0, ranking.stopped), (2, None));
/// ```
pub fn rank(
    puzzle: &Puzzle,
    starts: &[Position],
    top: usize,
    threads: NonZeroUsize,
    options: &Options,
) -> Ranking {
    let threads = threads.get().min(Budget::most_solvers(options.memory_limit)).min(starts.len());
    let budget = Budget::new(options, threads);
    let first = budget.first_try(|share| rank_once(puzzle, starts, top, threads, share));
    budget.try_again(first, |whole| rank_once(puzzle, starts, top, 1, whole))
}

/// One try of [`rank`], in which each of the `threads` has the memory limit of `options`.
fn rank_once(
    puzzle: &Puzzle,
    starts: &[Position],
    top: usize,
    threads: usize,
    options: &Options,
) -> Ranking {
    let mut order: Vec<usize> = if top > 0 { (0..starts.len()).collect() } else { Vec::new() };
    order.sort_by_cached_key(|&index| Reverse(matching_neighbours(starts[index].bits().planes)));
    let contest = Contest {
        puzzle,
        starts,
        top,
        order,
        limits: Work::start(options),
        branch_and_bound: OnceLock::new(),
        state: Mutex::default(),
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            start_helper(scope, || contest.work());
        }
        contest.work();
    });
    let State { best, stopped, stats, .. } = std::mem::take(&mut *contest.state());
    Ranking { best, stopped, stats }
}

struct Contest<'a> {
    puzzle: &'a Puzzle,
    starts: &'a [Position],
    top: usize,
    /// The indices of the starts, likeliest first.
    order: Vec<usize>,
    limits: Work<'a>,
    /// It is built once there is a cap.
    branch_and_bound: OnceLock<Result<BranchAndBound, StopReason>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// How many of the order have been handed out.
    taken: usize,
    /// Each with the index of its start, in the order of cost and then index.
    best: Vec<(usize, Solution)>,
    stopped: Option<StopReason>,
    stats: Stats,
}

impl Contest<'_> {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        if let Err(reason) = self.settle_groups() {
            self.state().stopped.get_or_insert(reason);
        }
    }

    fn settle_groups(&self) -> Result<(), StopReason> {
        let (mut solver, objective) = (Solver::default(), self.limits.options.objective);
        let mut expander = None;
        while let Some(group) = self.next_group()? {
            let (work, mut passed) = (&mut self.limits.branch(), [true; MOST_STARTS]);
            if let (Objective::Frames, Some(timing), Some(cap)) =
                (objective, self.puzzle.timing(), self.cap())
            {
                let build = || BranchAndBound::new(self.puzzle, self.starts, timing);
                let search =
                    self.branch_and_bound.get_or_init(build).as_ref().map_err(|&reason| reason)?;
                let expander = expander.get_or_insert_with(|| {
                    Expander::new(solver.instructions, Some(search.aim.clone()))
                });
                let starts = Vec::from_iter(group.iter().map(|&index| self.starts[index].bits()));
                passed = search.run(&starts, cap, expander, work)?;
            }
            for (&index, _) in group.iter().zip(passed).filter(|&(_, has_passed)| has_passed) {
                let puzzle = self.puzzle.clone().with_start(self.starts[index]);
                match solver.solve_within(&puzzle, objective, self.cap().unwrap_or(u32::MAX), work)
                {
                    Outcome::Optimal(best) => self.enter(index, best),
                    Outcome::Unsolvable => {}
                    Outcome::Stopped { reason, .. } => return Err(reason),
                }
            }
            let stats = &mut self.state().stats;
            stats.settled += group.len();
            stats.expansions += work.stats.expansions;
        }
        Ok(())
    }

    /// The next starts to settle. The first groups are small, since the cap then falls quickly.
    fn next_group(&self) -> Result<Option<&[usize]>, StopReason> {
        let mut state = self.state();
        let rest = &self.order[state.taken..];
        if rest.is_empty() || state.stopped.is_some() {
            return Ok(None);
        }
        let mut limits = self.limits;
        limits.stats = state.stats;
        limits.check_limits()?;
        let size = (state.taken / 8).clamp(1, MOST_STARTS).min(rest.len());
        state.taken += size;
        Ok(Some(&rest[..size]))
    }

    /// The most that a win may cost and still matter.
    fn cap(&self) -> Option<u32> {
        let best = &self.state().best;
        let worst =
            best.last().filter(|_| best.len() == self.top).map(|(_, worst)| worst.cost() as u32);
        let is_in_frames = self.limits.options.objective != Objective::Fires;
        worst.or(self.puzzle.restrictions().max_frames.filter(|_| is_in_frames))
    }

    fn enter(&self, index: usize, solution: Solution) {
        let best = &mut self.state().best;
        let place =
            best.partition_point(|(other, win)| (win.cost(), *other) < (solution.cost(), index));
        best.insert(place, (index, solution));
        best.truncate(self.top);
    }
}
