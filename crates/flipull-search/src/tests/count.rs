use flipull_engine::{Position, Puzzle};
use proptest::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::puzzles::{hard, puzzle, seeded};
use super::{impatient, solvers, solvers_with};
use crate::{Options, Outcome, StopReason, count};

/// Follows every play, one fire at a time, until some win.
fn shortest_wins(puzzle: &Puzzle) -> u128 {
    let mut plays = FxHashMap::from_iter([(puzzle.start(), 1)]);
    for _ in 0..=puzzle.fire_limit().unwrap_or(puzzle.start().board().blocks()) {
        let wins = plays.iter().filter(|&(&position, _)| puzzle.is_won(position));
        if let wins @ 1.. = wins.map(|(_, ways)| ways).sum() {
            return wins;
        }
        for (position, ways) in std::mem::take(&mut plays) {
            let results = puzzle.legal_fires(position).map(|(_, shot)| shot.after());
            for after in results.collect::<FxHashSet<Position>>() {
                *plays.entry(after).or_default() += ways;
            }
        }
    }
    0
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_count_is_that_of_brute_force(puzzle in prop_oneof![puzzle(1..=6, 6), puzzle(7..=36, 11)]) {
        let wins = shortest_wins(&puzzle);
        for mut solver in solvers() {
            let count = solver.count(&puzzle, &Options::default());
            prop_assert_eq!(count.solutions, Ok(wins));
        }
    }
}

#[test]
fn results_that_differ_only_in_their_kinds_are_two() {
    // One fire leaves X with O in hand, and the other O with X in hand.
    let puzzle = "2 1 X Mirror  .. OX  r1 c2 X X X X X X X X X X".parse().unwrap();
    assert_eq!(count(&puzzle, &Options::default()).solutions, Ok(2));
}

#[test]
fn a_count_that_outgrows_its_memory_keeps_the_solution() {
    // A proof expands nothing of the optimum's length, and a count all of it.
    let mut solver = solvers_with(impatient()).next().unwrap();
    let mut counts = (1..)
        .map(|steps| solver.count(&hard(), &Options::default().with_memory_limit(steps << 16)));
    let count = counts.find(|count| matches!(count.outcome, Outcome::Optimal(_))).unwrap();
    assert_eq!(count.solutions, Err(StopReason::Memory));
}
