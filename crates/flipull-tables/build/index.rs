//! Numbering the states of both games. Those of the count game come first.

use std::iter;

use crate::count_game;
use crate::layout::{Place, STATE_BITS};

/// A plane, with a byte for each column.
pub type Mask = u64;

/// Gives each pattern on a board its place.
pub trait Index {
    const SIDE: usize;

    fn place(&self, pattern: Mask) -> Place;

    /// Visits the masks of the mask game in the order of their states. Every move must lead to an earlier
    /// one.
    fn for_each_mask(&self, visit: impl FnMut(Mask));

    /// The file that `layout` reads.
    fn bytes(&self) -> Vec<u8>;
}

/// The patterns within `cells`, in ascending order.
pub fn subsets(cells: Mask) -> impl Iterator<Item = Mask> {
    // With the other bits set, a carry goes to the next of the cells.
    iter::successors(Some(0), move |mask| Some((mask | !cells).checked_add(1)? & cells))
}

/// The patterns within some cells, with those of fewer blocks first. So any room fits a prefix.
pub struct ByBlocks {
    pub all: Vec<Mask>,
    /// How many have at most 0, 1, 2, ... blocks.
    ends: Vec<usize>,
}

impl ByBlocks {
    pub fn new(cells: Mask) -> Self {
        let mut all: Vec<Mask> = subsets(cells).collect();
        all.sort_by_key(|mask| mask.count_ones());
        let ends =
            (0..Mask::BITS).map(|most| all.partition_point(|mask| mask.count_ones() <= most));
        Self { ends: ends.collect(), all }
    }

    pub fn within(&self, room: Option<u32>) -> &[Mask] {
        &self.all[..room.map_or(0, |room| self.ends[room as usize])]
    }
}

/// What a piece adds to a place: its blocks, and this much to the `state`.
pub fn share(piece: Mask, state: usize) -> Place {
    assert!(state < 1 << STATE_BITS, "a place has room for the state");
    piece.count_ones() << STATE_BITS | state as Place
}

/// What a piece adds to the state in the count game.
pub fn count_state(side: usize, piece: Mask) -> usize {
    count_game::number(side, piece.to_le_bytes().map(|column| column.count_ones() as usize))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bands::Bands;
    use crate::halves::Halves;
    use crate::layout::IN_COUNT_GAME;

    #[test]
    fn every_mask_has_the_next_state_and_any_other_pattern_its_counts() {
        fn check<I: Index>(index: I) {
            let mut next = count_game::states(I::SIDE);
            index.for_each_mask(|mask| {
                assert_eq!(index.place(mask), share(mask, next), "{mask:x}");
                next += 1;
            });
            let (tall, counts) = (0x31_00_2F, 5 + 3 * (I::SIDE + 1).pow(2));
            assert_eq!(index.place(tall), IN_COUNT_GAME | share(tall, counts));
        }
        check(Halves::new(4));
        check(Bands::new([21, 21, 6, 5, 4, 3]));
    }
}
