//! Frames from the middle of a play, and under a limit.

use flipull_engine::{Puzzle, Replay, Step};
use proptest::prelude::*;

use super::brute_force::BruteForce;
use super::puzzles::{self, seeded};
use crate::{Objective, Options, Outcome, StopReason, Value, analyze, review, solve};

fn fewest_frames(puzzle: &Puzzle) -> Option<u32> {
    BruteForce::new(puzzle, puzzle.timing()).optimum()
}

fn within(puzzle: &Puzzle, max_frames: u32) -> Puzzle {
    let mut restrictions = puzzle.restrictions();
    restrictions.max_frames = Some(max_frames);
    puzzle.clone().with_restrictions(restrictions)
}

/// The fewest frames of a whole play that starts with the fires of `replay`, by trying them all.
fn best_after(replay: &mut Replay) -> Option<u32> {
    if replay.is_won() {
        return replay.puzzle().timing().map(|timing| timing.frames(replay));
    }
    let after = |step| {
        replay.fire(step).ok()?;
        let best = best_after(replay);
        replay.undo();
        best
    };
    Step::all().filter_map(after).min()
}

fn value(frames: Option<u32>) -> Value {
    frames.map_or(Value::Loses, |frames| Value::Wins(frames as usize))
}

fn for_frames() -> Options {
    Options::default().with_objective(Objective::Frames)
}

#[test]
fn a_puzzle_that_is_no_stage_has_no_frames_to_minimise() {
    let (puzzle, reason) = (puzzles::hard(), StopReason::NoTiming);
    assert_eq!(
        solve(&puzzle, &for_frames()),
        Outcome::Stopped { lower_bound: 0, reason, best: None }
    );
    assert_eq!(analyze(&puzzle, &for_frames()).stopped, Some(reason));
    assert_eq!(review(&Replay::new(&puzzle), &for_frames()).stopped, Some(reason));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn frames_from_the_middle_of_a_play_count_from_its_step(puzzle in puzzles::stage(8..=11), dice: [u8; 8]) {
        let mut replay = Replay::new(&puzzle);
        let mut exact = vec![value(best_after(&mut replay))];
        for die in dice {
            if !replay.is_won() && replay.fire(Step::new(1 + die % 12).unwrap()).is_ok() {
                exact.push(value(best_after(&mut replay)));
            }
        }
        prop_assert_eq!(review(&replay, &for_frames()).values, exact);
        let spent: u32 = puzzle.timing().unwrap().frames_by_fire(&replay).sum();
        let analysis = analyze(&replay.rest(), &for_frames());
        prop_assert_eq!(analysis.value, value(best_after(&mut replay).map(|all| all - spent)));
        for rated in analysis.moves {
            replay.fire(rated.step).unwrap();
            prop_assert_eq!(rated.value, value(best_after(&mut replay).map(|all| all - spent)));
            replay.undo();
        }
    }

    #[test]
    fn a_limit_on_frames_holds_under_both_objectives(puzzle in puzzles::stage(6..=16), slack in 0..150_u32) {
        let Some(fastest) = fewest_frames(&puzzle) else { return Ok(()) };
        let for_frames = for_frames();
        for options in [Options::default(), for_frames.clone()].iter().filter(|_| fastest > 0) {
            prop_assert_eq!(solve(&within(&puzzle, fastest - 1), options), Outcome::Unsolvable);
        }
        let limited = within(&puzzle, fastest + slack);
        prop_assert_eq!(solve(&limited, &for_frames), solve(&puzzle, &for_frames));
        let fits = |&fires: &usize| {
            fewest_frames(&puzzle.clone().with_fire_limit(Some(fires))).is_some_and(|frames| frames <= fastest + slack)
        };
        let Outcome::Optimal(best) = solve(&limited, &Options::default()) else { panic!("it can be won") };
        prop_assert_eq!(Some(best.fires()), (0..).find(fits));
    }
}
