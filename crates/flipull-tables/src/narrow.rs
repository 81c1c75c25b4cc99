//! The database for boards of up to 6 by 6.

use crate::layout::{self, HALF_BITS, LIST_LENGTH, MASK_BLOCKS};
use crate::{INDEX_BITS, Place, Table};

static PARTS: &[u8; 16 << HALF_BITS] = generated!("parts.bin");

/// Its classes.
pub static TABLE: Table = Table {
    bytes: generated!("classes.bin"),
    distances: generated!("distances.bin"),
    list_length: LIST_LENGTH,
};

/// The bit of a plane at which column 4 starts.
const RIGHT_HALF: u32 = 3 * u8::BITS;
const HALF: u64 = (1 << HALF_BITS) - 1;

/// The first step from a pattern to its place. It reads no memory, so a loop over it vectorises.
#[inline(always)]
pub fn key(cells: u64) -> u64 {
    let (blocks, halves) = (u64::from(cells.count_ones()), squeeze(cells));
    let start = |right| layout::parts_start(blocks > MASK_BLOCKS as u64, right) as u64;
    let (left, right) = (start(false) | halves & HALF, start(true) | halves >> RIGHT_HALF);
    right << u32::BITS | blocks << INDEX_BITS | left
}

/// The place of the pattern with this key.
#[inline(always)]
pub fn place(key: u64) -> Place {
    let parts = PARTS.as_chunks().0;
    let part = |half: u64| u32::from_le_bytes(parts[half as usize % parts.len()]);
    (key as u32 >> INDEX_BITS << INDEX_BITS) + part(key) + part(key >> u32::BITS)
}

/// Squeezes each half of a plane from three bytes into 18 bits. A column uses 6 bits of its byte,
/// so the second column of a half moves down by 2, and the third by 4:
///
/// ```text
/// ..cccccc ..bbbbbb ..aaaaaa   becomes   ......cc ccccbbbb bbaaaaaa
/// ```
#[inline(always)]
fn squeeze(plane: u64) -> u64 {
    const COLUMNS_1_AND_4: u64 = 0x3F | 0x3F << RIGHT_HALF;
    let column = |nth: u32| (plane >> (8 * nth) & COLUMNS_1_AND_4) << (6 * nth);
    column(0) | column(1) | column(2)
}
