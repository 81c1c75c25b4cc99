//! Solving several puzzles on the spare threads, under one [`Budget`].
//!
//! Each thread takes the next puzzle for its first try. A thread that finds none left is spare again, so a long
//! search then gets its help. Any further tries come afterwards, one at a time.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use flipull_engine::Puzzle;

use crate::budget::{Attempt, Budget};
use crate::options::Options;
use crate::outcome::Outcome;
use crate::solver::Solver;
use crate::threads::{Reservation, SpareThreads, start_helper};

type IsLast<'a> = &'a (dyn Fn(usize, &Outcome) -> bool + Sync);

/// A puzzle after its first try.
#[derive(Clone)]
enum Tried {
    Settled { outcome: Outcome, is_last: bool },
    OutOfMemory(Attempt<Outcome>),
}

impl Solver {
    /// Solves `puzzles` in order, up to the first whose index and outcome `is_last`, and gives their outcomes.
    /// `is_last` is asked at most once about each puzzle, in any order.
    ///
    /// It uses the spare threads of `options`, and they share its memory limit. The outcomes are those of
    /// [`Solver::solve`], unless time or a cancellation stops a search.
    pub fn solve_until(
        &mut self,
        puzzles: &[Puzzle],
        options: &Options,
        is_last: IsLast<'_>,
    ) -> Vec<Outcome> {
        let helpers = reserve_helpers(options, puzzles.len());
        let budget = Budget::new(options, 1 + helpers.len());
        let first_tries = self.try_each_once(puzzles, options, helpers, is_last);

        let mut outcomes = Vec::new();
        for (index, tried) in first_tries.into_iter().enumerate() {
            let (outcome, is_last) = match tried {
                Tried::Settled { outcome, is_last } => (outcome, is_last),
                Tried::OutOfMemory(first) => {
                    let search = |options: &Options| self.solve_once(&puzzles[index], options);
                    let outcome = budget.try_again(first, search);
                    let is_last = is_last(index, &outcome);
                    (outcome, is_last)
                }
            };
            outcomes.push(outcome);
            if is_last {
                break;
            }
        }
        outcomes
    }

    /// Gives the first tries of `puzzles` in order, at least as far as one that is settled and `is_last`.
    fn try_each_once(
        &mut self,
        puzzles: &[Puzzle],
        options: &Options,
        helpers: Vec<Reservation<'_>>,
        is_last: IsLast<'_>,
    ) -> Vec<Tried> {
        let solvers = 1 + helpers.len();
        let next = AtomicUsize::new(0);
        let tries = Mutex::new(vec![None; puzzles.len()]);
        let work = |solver: &mut Self, options: &Options| loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(puzzle) = puzzles.get(index) else { break };
            let budget = Budget::new(options, solvers);
            let first = budget.first_try(|options| solver.solve_once(puzzle, options));
            let tried = if budget.is_final(&first) {
                let is_last = is_last(index, &first.finding);
                if is_last {
                    next.store(puzzles.len(), Ordering::Relaxed);
                }
                Tried::Settled { outcome: first.finding, is_last }
            } else {
                Tried::OutOfMemory(first)
            };
            tries.lock().unwrap_or_else(PoisonError::into_inner)[index] = Some(tried);
        };

        let without_progress = Options { progress: None, ..options.clone() };
        let loan = thread::scope(|scope| {
            for reservation in helpers {
                let (work, options, mut solver) = (&work, &without_progress, self.twin());
                start_helper(scope, move || {
                    work(&mut solver, options);
                    drop(reservation);
                });
            }
            work(self, options);
            // This thread now only waits, so another may be started in its place.
            options.spare_threads.as_ref().map(SpareThreads::lend)
        });
        drop(loan);
        tries.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().flatten().collect()
    }
}

/// Takes the spare threads that are worth starting beside this one, for so many `puzzles`.
fn reserve_helpers(options: &Options, puzzles: usize) -> Vec<Reservation<'_>> {
    let Some(spare) = &options.spare_threads else { return Vec::new() };
    let solvers = Budget::most_solvers(options.memory_limit).min(puzzles);
    (1..solvers).map_while(|_| spare.take_one()).collect()
}
