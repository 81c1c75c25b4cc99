//! Reading the generated tables. They are part of the program, so nothing is built at start-up and
//! only the pages that a search touches are ever loaded.

use flipull_engine::internals::Planes;

use super::layout::{self, HALF_BITS, MASK_BLOCKS, NEEDS};

macro_rules! generated {
    ($file:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $file))
    };
}

static PARTS: &[u8; 16 << HALF_BITS] = generated!("parts.bin");
static CLASSES: &[u8] = generated!("classes.bin");
static NEEDS_BY_CLASS: &[u8] = generated!("needs.bin");

/// The bit of a plane at which column 4 starts.
const RIGHT_HALF: u32 = Planes::PACKED_BITS / 2;
const HALF: u64 = (1 << HALF_BITS) - 1;

/// For each kind, the two places in `parts.bin` that its cells name: the left half's in the low
/// word and the right half's in the high one.
#[inline(always)]
pub(crate) fn part_places(planes: Planes) -> [u64; 4] {
    let Planes { occupied, low, high } = planes;
    let dense = Planes { occupied: close_up(occupied), low: close_up(low), high: close_up(high) };
    let starts = |count_game| {
        (layout::parts_start(count_game, true) as u64) << 32
            | layout::parts_start(count_game, false) as u64
    };
    let place = |cells: u64| {
        let blocks = u64::from(cells.count_ones());
        let halves = cells & HALF | (cells >> RIGHT_HALF) << 32;
        halves | starts(blocks > MASK_BLOCKS as u64) | blocks << 56
    };
    let [a, b, c, d] = dense.by_kind();
    [place(a), place(b), place(c), place(d)]
}

/// Closes the two spare bits between the columns of each half.
#[inline(always)]
fn close_up(plane: u64) -> u64 {
    const COLUMNS_1_AND_4: u64 = 0x3F | 0x3F << RIGHT_HALF;
    plane & COLUMNS_1_AND_4 | plane >> 2 & COLUMNS_1_AND_4 << 6 | plane >> 4 & COLUMNS_1_AND_4 << 12
}

/// The index in `classes.bin` for one of [`part_places`].
#[inline(always)]
pub(crate) fn index(places: u64) -> u32 {
    let parts = PARTS.as_chunks().0;
    let part = |place: u64| u32::from_le_bytes(parts[place as usize % parts.len()]);
    part(places) + part(places >> 32)
}

#[inline(always)]
pub(crate) fn class_byte(index: u32) -> &'static u8 {
    &CLASSES[index as usize]
}

#[inline(always)]
pub(crate) fn class(places: u64, index: u32) -> usize {
    layout::class((places >> 56) as usize, *class_byte(index))
}

/// Every class, with what it needs when it is not held and when it is.
pub(super) fn classes() -> impl Iterator<Item = (usize, &'static [[u8; NEEDS]])> {
    NEEDS_BY_CLASS.as_chunks::<{ 2 + 2 * NEEDS }>().0.iter().map(|[low, high, needs @ ..]| {
        (usize::from(u16::from_le_bytes([*low, *high])), needs.as_chunks().0)
    })
}
