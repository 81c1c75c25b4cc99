use std::ops::RangeInclusive;

use flipull_engine::{
    Board, Column, Goal, Hand, Kind, Ladder, Lane, Position, Puzzle, Row, Timing,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

pub(super) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), cases, ..ProptestConfig::default() }
}

/// Piles of any outline, with one to four kinds, and a target that is at most `depth` blocks away.
/// That keeps brute force quick on boards of every size.
pub(super) fn puzzle(blocks: RangeInclusive<usize>, depth: usize) -> impl Strategy<Value = Puzzle> {
    let hands: Vec<_> = "TO#XM".chars().filter_map(Hand::from_letter).collect();
    let goal = select(vec![Goal::Reach, Goal::PlayOut]);
    let fire_limit = prop::option::weighted(0.3, 0..10_usize);
    (board(blocks), select(hands), ladder(), 0..=depth, goal, fire_limit).prop_map(
        move |(board, hand, ladder, distance, goal, fire_limit)| {
            let puzzle = Puzzle::new(
                Position::new(board, hand),
                ladder,
                board.blocks().saturating_sub(distance),
            );
            // Playing a big board out is beyond brute force, unless the fires are limited.
            let fire_limit =
                fire_limit.or((board.blocks() > 18 && goal == Goal::PlayOut).then_some(5));
            puzzle.with_goal(goal).with_fire_limit(fire_limit)
        },
    )
}

pub(super) fn board(blocks: RangeInclusive<usize>) -> impl Strategy<Value = Board> {
    let kinds = select(vec![1, 2, 3, 3, 4, 4, 4, 4]);
    (prop::collection::vec((0..6_usize, 0..12_usize), blocks), kinds).prop_map(|(drops, kinds)| {
        let mut columns = [const { Vec::new() }; 6];
        for (wish, die) in drops {
            let column = (wish..wish + 6).map(|x| x % 6).find(|&x| columns[x].len() < 6).unwrap();
            columns[column].push(Kind::ALL[die % kinds]);
        }
        Board::from_fn(|cell| columns[cell.column.index()].get(cell.row.index()).copied()).unwrap()
    })
}

pub(super) fn full_ladder() -> Ladder {
    let lanes: Vec<_> = Row::all().map(Lane::Row).chain(Column::all().map(Lane::Column)).collect();
    Ladder::new(lanes.try_into().unwrap())
}

fn ladder() -> impl Strategy<Value = Ladder> {
    let lanes: Vec<_> =
        full_ladder().open_steps().map(|(_, lane)| lane).chain([Lane::Blocked]).collect();
    prop_oneof![Just(full_ladder()), prop::array::uniform12(select(lanes)).prop_map(Ladder::new)]
}

pub(super) fn timing() -> impl Strategy<Value = Timing> {
    (select(vec!["normal 3", "advance 5 9"]), any::<bool>()).prop_map(|(header, last_stage)| {
        let stage: Puzzle = format!("{header}\n{}", "........\n".repeat(12)).parse().unwrap();
        stage.timing().unwrap().with_last_stage(last_stage)
    })
}

/// A full board that takes tens of thousands of expansions, and 20 fires.
pub(super) fn hard() -> Puzzle {
    "6 3 # Hard #XTO#T XXTO## TOXTXO OXTTOX X#O#TT TTO#T# r1 r2 r3 r4 r5 r6 c1 c1 c2 c3 c4 c5"
        .parse()
        .unwrap()
}
