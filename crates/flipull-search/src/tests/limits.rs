use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use flipull_engine::{Replay, Restrictions};

use super::clock::{self, Instant};
use super::puzzles::{hard, hard_stage};
use crate::{
    Cancel, Objective, Options, Outcome, Solver, Stats, StopReason, Value, analyze, solve,
};

fn assert_stops(options: &Options, expected: StopReason) -> usize {
    let Outcome::Stopped { lower_bound, reason, .. } = solve(&hard(), options) else {
        panic!("{expected} must stop the search");
    };
    assert!(reason == expected && lower_bound <= 20);
    lower_bound
}

#[test]
fn a_time_limit_stops_a_search_with_a_bound() {
    let options = Options::default().with_time_limit(Duration::ZERO);
    assert!(assert_stops(&options, StopReason::Time) >= 8);
    assert!(matches!(analyze(&hard(), &options).value, Value::AtLeast(8..=20)));
}

#[test]
fn a_time_limit_that_is_not_reached_changes_nothing() {
    let puzzle = include_str!("../../../../testdata/worst/long-proof.in").parse().unwrap();
    // Each expansion takes a microsecond.
    let solve_within = |microseconds: Option<u64>| {
        let tick = |stats: Stats| clock::set(Duration::from_micros(stats.expansions));
        let mut options = Options::default().with_progress(tick);
        options.time_limit = microseconds.map(Duration::from_micros);
        let mut solver = Solver::default();
        clock::set(Duration::ZERO);
        (solver.solve(&puzzle, &options), solver.stats())
    };
    let (outcome, stats) = solve_within(None);
    let Outcome::Optimal(optimum) = outcome.clone() else { panic!("it can be won") };
    assert_eq!(solve_within(Some(stats.expansions + 1)), (outcome, stats));

    let (stopped, _) = solve_within(Some(stats.expansions / 2));
    let Outcome::Stopped { reason: StopReason::Time, lower_bound, best: Some(best) } = stopped
    else {
        panic!("{stopped:?}")
    };
    assert!((15..=optimum.fires()).contains(&lower_bound) && best.fires() >= optimum.fires());
}

#[test]
fn a_memory_limit_stops_a_search() {
    for limit in [0, 1 << 16, 1 << 18] {
        assert_stops(&Options::default().with_memory_limit(limit), StopReason::Memory);
    }
}

#[test]
fn a_stopped_search_keeps_the_win_that_it_has_found() {
    let puzzle = hard_stage().with_target(9);
    let options = Options::default().with_objective(Objective::Frames);
    let Outcome::Optimal(optimum) = solve(&puzzle, &options) else { panic!("it can be won") };
    let stop_at = |bound: usize| {
        let cancel = Cancel::default();
        let options = options.clone().with_cancel(cancel.clone());
        solve(
            &puzzle,
            &options.with_progress(move |stats| {
                if stats.lower_bound >= bound {
                    cancel.cancel();
                }
            }),
        )
    };
    let found = (0..optimum.frames().unwrap()).rev().step_by(8).take(8).find_map(|bound| {
        match stop_at(bound) {
            Outcome::Stopped { best, .. } => best,
            _ => None,
        }
    });
    let (found, mut replay) =
        (found.expect("a win is seen before it is proven"), Replay::new(&puzzle));
    replay.fire_all(found.steps()).unwrap();
    assert!(replay.is_won() && found.frames() >= optimum.frames());
}

#[test]
fn a_long_search_for_frames_has_some_win_before_a_star_sees_one() {
    let (mut solver, cancel) =
        (super::solvers_with(super::impatient()).next().unwrap(), Cancel::default());
    let options = Options::default().with_objective(Objective::Frames);
    let options = options.with_cancel(cancel.clone()).with_progress(move |stats| {
        if stats.expansions > 20_000 {
            cancel.cancel();
        }
    });
    let outcome = solver.solve(&hard_stage(), &options);
    assert!(matches!(outcome, Outcome::Stopped { best: Some(_), .. }), "{outcome:?}");
}

#[test]
fn progress_is_reported_and_can_cancel() {
    let cancel = Cancel::default();
    let options = Options::default().with_cancel(cancel.clone()).with_progress(move |stats| {
        if stats.lower_bound >= 15 {
            cancel.cancel();
        }
    });
    assert!(assert_stops(&options, StopReason::Cancelled) >= 15);
}

#[test]
fn earlier_searches_change_nothing() {
    let mut solver = Solver::default();
    let first = (solver.solve(&hard(), &Options::default()), solver.stats());
    let _ = solver.solve(&hard(), &Options::default().with_memory_limit(1 << 18));
    assert_eq!((solver.solve(&hard(), &Options::default()), solver.stats()), first);
}

#[test]
fn a_deadline_holds_for_all_the_searches_of_an_analysis() {
    let analysis = analyze(&hard(), &Options::default().with_deadline(Instant::now()));
    assert_eq!(analysis.stopped, Some(StopReason::Time));
}

#[test]
fn a_search_needs_little_stack() {
    let solve_all = || {
        super::solvers().all(|mut solver| {
            matches!(solver.solve(&hard(), &Options::default()), Outcome::Optimal(_))
        })
    };
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(solve_all);
    assert!(thread.unwrap().join().unwrap());
}

#[test]
fn a_reported_bound_is_in_the_unit_of_the_objective() {
    let solver = || super::solvers_with(super::impatient()).next().unwrap();
    let in_frames = Options::default().with_objective(Objective::Frames);
    let Outcome::Optimal(fastest) = solve(&hard_stage().with_target(9), &in_frames) else {
        panic!("it can be won")
    };
    let restrictions =
        Restrictions { max_frames: Some(fastest.cost() as u32), ..Default::default() };
    let puzzle = hard_stage().with_target(9).with_restrictions(restrictions);
    let highest = Arc::new(AtomicUsize::new(0));
    let seen = Arc::clone(&highest);
    let options = Options::default()
        .with_progress(move |stats| _ = seen.fetch_max(stats.lower_bound, Ordering::Relaxed));
    let Outcome::Optimal(best) = solver().solve(&puzzle, &options) else { panic!("it can be won") };
    assert!((1..=best.fires()).contains(&highest.load(Ordering::Relaxed)), "{highest:?}");
}

#[test]
fn a_second_try_that_is_cut_short_keeps_the_findings_of_the_first() {
    let stopped = |reason, lower_bound, best| Outcome::Stopped { lower_bound, reason, best };
    let second = |outcome: Outcome<usize>| {
        outcome.with_findings_of(stopped(StopReason::Memory, 15, Some(21)), |&cost| cost)
    };
    assert_eq!(second(stopped(StopReason::Time, 3, None)), stopped(StopReason::Time, 15, Some(21)));
    assert_eq!(
        second(stopped(StopReason::Time, 16, Some(20))),
        stopped(StopReason::Time, 16, Some(20))
    );
    assert_eq!(second(Outcome::Optimal(19)), Outcome::Optimal(19));
}
