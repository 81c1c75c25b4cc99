//! The index for 6 by 6: see `layout::halves`.

use crate::count_game;
use crate::index::{ByBlocks, Index, Mask, count_state, share, subsets};
use crate::layout::{IN_COUNT_GAME, Place, halves};

const LEFT: Mask = 0x3F_3F_3F;
const RIGHT: Mask = LEFT << 24;

pub struct Halves {
    most_blocks: u32,
    lefts: ByBlocks,
    entries: Vec<u32>,
}

impl Halves {
    pub fn new(most_blocks: u32) -> Self {
        let (lefts, mut entries) = (ByBlocks::new(LEFT), vec![0; halves::ENTRIES]);
        let numbers = |half, by_counts| halves::entries(halves::code(halves::key(half), by_counts));
        let left_entry = |left, by_counts| numbers(left, by_counts)[0];
        let right_entry = |right, by_counts| numbers(right, by_counts)[1];
        for (rank, &left) in lefts.all.iter().enumerate() {
            entries[left_entry(left, false)] = share(left, rank);
            entries[left_entry(left, true)] =
                IN_COUNT_GAME | share(left, count_state(Self::SIDE, left));
        }
        let mut states = count_game::states(Self::SIDE);
        for right in subsets(RIGHT) {
            entries[right_entry(right, false)] = share(right, states);
            entries[right_entry(right, true)] = share(right, count_state(Self::SIDE, right));
            states += lefts.within(most_blocks.checked_sub(right.count_ones())).len();
        }
        Self { most_blocks, lefts, entries }
    }
}

impl Index for Halves {
    const SIDE: usize = 6;

    #[inline(always)]
    fn place(&self, pattern: Mask) -> Place {
        halves::place(halves::code(halves::key(pattern), false), |entry| self.entries[entry])
    }

    /// In the rightmost column that a move changes, a block goes or sinks. So the right half falls, or
    /// else the left one does and gains no block.
    fn for_each_mask(&self, mut visit: impl FnMut(Mask)) {
        for right in subsets(RIGHT) {
            let room = self.most_blocks.checked_sub(right.count_ones());
            self.lefts.within(room).iter().for_each(|left| visit(right | left));
        }
    }

    fn bytes(&self) -> Vec<u8> {
        self.entries.iter().flat_map(|entry| entry.to_le_bytes()).collect()
    }
}
