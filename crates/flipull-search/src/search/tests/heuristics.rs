use flipull_engine::{Hand, Kind, Ladder, Position, Puzzle, Timing};
use proptest::prelude::*;

use super::brute_force::BruteForce;
use super::puzzles::{self, seeded};
use crate::search::cost::{Cost, Frames, Outline};
use crate::search::heuristic::{self, Additive, Heuristic, Measure, pattern_database};
use crate::search::packing::Wild;

/// The heuristic of `puzzle`.
fn heuristic_of(puzzle: &Puzzle, measure: Measure) -> impl FnMut(Position) -> u8 + use<> {
    let mut heuristic =
        Additive::new(heuristic::spare_blocks(&puzzle.rules(), puzzle.start().bits()), measure);
    move |position| Heuristic::<Wild>::estimate(&mut heuristic, position.bits().planes)
}

fn fewest_blocks_left(puzzle: &Puzzle) -> usize {
    heuristic::fewest_blocks_left(&puzzle.rules(), puzzle.start().bits()) as usize
}

/// Compares the bound with the exact cost in every state after a fire that can be won.
fn assert_admissible(puzzle: &Puzzle, timing: Option<Timing>, measure: Measure) {
    let mut exact = BruteForce::new(puzzle, timing);
    if exact.optimum().is_some() {
        assert!(fewest_blocks_left(puzzle) <= puzzle.target());
    }
    let (mut heuristic, rules) = (heuristic_of(puzzle, measure), puzzle.rules());
    let frames = timing.map(|timing| {
        Frames::new(&rules, timing, Outline::of(&rules, puzzle.start().bits()), measure)
    });
    for (&(position, step, _), &cost) in &exact.costs {
        let Some(cost) = cost.filter(|_| position != puzzle.start()) else { continue };
        let (needs, planes) = (heuristic(position), position.bits().planes);
        let estimate = frames
            .as_ref()
            .map_or(needs.into(), |frames| frames.remaining(needs, planes, step.get()));
        assert!(estimate <= cost, "{estimate} > {cost} at {position:?}");
        if let Some(frames) = &frames {
            assert_ne!(
                frames.prices.moves_within(planes.blocks(), needs, step.get(), cost as u16),
                0
            );
        }
    }
}

/// So four kinds in points stay under 255, which can then stand for "never".
#[test]
fn a_kind_needs_few_fires_or_can_never_come_down() {
    let mut entries = pattern_database::classes().flat_map(|(_, lists)| lists).flatten();
    assert!(entries.all(|&fires| fires <= 6 || fires > 36));
}

#[test]
fn the_bound_is_not_trivial() {
    let hard = puzzles::hard();
    assert!(heuristic_of(&hard, Measure::Fires)(hard.start()) >= 8);
}

#[test]
fn blocks_under_every_lane_are_stuck() {
    let puzzle: Puzzle = "2 1 O Stuck  OX XO  X r2 c1 X X X X X X X X X".parse().unwrap();
    assert_eq!(fewest_blocks_left(&puzzle), 2);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_fires_bound_is_admissible_to_the_end(puzzle in puzzles::puzzle(1..=18, 18)) {
        assert_admissible(&puzzle, None, Measure::Fires);
    }

    #[test]
    fn the_fires_bound_is_admissible_on_big_boards(puzzle in puzzles::puzzle(19..=36, 8)) {
        assert_admissible(&puzzle, None, Measure::Fires);
    }

    #[test]
    fn the_frames_bound_is_admissible(
        puzzle in prop_oneof![puzzles::puzzle(1..=16, 16), puzzles::puzzle(17..=36, 6)],
        timing in puzzles::timing(),
    ) {
        assert_admissible(&puzzle, Some(timing), Measure::Fires);
        assert_admissible(&puzzle, Some(timing), Measure::Points);
    }

    /// A bound that is 0 at a win and falls by at most 1 a fire is admissible at any depth, so this
    /// covers the boards and targets that are beyond brute force.
    #[test]
    fn no_fire_lowers_the_bound_by_more_than_one(
        board in puzzles::board(8..=36),
        target in 3..12_usize,
        dice: [u8; 32],
    ) {
        let start = Position::new(board, Hand::Block(Kind::Triangle));
        let puzzle = Puzzle::new(start, Ladder::open(), target);
        let mut heuristic = heuristic_of(&puzzle, Measure::Fires);
        let mut position = start;
        for die in dice {
            let here = heuristic(position);
            prop_assert_eq!(here == 0, puzzle.is_won(position));
            let next: Vec<_> = puzzle.legal_fires(position).map(|(_, shot)| shot.after()).collect();
            for after in &next {
                prop_assert!(here <= 1 + heuristic(*after), "{position:?} to {after:?}");
            }
            let Some(&after) = next.get(usize::from(die) % next.len().max(1)) else { break };
            position = after;
        }
    }
}
