//! The tries of a search that runs out of memory.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::Duration;

use super::clock;
use super::puzzles::{hard, hard_stage};
use crate::{Budget, Objective, Options, Outcome, Solver, SpareThreads, StopReason, rank};

#[test]
fn a_search_gets_its_share_then_all_then_no_helpers_in_one_time_limit() {
    let seconds = Duration::from_secs;
    let options = Options::default().with_memory_limit(40 << 20).with_time_limit(seconds(10));
    let options = options.with_spare_threads(SpareThreads::new(1));
    let mut tries = Vec::new();
    let mut search = |options: &Options| -> Outcome {
        let has_helpers = options.spare_threads.is_some();
        tries.push((
            options.memory_limit >> 20,
            has_helpers,
            options.time_limit.unwrap().as_secs(),
        ));
        clock::set(seconds(4 * tries.len() as u64));
        Outcome::Stopped { reason: StopReason::Memory, lower_bound: 0, best: None }
    };
    let budget = Budget::new(&options, 2);
    let _ = budget.try_again(budget.first_try(&mut search), search);
    assert_eq!(tries, [(17, true, 10), (40, true, 6), (40, false, 2)]);
}

#[test]
fn a_solver_tries_again_without_its_helpers() {
    let mut solver = Solver::default();
    solver.tuning = super::impatient();
    let mut were_in_the_way = false;
    for memory in (4..=24).map(|quarters| quarters << 18) {
        let alone = Options::default().with_memory_limit(memory);
        let helped = alone.clone().with_spare_threads(SpareThreads::new(3));
        let outcome = solver.solve(&hard(), &alone);
        were_in_the_way |= solver.solve_once(&hard(), &helped) != outcome;
        assert_eq!(solver.solve(&hard(), &helped), outcome);
    }
    assert!(were_in_the_way);
}

#[test]
fn the_last_puzzle_is_asked_about_once() {
    let puzzles = [30, 20, 9].map(|target| hard().with_target(target));
    let asked = Mutex::new(Vec::new());
    let is_last = |index, _: &Outcome| {
        asked.lock().unwrap().push(index);
        index == 1
    };
    let outcomes = Solver::default().solve_until(&puzzles, &Options::default(), &is_last);
    assert_eq!((outcomes.len(), asked.into_inner().unwrap()), (2, vec![0, 1]));
}

#[test]
fn threads_rank_whatever_one_thread_can() {
    let stage = hard_stage().with_target(5);
    let options = Options::default().with_objective(Objective::Frames);
    let mut solver = Solver::default();
    let _ = solver.solve(&stage, &options);
    let limit = solver.stats().memory * 5 / 4;
    assert!(Budget::most_solvers(limit) > 1, "{limit} bytes leave no room for two threads");
    let [one, two] = [1, 2].map(|threads| {
        let options = options.clone().with_memory_limit(limit);
        rank(&stage, &[stage.start(); 2], 2, NonZeroUsize::new(threads).unwrap(), &options)
    });
    assert_eq!((one.stopped, &one), (None, &two));
}
