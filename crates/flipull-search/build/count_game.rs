//! The count game: one kind alone, knowing only how many of its blocks each column has.
//!
//! It is admissible because every real fire is one of its moves. A fire of another kind can change
//! these counts only by picking up one block, which is free here. A fire of this kind costs 1, and
//! its moves allow every removal and landing that some board with these counts would.

use crate::layout::NEEDS;
use crate::needs::{Class, Needs};

type Counts = [usize; 6];

const FULL: usize = 6;
/// The counts of three columns, as a number in base 7.
pub const HALF_STATES: usize = (FULL + 1).pow(3);

fn index(counts: Counts) -> usize {
    counts.iter().rev().fold(0, |index, count| index * (FULL + 1) + count)
}

/// The number of blocks and the class of every state. Column 6 is the index's highest digit.
pub fn solve() -> Vec<(usize, Class<NEEDS>)> {
    let mut solved: Vec<(usize, Class<NEEDS>)> = Vec::new();
    // No move raises the index, and only a fire that ends the holding keeps it.
    for state in 0..HALF_STATES * HALF_STATES {
        let counts: Counts = std::array::from_fn(|c| state / (FULL + 1).pow(c as u32) % (FULL + 1));
        let blocks = counts.iter().sum();
        let mut loose = Needs::standing_still(blocks);
        for column in (0..6).filter(|&column| counts[column] > 0) {
            loose.allow(0, solved[index(without(counts, column, 1))].1[1]);
        }
        let mut held = Needs::standing_still(blocks + 1);
        solved.push((blocks, [loose, held]));
        own_fires(counts, |next, holds| held.allow(1, solved[index(next)].1[usize::from(holds)]));
        solved[state].1[1] = held;
    }
    solved
}

fn without(mut counts: Counts, column: usize, blocks: usize) -> Counts {
    counts[column] -= blocks;
    counts
}

/// Calls `visit` with the counts after each fire, and whether the block returned to the hand.
fn own_fires(counts: Counts, mut visit: impl FnMut(Counts, bool)) {
    let mut end_in = |counts: Counts, columns: std::ops::Range<usize>| {
        visit(counts, true);
        for column in columns.filter(|&column| counts[column] < FULL) {
            let mut landed = counts;
            landed[column] += 1;
            visit(landed, false);
        }
    };
    for column in 0..6 {
        for run in 1..=counts[column] {
            end_in(without(counts, column, run), column..column + 1);
        }
    }
    // A row fire takes one block each from a set of columns 2 to 6, then maybe a run from column 1.
    for set in (2..64_usize).step_by(2) {
        let take = |counts: Counts, column: usize| match set >> column & 1 {
            0 => Some(counts),
            _ => (counts[column] > 0).then(|| without(counts, column, 1)),
        };
        let Some(rest) = (1..6).try_fold(counts, take) else { continue };
        end_in(rest, 0..set.trailing_zeros() as usize);
        for run in 1..=rest[0] {
            end_in(without(rest, 0, run), 0..1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn piles_need_what_a_player_would_count() {
        let solved = solve();
        let fires = |counts, holds: bool| solved[index(counts)].1[usize::from(holds)].padded()[0];
        assert_eq!(fires([6, 1, 1, 1, 1, 1], true), 1, "a row, and down the wall");
        assert_eq!(fires([0, 3, 3, 0, 0, 0], true), 2, "two columns");
        assert_eq!(fires([0, 3, 3, 0, 0, 0], false), 2, "picking a block up is free");
        assert_eq!(fires([0, 0, 0, 1, 0, 0], false), 0, "a kind keeps one block");
    }
}
