use std::io::{self, Write};

use flipull_engine::{Puzzle, Replay, Step};
use proptest::prelude::*;

use super::brute_force::BruteForce;
use super::puzzles::{self, seeded};
use super::{impatient, solvers_with};
use crate::cpu::InstructionSet;
use crate::problem::Problem;
use crate::solver::{self, Solver};
use crate::storage::packing::Wild;
use crate::work::Work;
use crate::{Objective, Options, Outcome, Value, analyze, review};

/// Solves with every solver. All must find the same cost, and those of one tuning the same steps.
fn solve_everywhere(puzzle: &Puzzle, objective: Objective) -> Option<u32> {
    let options = Options::default().with_objective(objective);
    let [usual, impatient] = [Default::default(), impatient()].map(|tuning| {
        let outcomes: Vec<_> =
            solvers_with(tuning).map(|mut solver| solver.solve(puzzle, &options)).collect();
        assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]), "{outcomes:?}");
        match &outcomes[0] {
            Outcome::Optimal(best) => Some(best.cost() as u32),
            Outcome::Unsolvable => None,
            Outcome::Stopped { .. } => panic!("nothing limits this search"),
        }
    });
    assert_eq!(usual, impatient);
    usual
}

fn exact_value(replay: &Replay) -> Value {
    let fires = BruteForce::new(&replay.rest(), None).optimum();
    fires.map_or(Value::Loses, |fires| Value::Wins(replay.fires().len() + fires as usize))
}

fn any_size() -> impl Strategy<Value = Puzzle> {
    prop_oneof![3 => puzzles::puzzle(0..=16, 16), 1 => puzzles::puzzle(17..=36, 6)]
}

#[test]
fn every_instruction_set_solves_a_full_board() {
    // Straight to standard error, since the test runner hides what a passing test prints.
    for name in InstructionSet::missing() {
        writeln!(io::stderr(), "warning: this processor lacks {name}, so it is not tested")
            .unwrap();
    }
    assert_eq!(solve_everywhere(&puzzles::hard(), Objective::Fires), Some(20));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_fewest_fires_are_those_of_brute_force(puzzle in any_size()) {
        let exact = BruteForce::new(&puzzle, None).optimum();
        prop_assert_eq!(solve_everywhere(&puzzle, Objective::Fires), exact);
    }

    #[test]
    fn the_fewest_frames_are_those_of_brute_force(puzzle in puzzles::staged(any_size())) {
        let exact = BruteForce::new(&puzzle, puzzle.timing()).optimum();
        prop_assert_eq!(solve_everywhere(&puzzle, Objective::Frames), exact);
    }

    #[test]
    fn a_search_without_its_heuristic_still_finds_the_optimum(
        puzzle in prop_oneof![puzzles::puzzle(1..=14, 14), puzzles::staged(puzzles::puzzle(1..=14, 14))],
    ) {
        let timing = puzzle.timing();
        prop_assume!(!puzzle.is_won(puzzle.start()));
        let objective = timing.map_or(Objective::Fires, |_| Objective::Frames);
        let options = Options::default();
        let rules = puzzle.rules();
        let problem = Problem::new(&rules, puzzle.start().bits());
        let steps = Solver::default().run(problem, None, &mut Work::start(&options), |search| match timing {
            None => search.fewest_fires::<Wild>().best(),
            Some(timing) => search.fewest_frames::<Wild>(timing).best(),
        });
        let best = steps.map(|steps| solver::solution(&puzzle, &steps, objective));
        let cost = best.map(|best| best.cost() as u32);
        prop_assert_eq!(cost, BruteForce::new(&puzzle, timing).optimum());
    }

    #[test]
    fn analysis_is_that_of_brute_force(puzzle in puzzles::puzzle(0..=14, 14)) {
        let analysis = analyze(&puzzle, &Options::default());
        prop_assert_eq!(analysis.value, exact_value(&Replay::new(&puzzle)));
        let exact = Step::all().filter_map(|step| {
            let mut replay = Replay::new(&puzzle);
            replay.fire(step).ok().map(|_| (step, exact_value(&replay)))
        });
        let moves: Vec<_> = analysis.moves.iter().map(|rated| (rated.step, rated.value)).collect();
        prop_assert_eq!(moves, exact.collect::<Vec<_>>());
    }

    #[test]
    fn a_review_marks_the_first_slip_and_the_first_loss(puzzle in puzzles::puzzle(8..=14, 12), dice: [u8; 24]) {
        let mut replay = Replay::new(&puzzle);
        let mut exact = vec![exact_value(&replay)];
        for die in dice {
            if !replay.is_won() && replay.fire(Step::new(1 + die % 12).unwrap()).is_ok() {
                exact.push(exact_value(&replay));
            }
        }
        let review = review(&replay, &Options::default());
        prop_assert_eq!(review.gave_up_optimum, exact.iter().position(|&value| value != exact[0]));
        let lost = exact.iter().position(|&value| value == Value::Loses);
        prop_assert_eq!(review.lost_game, lost.filter(|&fire| fire > 0));
        prop_assert_eq!(review.values, exact);
    }
}
