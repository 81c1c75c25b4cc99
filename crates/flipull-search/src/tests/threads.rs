//! Searches with helpers, against the same searches without.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use flipull_engine::Puzzle;
use proptest::prelude::*;

use super::impatient;
use super::puzzles::{self, hard, seeded};
use crate::{Cancel, Options, Outcome, Solver, SpareThreads, Stats, StopReason};

fn solve(puzzle: &Puzzle, options: &Options, helpers: usize) -> (Outcome, Stats) {
    let (mut solver, spare) = (Solver::default(), SpareThreads::new(helpers));
    solver.tuning = impatient();
    let outcome = solver.solve(puzzle, &options.clone().with_spare_threads(spare.clone()));
    assert_eq!(spare.take(99).threads, helpers, "every thread is given back");
    (outcome, solver.stats())
}

#[test]
fn helpers_share_the_work_and_change_nothing() {
    let (alone, stats) = solve(&hard(), &Options::default(), 0);
    for helpers in [1, 15] {
        let (outcome, with_helpers) = solve(&hard(), &Options::default(), helpers);
        assert_eq!((&outcome, with_helpers.expansions), (&alone, stats.expansions));
        assert!(with_helpers.memory > stats.memory, "they were started");
    }
}

#[test]
fn under_any_memory_limit_helpers_give_the_same_outcome_or_stop() {
    let optimum = solve(&hard(), &Options::default(), 0).0;
    let is_solved = [16, 18, 20, 21, 22, 23, 25].map(|power| {
        let (outcome, stats) = solve(&hard(), &Options::default().with_memory_limit(1 << power), 3);
        assert!((1 << 12..=1 << power).contains(&stats.memory), "{stats:?}");
        let is_stopped = matches!(
            outcome,
            Outcome::Stopped { reason: StopReason::Memory, lower_bound: ..=20, .. }
        );
        assert!(is_stopped || outcome == optimum, "{outcome:?}");
        !is_stopped
    });
    assert_eq!((is_solved[0], is_solved[6]), (false, true));
}

#[test]
fn a_stop_at_any_time_reaches_every_helper_and_keeps_the_memory_in_the_figures() {
    for polls in [1, 30, 80, 130] {
        let (cancel, left) = (Cancel::default(), Arc::new(AtomicU64::new(polls)));
        let options = Options::default().with_cancel(cancel.clone()).with_progress(move |stats| {
            if left.fetch_sub(1, Ordering::Relaxed) == 1 || stats.expansions > 20_000 {
                cancel.cancel();
            }
        });
        let (outcome, stats) = solve(&hard(), &options, 3);
        assert!(
            matches!(
                outcome,
                Outcome::Stopped { reason: StopReason::Cancelled, lower_bound: ..=20, .. }
            ),
            "{outcome:?}"
        );
        assert!(polls == 1 || stats.memory > 1 << 16, "{stats:?}");
    }
}

#[test]
fn a_reserved_thread_is_not_spare() {
    let spare = SpareThreads::new(2);
    let reserved = [spare.reserve(), spare.reserve(), spare.reserve()];
    assert_eq!(spare.take(5).threads, 0);
    drop(reserved);
    assert_eq!((spare.take(1).threads, spare.take(0).threads), (1, 0));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_puzzle_has_the_same_outcome_with_helpers(puzzle in puzzles::puzzle(12..=24, 24)) {
        let [(alone, work), (helped, same_work)] = [0, 2].map(|helpers| solve(&puzzle, &Options::default(), helpers));
        prop_assert_eq!((helped, same_work.expansions), (alone, work.expansions));
    }
}

#[test]
fn helpers_share_a_count() {
    let [alone, helped] = [0, 3].map(|helpers| {
        let mut solver = Solver::default();
        solver.tuning.nodes_per_thread = 1 << 8;
        let options = Options::default().with_spare_threads(SpareThreads::new(helpers));
        (solver.count(&hard(), &options).solutions, solver.stats())
    });
    assert_eq!((helped.0, helped.1.expansions), (alone.0, alone.1.expansions));
    assert!(alone.0.is_ok() && helped.1.memory > alone.1.memory, "they were started");
}

#[test]
fn puzzles_side_by_side_have_the_outcomes_of_one_thread_under_any_memory_limit() {
    let puzzles = [30, 3, 20, 4, 0, 9, 3].map(|target| hard().with_target(target));
    for memory in [1 << 18, 17 << 20, 1 << 30] {
        let options = Options::default().with_memory_limit(memory);
        let alone = puzzles.each_ref().map(|puzzle| Solver::default().solve(puzzle, &options));
        for helpers in [1, 5] {
            let spare = SpareThreads::new(helpers);
            let options = options.clone().with_spare_threads(spare.clone());
            assert_eq!(Solver::default().solve_until(&puzzles, &options, &|_, _| false), alone);
            let is_lost = |_, outcome: &Outcome| *outcome == Outcome::Unsolvable;
            assert_eq!(Solver::default().solve_until(&puzzles, &options, &is_lost), alone[..5]);
            assert_eq!(spare.take(99).threads, helpers, "every thread is given back");
        }
    }
}
