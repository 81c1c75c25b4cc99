//! Solving several puzzles on the spare threads, under one memory limit.
//!
//! Each thread takes the next puzzle, with its share of the memory. A thread that finds none left is spare again,
//! so a long search then gets its help.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use flipull_engine::Puzzle;

use crate::options::{Instant, Options};
use crate::outcome::{Outcome, Solution};
use crate::solver::Solver;
use crate::threads::start_helper;

/// An outcome, and the time that it took, if there is a limit on that.
type Attempt = (Outcome, Duration);

/// Solves `puzzle` on this thread, and on any that `options` has spare. The same puzzle always gives the same steps.
///
/// For many puzzles, a [`Solver`] is faster.
pub fn solve(puzzle: &Puzzle, options: &Options) -> Outcome {
    Solver::default().solve_until(std::slice::from_ref(puzzle), options, &|_, _| true).remove(0)
}

impl Solver {
    /// Solves `puzzles` in order, up to the first whose index and outcome `is_last`, and gives their outcomes.
    ///
    /// It uses the spare threads of `options`, and they share its memory limit. The outcomes are those of
    /// [`Solver::solve`] with no spare thread, unless time or a cancellation stops a search.
    pub fn solve_until(
        &mut self,
        puzzles: &[Puzzle],
        options: &Options,
        is_last: &(dyn Fn(usize, &Outcome) -> bool + Sync),
    ) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        let (mut attempts, was_shared) = self.attempt_all(puzzles, options, is_last);
        for (index, puzzle) in puzzles.iter().enumerate() {
            let mut attempt = attempts[index].take().expect("all before the last have been tried");
            // A search that was out of memory gets all of it. Helpers take some too, so its last try has none.
            let alone = Options { spare_threads: None, ..options.clone() };
            let tries = was_shared
                .then_some(options)
                .into_iter()
                .chain(options.spare_threads.as_ref().map(|_| &alone));
            for options in tries {
                if attempt.0.is_out_of_memory() {
                    let (outcome, time) = self.attempt(puzzle, options, attempt.1);
                    attempt = (outcome.with_findings_of(attempt.0, Solution::cost), time);
                }
            }
            outcomes.push(attempt.0);
            if is_last(index, &outcomes[index]) {
                break;
            }
        }
        outcomes
    }

    /// The first attempts, and whether threads shared the memory for them.
    fn attempt_all(
        &mut self,
        puzzles: &[Puzzle],
        options: &Options,
        is_last: &(dyn Fn(usize, &Outcome) -> bool + Sync),
    ) -> (Vec<Option<Attempt>>, bool) {
        let most = Options::threads_within(options.memory_limit).min(puzzles.len());
        let spare = options.spare_threads.as_ref();
        let helpers = Vec::from_iter((1..most).map_while(|_| spare?.take_one()));
        let share = Options::share_of(options.memory_limit, 1 + helpers.len());
        let (own, was_shared) = (options.clone().with_memory_limit(share), !helpers.is_empty());
        let others = Options { progress: None, ..own.clone() };

        let (next, attempts) = (AtomicUsize::new(0), Mutex::new(vec![None; puzzles.len()]));
        let work = |solver: &mut Self, options: &Options| {
            let take = || {
                Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < puzzles.len())
            };
            while let Some(index) = take() {
                let attempt = solver.attempt(&puzzles[index], options, Duration::ZERO);
                let is_final = spare.is_none() || !attempt.0.is_out_of_memory();
                if is_final && is_last(index, &attempt.0) {
                    next.store(puzzles.len(), Ordering::Relaxed);
                }
                attempts.lock().unwrap_or_else(PoisonError::into_inner)[index] = Some(attempt);
            }
        };
        let _idle = thread::scope(|scope| {
            for thread in helpers {
                let (work, others, mut solver) = (&work, &others, self.twin());
                start_helper(scope, move || {
                    work(&mut solver, others);
                    drop(thread);
                });
            }
            work(self, &own);
            spare.map(|spare| spare.lend())
        });
        (attempts.into_inner().unwrap_or_else(PoisonError::into_inner), was_shared)
    }

    /// For a puzzle that has `spent` some of its time already.
    fn attempt(&mut self, puzzle: &Puzzle, options: &Options, spent: Duration) -> Attempt {
        let Some(limit) = options.time_limit else { return (self.solve(puzzle, options), spent) };
        let (start, options) =
            (Instant::now(), options.clone().with_time_limit(limit.saturating_sub(spent)));
        (self.solve(puzzle, &options), spent + start.elapsed())
    }
}
