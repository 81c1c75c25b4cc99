//! Both games of 6 by 6 again, with a toll on each swap, for wins that leave one block of each kind.
//!
//! Alone, a kind has its blocks picked up where they are hardest to clear, and lands them where that is
//! easiest. But each real swap is one kind's landing and another's pickup, in one cell. So the kind that is
//! picked up may pay a toll, if the one that lands gets as much back. The tolls of a real play cancel, and
//! the optima still add up to an admissible heuristic, in parts of a fire. Rounding that up is the gain.

use crate::count_game::{self, State};
use crate::distances::{Distances, Solved};
use crate::layout::PARTS_PER_FIRE;

const SIDE: usize = 6;
/// By column, in parts of a fire. Any tolls are admissible. Subgradient ascent found these, on the
/// positions of long proofs.
const TOLLS: [u8; SIDE] = [0, 1, 1, 1, 2, 2];

/// Longer lists would make more classes than a byte can name.
pub type Tolled = Solved<1>;

/// The column in which a fire lands an own block or picks one up, if it does.
pub type Swap = Option<u8>;

/// What a kind pays for a fire that is its own, or another kind's.
#[inline(always)]
pub fn price(is_own: bool, swap: Swap) -> u8 {
    // Column 1 is free, so it can stand for no swap. That spares a branch.
    const { assert!(TOLLS[0] == 0) };
    let toll = TOLLS[usize::from(swap.unwrap_or(0))];
    if is_own { PARTS_PER_FIRE - toll } else { toll }
}

/// A block more may now help, since it may be picked up at a lower toll. So every fire is tried.
pub fn solve_count_game() -> Tolled {
    let digits: [usize; SIDE] = std::array::from_fn(|column| (SIDE + 1).pow(column as u32));
    let without = |state: State, column: usize, blocks: usize| State {
        number: state.number - blocks * digits[column],
        blocks: state.blocks - blocks,
    };
    let mut game = Tolled::new();
    for number in 0..count_game::states(SIDE) {
        let counts = digits.map(|digit| number / digit % (SIDE + 1));
        let state = State { number, blocks: counts.iter().sum() };
        let class = |state: State| game.class(state.number, state.blocks);

        let [mut loose, mut held] = [state.blocks, state.blocks + 1].map(Distances::standing_still);
        for column in (0..SIDE).filter(|&column| counts[column] > 0) {
            loose.allow(price(false, Some(column as u8)), &class(without(state, column, 1))[1]);
        }
        // After the blocks are gone, the fired one returns, or lands in this column.
        let mut fire = |rest: State, column: usize| {
            held.allow(price(true, None), &class(rest)[1]);
            if rest.number / digits[column] % (SIDE + 1) < SIDE {
                let landed =
                    State { number: rest.number + digits[column], blocks: rest.blocks + 1 };
                let after = if landed.number == number { &loose } else { &class(landed)[0] };
                held.allow(price(true, Some(column as u8)), after);
            }
        };
        // What a row fire may have left so far: it takes a block from each column, or none.
        let mut rests = vec![state];
        for column in (0..SIDE).rev() {
            rests[1..].iter().for_each(|&rest| fire(rest, column));
            // Only in column 1 does it go on to take a run, as a column fire does.
            for &rest in &rests[..if column == 0 { rests.len() } else { 1 }] {
                (1..=counts[column]).for_each(|run| fire(without(rest, column, run), column));
            }
            for nth in 0..if counts[column] > 0 { rests.len() } else { 0 } {
                rests.push(without(rests[nth], column, 1));
            }
        }
        game.push(state.blocks, [loose, held]);
    }
    game
}

#[test]
fn a_kind_pays_for_its_pickups_and_is_paid_for_its_landings() {
    let game = solve_count_game();
    let parts = |counts: [usize; SIDE], holds: bool| {
        let class = game.class(count_game::number(SIDE, counts), counts.iter().sum());
        class[usize::from(holds)].padded(1).sum::<u8>()
    };
    assert_eq!(parts([0, 0, 0, 0, 0, 1], true), PARTS_PER_FIRE - 2, "it lands in column 6");
    assert_eq!(parts([0, 0, 0, 0, 0, 2], false), PARTS_PER_FIRE, "and is picked up there");
    assert_eq!(parts([1, 0, 0, 0, 0, 2], false), PARTS_PER_FIRE - 2, "or in column 1");
}
