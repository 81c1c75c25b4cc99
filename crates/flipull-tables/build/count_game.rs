//! The count game: one kind alone, knowing only how many of its blocks each column has.
//!
//! It is admissible because every real fire is one of its moves. A fire of another kind can change
//! these counts only by picking up one block, which is free here. A fire of this kind costs 1, and
//! its moves allow every removal and landing that some board with these counts would.
//!
//! A block more never helps, so of the fires that land in one place only that which removes the most
//! is tried. The builder checks that in every state, for the states after it.

use crate::distances::{Distances, Solved};

/// More than any list needs, and a whole number of vectors.
pub const LENGTH: usize = 64;

/// Its number has the counts as digits in base `side + 1`, with the last column highest.
#[derive(Clone, Copy)]
pub struct State {
    pub number: usize,
    pub blocks: usize,
}

pub fn states(side: usize) -> usize {
    (side + 1).pow(side as u32)
}

/// The number of the state with these `counts`, from column 1.
pub fn number(
    side: usize,
    counts: impl IntoIterator<Item = usize, IntoIter: DoubleEndedIterator>,
) -> usize {
    counts.into_iter().rfold(0, |number, count| number * (side + 1) + count)
}

pub fn solve(side: usize) -> Solved<LENGTH> {
    let mut game = Solved::new();
    let digits: Vec<usize> = (0..side as u32).map(|column| (side + 1).pow(column)).collect();
    let without = |state: State, column: usize, blocks: usize| State {
        number: state.number - blocks * digits[column],
        blocks: state.blocks - blocks,
    };
    let mut counts = vec![0; side + 1];
    // No move raises the number. Only a fire that ends the holding keeps it.
    for number in 0..states(side) {
        let state = State { number, blocks: counts.iter().sum() };
        let class = |state: State| game.class(state.number, state.blocks);
        let occupied = || (0..side).filter(|&column| counts[column] > 0);

        let mut loose = Distances::standing_still(state.blocks);
        occupied().for_each(|column| loose.allow(0, &class(without(state, column, 1))[1]));

        let mut held = Distances::standing_still(state.blocks + 1);
        // After the blocks are gone, the fired one returns, or lands in one of these columns.
        let mut fire = |rest: State, landings: std::ops::Range<usize>| {
            held.allow(1, &class(rest)[1]);
            for column in
                landings.filter(|&column| rest.number / digits[column] % (side + 1) < side)
            {
                let landed =
                    State { number: rest.number + digits[column], blocks: rest.blocks + 1 };
                held.allow(1, if landed.number == number { &loose } else { &class(landed)[0] });
            }
        };
        // A column fire takes a run. A row fire takes a block from each column down to some one, or
        // goes on to take a run from column 1.
        occupied()
            .for_each(|column| fire(without(state, column, counts[column]), column..column + 1));
        let mut rest = state;
        for column in occupied().rev().filter(|&column| column > 0) {
            rest = without(rest, column, 1);
            let next = occupied().rfind(|&next| next < column).unwrap_or(0);
            fire(rest, next..column);
        }
        if rest.number != number {
            fire(without(rest, 0, counts[0]), 0..1);
        }

        for fewer in occupied().map(|column| class(without(state, column, 1))) {
            assert!(fewer[0].is_at_most(&loose) && fewer[1].is_at_most(&held), "{counts:?}");
        }
        game.push(state.blocks, [loose, held]);
        for count in &mut counts {
            *count = (*count + 1) % (side + 1);
            if *count > 0 {
                break;
            }
        }
    }
    game
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn piles_need_what_a_player_would_count() {
        let game = solve(6);
        let fires = |counts: [usize; 6], holds: bool| {
            let index = number(6, counts);
            game.class(index, counts.iter().sum())[usize::from(holds)].padded(1).sum::<u8>()
        };
        assert_eq!(fires([6, 1, 1, 1, 1, 1], true), 1, "a row, and down the wall");
        assert_eq!(fires([0, 3, 3, 0, 0, 0], true), 2, "two columns");
        assert_eq!(fires([0, 3, 3, 0, 0, 0], false), 2, "picking a block up is free");
        assert_eq!(fires([0, 0, 0, 1, 0, 0], false), 0, "a kind keeps one block");
    }
}
