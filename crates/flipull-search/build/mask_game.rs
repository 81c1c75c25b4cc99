//! The mask game: one kind alone, knowing the cells of its blocks but nothing of the other cells.
//!
//! It is admissible because every real fire is one of its moves, or changes nothing here. Each of
//! the other cells may be empty or hold another kind, whichever a move needs, except that a cell
//! under an own block is never empty. All 12 lanes are open. Own fires cost 1, and those of other
//! kinds are free.

use crate::layout::{HALF_BITS, MASK_BLOCKS};
use crate::needs::{Classes, Needs};

/// Six bits a column, with column 1 and row 1 lowest.
type Mask = u64;

const SIDE: usize = 6;
const COLUMN: Mask = (1 << SIDE) - 1;
const HALVES: usize = 1 << HALF_BITS;
pub const MASK_NEEDS: usize = MASK_BLOCKS + 1;

/// Every mask up to some number of blocks, solved.
pub struct MaskGame {
    /// The rank of each left half, when those with fewer blocks come first. So the left halves
    /// that fit beside any right half have the ranks from 0 up, with no gap.
    pub left_parts: Vec<u32>,
    /// Where the masks with each right half start.
    pub right_parts: Vec<u32>,
    pub bytes: Vec<u8>,
    /// By number of blocks.
    pub classes: Vec<Classes<MASK_NEEDS>>,
}

impl MaskGame {
    /// Solves the masks of at most `most_blocks` blocks, which is at most `MASK_BLOCKS`.
    pub fn solve(most_blocks: usize) -> Self {
        let halves_up_to =
            |most: usize| (0..HALVES).filter(move |&half| blocks(half as Mask) <= most);
        let lefts: Vec<Vec<usize>> =
            (0..=most_blocks).map(|most| halves_up_to(most).collect()).collect();
        let mut ranked = lefts[most_blocks].clone();
        ranked.sort_by_key(|&left| blocks(left as Mask));
        let mut game = Self {
            left_parts: vec![0; HALVES],
            right_parts: vec![0; HALVES],
            bytes: Vec::new(),
            classes: vec![Classes::default(); MASK_BLOCKS + 1],
        };
        (0..).zip(ranked).for_each(|(rank, left)| game.left_parts[left] = rank);

        // In the rightmost column that a move changes, a block goes or sinks. So every move leads
        // to a smaller mask, which is solved already.
        for right in halves_up_to(most_blocks) {
            let lefts = &lefts[most_blocks - blocks(right as Mask)];
            game.right_parts[right] = game.bytes.len() as u32;
            game.bytes.resize(game.bytes.len() + lefts.len(), 0);
            lefts.iter().for_each(|left| game.solve_mask((right << HALF_BITS | left) as Mask));
        }
        game
    }

    fn solve_mask(&mut self, mask: Mask) {
        let mut loose = Needs::standing_still(blocks(mask));
        let mut held = Needs::standing_still(blocks(mask) + 1);
        other_fires(mask, |next, holds| loose.allow(0, self.needs(next, holds)));
        own_fires(mask, |next, holds| held.allow(1, self.needs(next, holds)));
        let index = self.index(mask);
        self.bytes[index] = self.classes[blocks(mask)].byte([loose, held]);
    }

    fn index(&self, mask: Mask) -> usize {
        let (right, left) = ((mask >> HALF_BITS) as usize, mask as usize % HALVES);
        (self.right_parts[right] + self.left_parts[left]) as usize
    }

    fn needs(&self, mask: Mask, holds: bool) -> Needs<MASK_NEEDS> {
        self.classes[blocks(mask)].get(self.bytes[self.index(mask)])[usize::from(holds)]
    }
}

fn blocks(mask: Mask) -> usize {
    mask.count_ones() as usize
}

fn cell(column: usize, row: usize) -> Mask {
    1 << (SIDE * column + row)
}

/// The rows of `column` up to its top own block.
fn height(mask: Mask, column: usize) -> usize {
    (Mask::BITS - (mask >> (SIDE * column) & COLUMN).leading_zeros()) as usize
}

/// Takes a cell out of its column, own or not. The blocks over it sink.
fn delete(mask: Mask, column: usize, row: usize) -> Mask {
    let over = (COLUMN << (row + 1) & COLUMN) << (SIDE * column);
    mask & !over & !cell(column, row) | (mask & over) >> 1
}

/// Calls `visit` with the mask after each fire of another kind that changes anything, and whether
/// it picked up an own block. It must remove something first, so it picks up none in the first
/// cell of its lane.
fn other_fires(mask: Mask, mut visit: impl FnMut(Mask, bool)) {
    for column in 0..SIDE {
        if let top @ 1..SIDE = height(mask, column) {
            visit(mask ^ cell(column, top - 1), true);
        }
    }
    for lane in (0..SIDE).filter(|&row| mask & cell(SIDE - 1, row) == 0) {
        let along = (1..SIDE).rev().map(|column| (column, lane));
        let down = (0..=lane).rev().map(|row| (0, row));
        let mut now = mask;
        for (column, row) in along.chain(down) {
            if now & cell(column, row) != 0 {
                visit(now ^ cell(column, row), true);
                break;
            }
            let next = delete(now, column, row);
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
        if let top @ 1.. = height(mask, column) {
            take_run(mask, column, top, &mut visit);
        }
    }
    (0..SIDE).for_each(|row| own_row_fire(mask, row, &mut visit));
}

fn own_row_fire(mask: Mask, row: usize, visit: &mut impl FnMut(Mask, bool)) {
    let mut now = mask;
    for column in (0..SIDE).rev() {
        if now & cell(column, row) != 0 {
            if column == 0 {
                return take_run(now, 0, row + 1, visit);
            }
            now = delete(now, column, row);
            continue;
        }
        if now != mask {
            visit(now | cell(column, row), false);
        }
        if height(now, column) > row {
            return;
        }
    }
    // It has turned, over every own block of column 1. With nothing removed yet, it acts as c1.
    if now != mask {
        let top = height(now, 0);
        (top..row).for_each(|landing| visit(now | cell(0, landing), false));
        take_run(now, 0, top, visit);
    }
}

/// Removes the run of own blocks that ends the lowest `rows` rows of `column`, and lands under it.
fn take_run(mut mask: Mask, column: usize, rows: usize, visit: &mut impl FnMut(Mask, bool)) {
    for row in (0..rows).rev() {
        if mask & cell(column, row) == 0 {
            return visit(mask | cell(column, row), false);
        }
        mask = delete(mask, column, row);
    }
    visit(mask, true);
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// `rows` are top first, with `/` between and `o` for an own block.
    fn mask(rows: &str) -> Mask {
        let row = |(row, text): (usize, &str)| -> Mask {
            text.match_indices('o').map(|(column, _)| cell(column, row)).sum()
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
        assert_eq!(delete(mask("oo/../oo"), 1, 1), mask("o./.o/oo"));
    }

    #[test]
    fn a_column_fire_takes_the_top_run_and_lands_under_it() {
        assert_eq!(
            results(|mut visit| take_run(mask("o/o/./o"), 0, 4, &mut visit)),
            [(mask("o/o"), false)].into()
        );
        assert_eq!(
            results(|mut visit| take_run(mask("o/o"), 0, 2, &mut visit)),
            [(0, true)].into()
        );
    }

    #[test]
    fn a_row_fire_may_cross_an_unknown_cell_unless_an_own_block_stands_over_it() {
        let along_the_floor = |rows| results(|mut visit| own_row_fire(mask(rows), 0, &mut visit));
        assert_eq!(along_the_floor("o.o"), [(mask("oo"), false), (0, true)].into());
        assert_eq!(along_the_floor(".o./o.o"), [(mask(".o/oo"), false)].into());
    }

    #[test]
    fn another_kind_may_sink_a_block_or_pick_it_up() {
        let expected = [(mask(".o"), false), (0, true)];
        assert_eq!(results(|visit| other_fires(mask(".o/.."), visit)), expected.into());
    }

    #[test]
    fn every_move_leads_to_a_smaller_mask_with_no_more_blocks() {
        let cells = || (0..SIDE * SIDE).map(|bit| 1 << bit);
        for mask in cells().flat_map(|a| cells().flat_map(move |b| cells().map(move |c| a | b | c)))
        {
            let check = |next, _| assert!(next < mask && blocks(next) <= blocks(mask), "{mask:b}");
            own_fires(mask, check);
            other_fires(mask, check);
        }
    }

    #[test]
    fn small_piles_need_what_a_player_would_count() {
        let game = MaskGame::solve(3);
        let needs = |rows, holds| game.needs(mask(rows), holds).padded()[..4].to_vec();
        assert_eq!(needs("ooo", true), [1, 1, 1, 0], "one fire along the floor");
        assert_eq!(needs("o/o/o", false), [1, 1, 0, 0], "the top one is picked up for free");
        assert_eq!(needs("..o/.o./o..", true), [2, 1, 1, 0], "the turn at the wall takes two");
        assert_eq!(needs("o", false), [0; 4], "a kind keeps one block");
    }
}
