//! Reading the pattern database. It is part of the program, so nothing is built at start-up and
//! only the pages that a search touches are ever loaded.

use flipull_engine::bits::Planes;

use super::layout::{self, HALF_BITS, MASK_BLOCKS, NEEDS};
use crate::search::cpu;

macro_rules! generated {
    ($file:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $file))
    };
}
pub(super) use generated;

static PARTS: &[u8; 16 << HALF_BITS] = generated!("parts.bin");
static CLASSES: &[u8] = generated!("classes.bin");
static NEEDS_BY_CLASS: &[u8] = generated!("needs.bin");

/// The bit of a plane at which column 4 starts.
const RIGHT_HALF: u32 = 3 * u8::BITS;
const BLOCKS_SHIFT: u32 = 56;
const HALF: u64 = (1 << HALF_BITS) - 1;

/// Where one kind is in the tables: the place of its left half in `parts.bin` in the low word, that
/// of its right half in the high word, and its number of blocks in the top byte.
pub(crate) type Places = u64;

/// The cells of each kind, the hand's first, and then those of the wildcards, each squeezed.
#[inline(always)]
pub(crate) fn patterns(planes: Planes) -> ([u64; 4], u64) {
    let Planes { occupied, kinds: [low, high, ..], wildcards } = planes;
    let (low, high, wildcards) = (squeeze(low), squeeze(high), squeeze(wildcards));
    (
        [squeeze(occupied) & !(low | high | wildcards), low & !high, high & !low, low & high],
        wildcards,
    )
}

/// Where a pattern is. It vectorises, as the loads below would not.
#[inline(always)]
pub(crate) fn places(pattern: u64) -> Places {
    let blocks = u64::from(pattern.count_ones());
    let start = |right| layout::parts_start(blocks > MASK_BLOCKS as u64, right) as u64;
    let (left, right) = (start(false) | pattern & HALF, start(true) | pattern >> RIGHT_HALF);
    blocks << BLOCKS_SHIFT | right << 32 | left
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

/// The class of one pattern.
#[inline]
pub(crate) fn class_of(pattern: u64) -> usize {
    let places = places(pattern);
    class(places, index(places))
}

/// A kind's index in `classes.bin`. It also starts to load the byte there.
#[inline(always)]
pub(crate) fn index(places: Places) -> u32 {
    let parts = PARTS.as_chunks().0;
    let part = |place: u64| u32::from_le_bytes(parts[place as usize % parts.len()]);
    let index = part(places) + part(places >> 32);
    cpu::prefetch(CLASSES.as_ptr().wrapping_add(index as usize));
    index
}

/// The class of the kind with these places and that index.
#[inline(always)]
pub(crate) fn class(places: Places, index: u32) -> usize {
    layout::class((places >> BLOCKS_SHIFT) as usize, CLASSES[index as usize])
}

/// Every class, with what it needs when it is not held and when it is.
pub(crate) fn classes() -> impl Iterator<Item = (usize, [&'static [u8]; 2])> {
    records(NEEDS_BY_CLASS, NEEDS)
}

/// The classes of a file of needs, whose lists have this length.
pub(super) fn records(file: &[u8], length: usize) -> impl Iterator<Item = (usize, [&[u8]; 2])> {
    file.chunks_exact(2 + 2 * length).map(move |record| {
        let (loose, held) = record[2..].split_at(length);
        (usize::from(u16::from_le_bytes([record[0], record[1]])), [loose, held])
    })
}
