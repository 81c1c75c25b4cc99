//! The mask game: one kind alone, knowing the cells of its blocks but nothing of the other cells.
//!
//! It is admissible because every real fire is one of its moves, or changes nothing here. Each of
//! the other cells may be empty or hold another kind, whichever a move needs, except that a cell
//! under an own block is never empty. All lanes are open. Own fires cost 1, and those of other
//! kinds are free.

use crate::distances::{Classes, Distances};
use crate::layout::MASK_BLOCKS;

/// `SIDE` bits a column, with column 1 and row 1 lowest.
pub type Mask = u64;

pub const MASK_LIST: usize = MASK_BLOCKS + 1;

/// Gives each mask its place in a table.
pub trait Index {
    fn len(&self) -> usize;
    fn of(&self, mask: Mask) -> usize;
}

/// Every mask up to some number of blocks on a board of `SIDE` by `SIDE`, solved.
pub struct MaskGame<const SIDE: usize> {
    pub bytes: Vec<u8>,
    /// By number of blocks.
    pub classes: Vec<Classes<MASK_LIST>>,
}

impl<const SIDE: usize> MaskGame<SIDE> {
    pub fn solve(most_blocks: usize, index: &impl Index) -> Self {
        let mut game = Self {
            bytes: vec![0; index.len()],
            classes: vec![Classes::default(); most_blocks + 1],
        };
        // In the rightmost column that a move changes, a block goes or sinks. So every move leads
        // to a smaller mask, which is solved already.
        for mask in masks(SIDE * SIDE, most_blocks) {
            let mut loose = Distances::standing_still(blocks(mask));
            let mut held = Distances::standing_still(blocks(mask) + 1);
            Moves::<SIDE>::other_fires(mask, |next, holds| {
                loose.allow(0, game.distances(index, next, holds));
            });
            Moves::<SIDE>::own_fires(mask, |next, holds| {
                held.allow(1, game.distances(index, next, holds));
            });
            game.bytes[index.of(mask)] = game.classes[blocks(mask)].byte([loose, held]);
        }
        game
    }

    fn distances(&self, index: &impl Index, mask: Mask, holds: bool) -> Distances<MASK_LIST> {
        self.classes[blocks(mask)].get(self.bytes[index.of(mask)])[usize::from(holds)]
    }
}

/// The masks of at most `most_blocks` of `cells` cells, in ascending order.
pub fn masks(cells: usize, most_blocks: usize) -> impl Iterator<Item = Mask> {
    // After a full mask, every number has too many bits until its lowest one carries.
    let next = move |&mask: &Mask| {
        Some(mask + if blocks(mask) < most_blocks { 1 } else { mask & mask.wrapping_neg() })
    };
    std::iter::successors(Some(0), next).take_while(move |mask| mask >> cells == 0)
}

fn blocks(mask: Mask) -> usize {
    mask.count_ones() as usize
}

/// The moves on a board of `SIDE` by `SIDE`.
struct Moves<const SIDE: usize>;

impl<const SIDE: usize> Moves<SIDE> {
    const COLUMN: Mask = (1 << SIDE) - 1;

    fn cell(column: usize, row: usize) -> Mask {
        1 << (SIDE * column + row)
    }

    /// The rows of `column` up to its top own block.
    fn height(mask: Mask, column: usize) -> usize {
        (Mask::BITS - (mask >> (SIDE * column) & Self::COLUMN).leading_zeros()) as usize
    }

    /// Takes a cell out of its column, own or not. The blocks over it sink.
    fn delete(mask: Mask, column: usize, row: usize) -> Mask {
        let over = (Self::COLUMN << (row + 1) & Self::COLUMN) << (SIDE * column);
        mask & !over & !Self::cell(column, row) | (mask & over) >> 1
    }

    /// Calls `visit` with the mask after each fire of another kind that changes anything, and whether
    /// it picked up an own block. It must remove something first, so it picks up none in the first
    /// cell of its lane.
    fn other_fires(mask: Mask, mut visit: impl FnMut(Mask, bool)) {
        for column in 0..SIDE {
            let top = Self::height(mask, column);
            if (1..SIDE).contains(&top) {
                visit(mask ^ Self::cell(column, top - 1), true);
            }
        }
        for lane in (0..SIDE).filter(|&row| mask & Self::cell(SIDE - 1, row) == 0) {
            let along = (1..SIDE).rev().map(|column| (column, lane));
            let down = (0..=lane).rev().map(|row| (0, row));
            let mut now = mask;
            for (column, row) in along.chain(down) {
                if now & Self::cell(column, row) != 0 {
                    visit(now ^ Self::cell(column, row), true);
                    break;
                }
                let next = Self::delete(now, column, row);
                if next != now {
                    visit(next, false);
                }
                now = next;
            }
        }
    }

    /// Calls `visit` with the mask after each own fire, and whether the block returned to the hand.
    fn own_fires(mask: Mask, mut visit: impl FnMut(Mask, bool)) {
        for column in 0..SIDE {
            if let top @ 1.. = Self::height(mask, column) {
                Self::take_run(mask, column, top, &mut visit);
            }
        }
        (0..SIDE).for_each(|row| Self::own_row_fire(mask, row, &mut visit));
    }

    fn own_row_fire(mask: Mask, row: usize, visit: &mut impl FnMut(Mask, bool)) {
        let mut now = mask;
        for column in (0..SIDE).rev() {
            if now & Self::cell(column, row) != 0 {
                if column == 0 {
                    return Self::take_run(now, 0, row + 1, visit);
                }
                now = Self::delete(now, column, row);
                continue;
            }
            if now != mask {
                visit(now | Self::cell(column, row), false);
            }
            if Self::height(now, column) > row {
                return;
            }
        }
        // It has turned, over every own block of column 1. With nothing removed yet, it acts as c1.
        if now != mask {
            let top = Self::height(now, 0);
            (top..row).for_each(|landing| visit(now | Self::cell(0, landing), false));
            Self::take_run(now, 0, top, visit);
        }
    }

    /// Removes the run of own blocks that ends the lowest `rows` rows of `column`, and lands under it.
    fn take_run(mut mask: Mask, column: usize, rows: usize, visit: &mut impl FnMut(Mask, bool)) {
        for row in (0..rows).rev() {
            if mask & Self::cell(column, row) == 0 {
                return visit(mask | Self::cell(column, row), false);
            }
            mask = Self::delete(mask, column, row);
        }
        visit(mask, true);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::mask_index::Halves;

    const SIDE: usize = 6;
    type Narrow = Moves<SIDE>;

    /// `rows` are top first, with `/` between and `o` for an own block.
    fn mask(rows: &str) -> Mask {
        let row = |(row, text): (usize, &str)| -> Mask {
            text.match_indices('o').map(|(column, _)| Narrow::cell(column, row)).sum()
        };
        rows.rsplit('/').enumerate().map(row).sum()
    }

    fn results(moves: impl FnOnce(&mut dyn FnMut(Mask, bool))) -> BTreeSet<(Mask, bool)> {
        let mut results = BTreeSet::new();
        moves(&mut |next, holds| results.extend([(next, holds)]));
        results
    }

    #[test]
    fn blocks_sink_into_a_deleted_cell() {
        assert_eq!(Narrow::delete(mask("oo/../oo"), 1, 1), mask("o./.o/oo"));
    }

    #[test]
    fn a_column_fire_takes_the_top_run_and_lands_under_it() {
        assert_eq!(
            results(|mut visit| Narrow::take_run(mask("o/o/./o"), 0, 4, &mut visit)),
            [(mask("o/o"), false)].into()
        );
        assert_eq!(
            results(|mut visit| Narrow::take_run(mask("o/o"), 0, 2, &mut visit)),
            [(0, true)].into()
        );
    }

    #[test]
    fn a_row_fire_may_cross_an_unknown_cell_unless_an_own_block_stands_over_it() {
        let along_the_floor =
            |rows| results(|mut visit| Narrow::own_row_fire(mask(rows), 0, &mut visit));
        assert_eq!(along_the_floor("o.o"), [(mask("oo"), false), (0, true)].into());
        assert_eq!(along_the_floor(".o./o.o"), [(mask(".o/oo"), false)].into());
    }

    #[test]
    fn another_kind_may_sink_a_block_or_pick_it_up() {
        let expected = [(mask(".o"), false), (0, true)];
        assert_eq!(results(|visit| Narrow::other_fires(mask(".o/.."), visit)), expected.into());
    }

    #[test]
    fn every_move_leads_to_a_smaller_mask_with_no_more_blocks() {
        let cells = || (0..SIDE * SIDE).map(|bit| 1 << bit);
        for mask in cells().flat_map(|a| cells().flat_map(move |b| cells().map(move |c| a | b | c)))
        {
            let check = |next, _| assert!(next < mask && blocks(next) <= blocks(mask), "{mask:b}");
            Narrow::own_fires(mask, check);
            Narrow::other_fires(mask, check);
        }
    }

    #[test]
    fn small_piles_need_what_a_player_would_count() {
        let index = Halves::new(3);
        let game = MaskGame::<SIDE>::solve(3, &index);
        let distances =
            |rows, holds| game.distances(&index, mask(rows), holds).padded(4).collect::<Vec<_>>();
        assert_eq!(distances("ooo", true), [1, 1, 1, 0], "one fire along the floor");
        assert_eq!(distances("o/o/o", false), [1, 1, 0, 0], "the top one is picked up for free");
        assert_eq!(distances("..o/.o./o..", true), [2, 1, 1, 0], "the turn at the wall takes two");
        assert_eq!(distances("o", false), [0; 4], "a kind keeps one block");
    }
}
