//! Reading the pattern database.

use flipull_engine::bits::Planes;
use flipull_tables::narrow::{self, TABLE};

use crate::search::cpu;

pub(crate) type Places = u64;

/// The cells of each kind, the hand's first, and then those of the wildcards.
#[inline(always)]
pub(crate) fn patterns(planes: Planes) -> ([u64; 4], u64) {
    (std::array::from_fn(|kind| planes.cells_of(kind)), planes.wildcards)
}

pub(crate) use narrow::key as places;

/// The class of one pattern.
pub(crate) fn class_of(pattern: u64) -> usize {
    TABLE.class(narrow::place(places(pattern)))
}

/// A pattern's place. It also starts to load the class there.
#[inline(always)]
pub(crate) fn index(places: Places) -> u32 {
    let place = narrow::place(places);
    cpu::prefetch(TABLE.address(place));
    place
}

#[inline(always)]
pub(crate) fn class(_: Places, index: u32) -> usize {
    TABLE.class(index)
}

pub(crate) fn classes() -> impl Iterator<Item = (usize, [&'static [u8]; 2])> {
    TABLE.classes()
}
