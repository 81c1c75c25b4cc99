//! Random puzzles for the property tests.

use flipull_engine::{Board, Column, Hand, Kind, Ladder, Lane, Row};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 512, ..ProptestConfig::default() }
}

/// Piles with these heights, of two to four kinds.
pub fn board(heights: [usize; 6]) -> impl Strategy<Value = Board> {
    (2..=4_usize, any::<[u8; 36]>()).prop_map(move |(kinds, dice)| {
        Board::from_fn(|cell| {
            let die = usize::from(dice[6 * cell.column.index() + cell.row.index()]);
            (cell.row.index() < heights[cell.column.index()]).then(|| Kind::ALL[die % kinds])
        })
        .unwrap()
    })
}

pub fn hand() -> impl Strategy<Value = Hand> {
    select("TO#XM".chars().filter_map(Hand::from_letter).collect::<Vec<_>>())
}

pub fn lanes() -> Vec<Lane> {
    Row::all()
        .map(Lane::Row)
        .chain(Column::all().map(Lane::Column))
        .chain([Lane::Blocked])
        .collect()
}

pub fn ladder() -> impl Strategy<Value = Ladder> {
    prop::array::uniform12(select(lanes())).prop_map(Ladder::new)
}
