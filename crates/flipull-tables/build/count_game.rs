//! The count game: one kind alone, knowing only how many of its blocks each column has.
//!
//! It is admissible because every real fire is one of its moves. A fire of another kind can change
//! these counts only by picking up one block, which is free here. A fire of this kind costs 1, and
//! its moves allow every removal and landing that some board with these counts would.

use crate::distances::{Classes, Distances};

/// Every state on a board of `SIDE` by `SIDE`, solved with lists of `N` distances. A state's index has
/// its counts as digits in base `SIDE + 1`, with the last column highest.
pub struct CountGame<const SIDE: usize, const N: usize> {
    pub bytes: Vec<u8>,
    /// By number of blocks.
    pub classes: Vec<Classes<N>>,
}

/// What a state's index and its number of blocks are, so that a move can change both.
#[derive(Clone, Copy)]
struct State {
    index: usize,
    blocks: usize,
}

impl<const SIDE: usize, const N: usize> CountGame<SIDE, N> {
    /// What one block in each column adds to an index, and at `SIDE` the number of states.
    const DIGITS: [usize; 8] = {
        let (mut digits, mut column) = ([1; 8], 1);
        while column < digits.len() {
            digits[column] = digits[column - 1] * (SIDE + 1);
            column += 1;
        }
        digits
    };

    pub fn solve() -> Self {
        let mut game =
            Self { bytes: Vec::new(), classes: vec![Classes::default(); SIDE * SIDE + 1] };
        // No move raises the index. Only a fire that ends the holding keeps it.
        for index in 0..Self::DIGITS[SIDE] {
            let counts: [usize; SIDE] =
                std::array::from_fn(|column| index / Self::DIGITS[column] % (SIDE + 1));
            let state = State { index, blocks: counts.iter().sum() };
            let mut loose = Distances::standing_still(state.blocks);
            for column in (0..SIDE).filter(|&column| counts[column] > 0) {
                loose.allow(0, game.distances(Self::without(state, column, 1), true));
            }
            let mut held = Distances::standing_still(state.blocks + 1);
            // Many moves lead to one class, and a list is long.
            let mut seen = [[[0_u64; 4]; 2]; 16];
            Self::own_fires(state, counts, |next, holds| {
                if next.index == index {
                    return held.allow(1, loose);
                }
                let byte = usize::from(game.bytes[next.index]);
                let seen = &mut seen[state.blocks - next.blocks][usize::from(holds)][byte / 64];
                if *seen >> (byte % 64) & 1 == 0 {
                    *seen |= 1 << (byte % 64);
                    held.allow(1, game.distances(next, holds));
                }
            });
            game.bytes.push(game.classes[state.blocks].byte([loose, held]));
        }
        game
    }

    fn distances(&self, state: State, holds: bool) -> Distances<N> {
        self.classes[state.blocks].get(self.bytes[state.index])[usize::from(holds)]
    }

    fn without(state: State, column: usize, blocks: usize) -> State {
        State { index: state.index - blocks * Self::DIGITS[column], blocks: state.blocks - blocks }
    }

    /// Calls `visit` with the state after each fire, and whether the block returned to the hand.
    fn own_fires(state: State, counts: [usize; SIDE], mut visit: impl FnMut(State, bool)) {
        (0..SIDE).for_each(|column| Self::take_run(state, column, counts[column], &mut visit));
        // A row fire takes one block each from a set of columns past the first. Then it lands
        // nearer the wall, or returns, or takes a run from column 1.
        let reachable = (1..SIDE)
            .filter(|&column| counts[column] > 0)
            .fold(0_usize, |set, column| set | 1 << column);
        for set in
            std::iter::successors(Some(reachable), |set| Some(set.checked_sub(1)? & reachable))
                .filter(|&set| set != 0)
        {
            let rest = (1..SIDE)
                .fold(state, |rest, column| Self::without(rest, column, set >> column & 1));
            for column in (0..set.trailing_zeros() as usize).filter(|&column| counts[column] < SIDE)
            {
                visit(
                    State { index: rest.index + Self::DIGITS[column], blocks: rest.blocks + 1 },
                    false,
                );
            }
            visit(rest, true);
            Self::take_run(rest, 0, counts[0], &mut visit);
        }
    }

    /// A run comes off a column of `count` blocks. The block then lands under it, or returns.
    fn take_run(state: State, column: usize, count: usize, visit: &mut impl FnMut(State, bool)) {
        for run in 1..=count {
            visit(Self::without(state, column, run - 1), false);
            visit(Self::without(state, column, run), true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn piles_need_what_a_player_would_count() {
        let game = CountGame::<6, 1>::solve();
        let fires = |counts: [usize; 6], holds| {
            let index = counts.iter().rev().fold(0, |index, count| 7 * index + count);
            game.distances(State { index, blocks: counts.iter().sum() }, holds)
                .padded(1)
                .sum::<u8>()
        };
        assert_eq!(fires([6, 1, 1, 1, 1, 1], true), 1, "a row, and down the wall");
        assert_eq!(fires([0, 3, 3, 0, 0, 0], true), 2, "two columns");
        assert_eq!(fires([0, 3, 3, 0, 0, 0], false), 2, "picking a block up is free");
        assert_eq!(fires([0, 0, 0, 1, 0, 0], false), 0, "a kind keeps one block");
    }
}
