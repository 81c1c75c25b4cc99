//! Where each mask stands in its table.

use crate::layout::{HALF_BITS, wide};
use crate::mask_game::{Index, Mask};

const HALVES: usize = 1 << HALF_BITS;

/// For 6 by 6: the sum of a part for each half, so that the search needs only two loads.
pub struct Halves {
    /// The rank of each left half, when those with fewer blocks come first. So the left halves
    /// that fit beside any right half have the ranks from 0 up, with no gap.
    pub left_parts: Vec<u32>,
    /// Where the masks with each right half start.
    pub right_parts: Vec<u32>,
    len: usize,
}

impl Halves {
    pub fn new(most_blocks: usize) -> Self {
        let blocks = |half: &usize| half.count_ones() as usize;
        let halves: Vec<usize> = (0..HALVES).filter(|half| blocks(half) <= most_blocks).collect();
        let mut ranked = halves.clone();
        ranked.sort_by_key(blocks);
        let mut index = Self { left_parts: vec![0; HALVES], right_parts: vec![0; HALVES], len: 0 };
        (0..).zip(&ranked).for_each(|(rank, &left)| index.left_parts[left] = rank);
        for right in halves {
            index.right_parts[right] = index.len as u32;
            index.len +=
                ranked.partition_point(|left| blocks(left) + blocks(&right) <= most_blocks);
        }
        index
    }
}

impl Index for Halves {
    fn len(&self) -> usize {
        self.len
    }

    fn of(&self, mask: Mask) -> usize {
        let (right, left) = ((mask >> HALF_BITS) as usize, mask as usize % HALVES);
        (self.right_parts[right] + self.left_parts[left]) as usize
    }
}

/// For 7 by 7, whose halves would be too big: the sum of a rank for each block.
pub struct Ranks {
    by_cell: [[u32; wide::SIDE * wide::SIDE]; wide::MASK_BLOCKS],
    starts: [u32; wide::MASK_BLOCKS + 2],
}

impl Ranks {
    pub fn new() -> Self {
        Self {
            by_cell: std::array::from_fn(|nth| std::array::from_fn(|cell| wide::rank(nth, cell))),
            starts: std::array::from_fn(|blocks| wide::masks_start(blocks) - wide::masks_start(0)),
        }
    }
}

impl Index for Ranks {
    fn len(&self) -> usize {
        self.starts[wide::MASK_BLOCKS + 1] as usize
    }

    fn of(&self, mut mask: Mask) -> usize {
        let blocks = mask.count_ones() as usize;
        let mut index = self.starts[blocks];
        for ranks in &self.by_cell[..blocks] {
            index += ranks[mask.trailing_zeros() as usize];
            mask &= mask - 1;
        }
        index as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mask_game::masks;

    #[test]
    fn every_mask_has_a_place_of_its_own_with_no_gap() {
        fn assert_dense(index: &impl Index, cells: usize, most_blocks: usize) {
            let mut places: Vec<usize> =
                masks(cells, most_blocks).map(|mask| index.of(mask)).collect();
            places.sort_unstable();
            assert!(places.into_iter().eq(0..index.len()));
        }
        assert_dense(&Halves::new(4), 36, 4);
        assert_dense(&Ranks::new(), 49, wide::MASK_BLOCKS);
    }
}
