//! The mask game: one kind alone, knowing the cells of its blocks but nothing of the other cells.
//!
//! It is admissible because every real fire is one of its moves, or changes nothing here. Each of
//! the other cells may be empty or hold another kind, whichever a move needs, except that a cell
//! under an own block is never empty. All lanes are open. Own fires cost 1, and those of other
//! kinds are free.

use crate::count_game;
use crate::distances::{Distances, Solved};
use crate::index::{Index, Mask};
use crate::layout::{self, STATE_BITS};
use crate::tolls::{self, Swap, Tolled};

/// More than any mask has blocks, and a whole number of vectors.
pub const LENGTH: usize = 32;

/// Finding the moves is most of the work, so it solves the `tolled` game on the way.
pub fn solve<const SIDE: usize>(
    index: &impl Index,
    mut tolled: Option<&mut Tolled>,
) -> Solved<LENGTH> {
    let (first, mut game, mut moves) = (count_game::states(SIDE), Solved::new(), Vec::new());
    index.for_each_mask(|mask| {
        // Finding the moves takes branches that cannot be predicted. So all are found first, and the
        // loads of their classes can then overlap.
        moves.clear();
        Moves::<SIDE>::other_fires(mask, |next, swap| moves.push((next, swap)));
        let others = moves.len();
        Moves::<SIDE>::own_fires(mask, |next, swap| moves.push((next, swap)));

        let blocks = mask.count_ones() as usize;
        let [(loose, tolled_loose), (held, tolled_held)] =
            [(false, &moves[..others]), (true, &moves[others..])].map(|(is_own, moves)| {
                let with_hand = blocks + usize::from(is_own);
                let mut fires = Distances::standing_still(with_hand);
                let mut parts = Distances::standing_still(with_hand);
                for &(next, swap) in moves {
                    let (place, holds) = (index.place(next), usize::from(is_own != swap.is_some()));
                    let (state, blocks) =
                        (layout::state(place) - first, (place >> STATE_BITS) as usize);
                    fires.allow(is_own.into(), &game.class(state, blocks)[holds]);
                    if let Some(tolled) = &tolled {
                        parts
                            .allow(tolls::price(is_own, swap), &tolled.class(state, blocks)[holds]);
                    }
                }
                (fires, parts)
            });
        game.push(blocks, [loose, held]);
        if let Some(tolled) = &mut tolled {
            tolled.push(blocks, [tolled_loose, tolled_held]);
        }
    });
    game
}

/// The moves on a board of `SIDE` by `SIDE`.
struct Moves<const SIDE: usize>;

impl<const SIDE: usize> Moves<SIDE> {
    const COLUMN: Mask = 0xFF;
    const FLOOR: Mask = Mask::MAX / Self::COLUMN;

    /// The rows up to the top own block. A lane over those only leads to column 1.
    fn rows(mask: Mask) -> usize {
        Self::height(mask.to_le_bytes().into_iter().fold(0, |rows, column| rows | column).into(), 0)
    }

    /// The own blocks over `row`.
    fn over(mask: Mask, row: usize) -> Mask {
        mask & ((Self::COLUMN << (row + 1) & Self::COLUMN) * Self::FLOOR)
    }

    fn cell(column: usize, row: usize) -> Mask {
        1 << (8 * column + row)
    }

    /// The rows of `column` up to its top own block.
    fn height(mask: Mask, column: usize) -> usize {
        (Mask::BITS - (mask >> (8 * column) & Self::COLUMN).leading_zeros()) as usize
    }

    /// Takes a cell out of its column, own or not. The blocks over it sink.
    fn delete(mask: Mask, column: usize, row: usize) -> Mask {
        let over = (Self::COLUMN << (row + 1) & Self::COLUMN) << (8 * column);
        mask & !over & !Self::cell(column, row) | (mask & over) >> 1
    }

    /// Calls `visit` with the mask after each fire of another kind that changes anything. It must remove
    /// something first, so it picks up no own block in the first cell of its lane.
    fn other_fires(mask: Mask, mut visit: impl FnMut(Mask, Swap)) {
        for column in 0..SIDE {
            let top = Self::height(mask, column);
            if (1..SIDE).contains(&top) {
                visit(mask ^ Self::cell(column, top - 1), Some(column as u8));
            }
        }
        for lane in (0..Self::rows(mask)).filter(|&row| mask & Self::cell(SIDE - 1, row) == 0) {
            // It flies as far as the first own block of the row, and only cells under own blocks matter.
            let first =
                (mask & Self::FLOOR << lane).checked_ilog2().map_or(0, |bit| bit as usize / 8);
            let (mut now, mut over) = (mask, Self::over(mask, lane) & !0 << (8 * (first + 1)));
            while let Some(bit) = over.checked_ilog2() {
                let column = bit as usize / 8;
                (now, over) =
                    (Self::delete(now, column, lane), over & !(Self::COLUMN << (8 * column)));
                visit(now, None);
            }
            for row in (0..=lane).rev() {
                if now & Self::cell(first, row) != 0 {
                    visit(now ^ Self::cell(first, row), Some(first as u8));
                    break;
                }
                let next = Self::delete(now, first, row);
                if next != now {
                    visit(next, None);
                }
                now = next;
            }
        }
    }

    /// Calls `visit` with the mask after each own fire.
    fn own_fires(mask: Mask, mut visit: impl FnMut(Mask, Swap)) {
        for column in 0..SIDE {
            if let top @ 1.. = Self::height(mask, column) {
                Self::take_run(mask, column, top, &mut visit);
            }
        }
        (0..Self::rows(mask)).for_each(|row| Self::own_row_fire(mask, row, &mut visit));
    }

    fn own_row_fire(mask: Mask, row: usize, visit: &mut impl FnMut(Mask, Swap)) {
        // An own block over the row stands on some block, which stops the fire before it removes any.
        let Some(first) = (mask & Self::FLOOR << row).checked_ilog2().map(|bit| bit as usize / 8)
        else {
            return;
        };
        if Self::over(mask, row) >> (8 * (first + 1)) != 0 {
            return;
        }
        let mut now = mask;
        for column in (0..=first).rev() {
            if now & Self::cell(column, row) != 0 {
                if column == 0 {
                    return Self::take_run(now, 0, row + 1, visit);
                }
                now = Self::delete(now, column, row);
                continue;
            }
            visit(now | Self::cell(column, row), Some(column as u8));
            if Self::height(now, column) > row {
                return;
            }
        }
        // It has turned, over every own block of column 1.
        let top = Self::height(now, 0);
        (top..row).for_each(|landing| visit(now | Self::cell(0, landing), Some(0)));
        Self::take_run(now, 0, top, visit);
    }

    /// Removes the run of own blocks that ends the lowest `rows` rows of `column`, and lands under it.
    fn take_run(mut mask: Mask, column: usize, rows: usize, visit: &mut impl FnMut(Mask, Swap)) {
        for row in (0..rows).rev() {
            if mask & Self::cell(column, row) == 0 {
                return visit(mask | Self::cell(column, row), Some(column as u8));
            }
            mask = Self::delete(mask, column, row);
        }
        visit(mask, None);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::halves::Halves;

    const SIDE: usize = 6;
    type Narrow = Moves<SIDE>;

    /// `rows` are top first, with `/` between and `o` for an own block.
    fn mask(rows: &str) -> Mask {
        let row = |(row, text): (usize, &str)| -> Mask {
            text.match_indices('o').map(|(column, _)| Narrow::cell(column, row)).sum()
        };
        rows.rsplit('/').enumerate().map(row).sum()
    }

    fn results(moves: impl FnOnce(&mut dyn FnMut(Mask, Swap))) -> BTreeSet<(Mask, Swap)> {
        let mut results = BTreeSet::new();
        moves(&mut |next, swap| results.extend([(next, swap)]));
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
            [(mask("o/o"), Some(0))].into()
        );
        assert_eq!(
            results(|mut visit| Narrow::take_run(mask("o/o"), 0, 2, &mut visit)),
            [(0, None)].into()
        );
    }

    #[test]
    fn a_row_fire_may_cross_an_unknown_cell_unless_an_own_block_stands_over_it() {
        let along_the_floor =
            |rows| results(|mut visit| Narrow::own_row_fire(mask(rows), 0, &mut visit));
        assert_eq!(along_the_floor("o.o"), [(mask("oo"), Some(1)), (0, None)].into());
        assert_eq!(along_the_floor(".o./o.o"), [(mask(".o/oo"), Some(1))].into());
    }

    #[test]
    fn another_kind_may_sink_a_block_or_pick_it_up() {
        let expected = [(mask(".o"), None), (0, Some(1))];
        assert_eq!(results(|visit| Narrow::other_fires(mask(".o/.."), visit)), expected.into());
    }

    #[test]
    fn every_move_leads_to_an_earlier_mask_with_no_more_blocks() {
        let cells = || (0..SIDE * SIDE).map(|nth| Narrow::cell(nth / SIDE, nth % SIDE));
        let index = Halves::new(3);
        let (state, blocks) = (|mask| layout::state(index.place(mask)), Mask::count_ones);
        for mask in cells().flat_map(|a| cells().flat_map(move |b| cells().map(move |c| a | b | c)))
        {
            let check = |next, _| {
                assert!(state(next) < state(mask) && blocks(next) <= blocks(mask), "{mask:b}");
            };
            Narrow::own_fires(mask, check);
            Narrow::other_fires(mask, check);
        }
    }

    #[test]
    fn small_piles_need_what_a_player_would_count() {
        let index = Halves::new(3);
        let game = solve::<SIDE>(&index, None);
        let distances = |rows, holds: bool| {
            let state = layout::state(index.place(mask(rows))) - count_game::states(SIDE);
            game.class(state, mask(rows).count_ones() as usize)[usize::from(holds)]
                .padded(4)
                .collect::<Vec<_>>()
        };
        assert_eq!(distances("ooo", true), [1, 1, 1, 0], "one fire along the floor");
        assert_eq!(distances("o/o/o", false), [1, 1, 0, 0], "the top one is picked up for free");
        assert_eq!(distances("..o/.o./o..", true), [2, 1, 1, 0], "the turn at the wall takes two");
        assert_eq!(distances("o", false), [0; 4], "a kind keeps one block");
    }
}
