//! The database for grids of up to 7 by 7.

use crate::layout::wide::{self, LIST_LENGTH, MASK_BLOCKS, SIDE};
use crate::{INDEX_BITS, Place, Table};

/// Its classes.
pub static TABLE: Table = Table {
    bytes: generated!("wide_classes.bin"),
    distances: generated!("wide_distances.bin"),
    list_length: LIST_LENGTH,
};

/// The rank of the `nth` block of a mask, by its bit. Bit 64 stands for a block that is not there.
static RANKS: [[u32; 65]; MASK_BLOCKS] = {
    let (mut ranks, mut entry) = ([[0; 65]; MASK_BLOCKS], 0);
    while entry < MASK_BLOCKS * SIDE * SIDE {
        let (nth, cell) = (entry % MASK_BLOCKS, entry / MASK_BLOCKS);
        ranks[nth][cell / SIDE * 8 + cell % SIDE] = wide::rank(nth, cell);
        entry += 1;
    }
    ranks
};

static STARTS: [u32; MASK_BLOCKS + 1] = {
    let (mut starts, mut blocks) = ([0; MASK_BLOCKS + 1], 0);
    while blocks <= MASK_BLOCKS {
        starts[blocks] = wide::masks_start(blocks);
        blocks += 1;
    }
    starts
};

/// The place of a pattern in the count game. It reads no memory, so a loop over it vectorises.
#[inline(always)]
pub fn count_place(cells: u64) -> Place {
    // The usual count of bits, up to a count in each byte.
    let pairs = cells - (cells >> 1 & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    let mut digits = (nibbles + (nibbles >> 4)) & 0x0707_0707_0707_0707;
    // Neighbours then close up, until each count takes three bits.
    digits = (digits | digits >> 5) & 0x003F_003F_003F_003F;
    digits = (digits | digits >> 10) & 0x0000_0FFF_0000_0FFF;
    digits = (digits | digits >> 20) & 0xFF_FFFF;
    cells.count_ones() << INDEX_BITS | digits as u32
}

/// Whether the pattern with this place in the count game belongs in the mask game.
#[inline(always)]
pub fn is_mask(count_place: Place) -> bool {
    (1..=MASK_BLOCKS as u32).contains(&(count_place >> INDEX_BITS))
}

/// The place of such a pattern in the mask game.
#[inline(always)]
pub fn mask_place(mut cells: u64) -> Place {
    let blocks = cells.count_ones();
    let mut index = STARTS[MASK_BLOCKS.min(blocks as usize)];
    for ranks in &RANKS {
        index += ranks[cells.trailing_zeros() as usize];
        cells &= cells.wrapping_sub(1);
    }
    blocks << INDEX_BITS | index
}
