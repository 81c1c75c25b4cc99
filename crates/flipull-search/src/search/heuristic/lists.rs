//! Fetching lists of needs for a group of positions, in the form that `sharing` takes.
//!
//! A list is stored eight entries to a word. One load a position fetches those, and shifts then
//! spread the words of the group into eight entries.

use std::array;

use super::Measure;
use super::sharing::Entry;

/// The positions in a group: as many bytes as a vector of AVX2 has.
pub(super) const GROUP: usize = 32;
const WORD_ENTRIES: usize = size_of::<u64>();

/// The lists of all classes: for each eight entries, a word by the class and by whether it is held.
#[derive(Debug)]
pub(super) struct ListsByClass<const CLASSES: usize>(Vec<Box<[[u64; 2]; CLASSES]>>);

impl<const CLASSES: usize> ListsByClass<CLASSES> {
    /// The first `length` entries of the lists of `classes`, which count fires, in `measure`.
    pub(super) fn new<'a>(
        length: usize,
        measure: Measure,
        classes: impl Iterator<Item = (usize, [&'a [u8]; 2])>,
    ) -> Self {
        let (per_fire, per_block) = measure.weights();
        // Most classes are not in use, and zeroed memory costs nothing until it is touched.
        let mut parts = Vec::new();
        parts.resize_with(
            length.div_ceil(WORD_ENTRIES),
            bytemuck::zeroed_box::<[[u64; 2]; CLASSES]>,
        );
        for (class, lists) in classes {
            for (is_held, list) in lists.into_iter().enumerate() {
                let mut least = u8::MAX;
                for (spare, fires) in list.iter().enumerate().take(parts.len() * WORD_ENTRIES) {
                    least = least.min(
                        fires.saturating_mul(per_fire).saturating_add(spare as u8 * per_block),
                    );
                    parts[spare / WORD_ENTRIES][class][is_held] |=
                        u64::from(least) << (8 * (spare % WORD_ENTRIES));
                }
            }
        }
        Self(parts)
    }

    pub(super) fn length(&self) -> usize {
        self.0.len() * WORD_ENTRIES
    }

    /// Gives the first entry of a list, by the class and by whether it is held.
    #[inline(always)]
    pub(super) fn first_entry(&self) -> impl Fn(usize, bool) -> u8 {
        let part = &*self.0[0];
        move |class, is_held| part[class % CLASSES][usize::from(is_held)] as u8
    }

    /// Fills `list` with the lists of the `class` of each lane.
    #[inline(always)]
    pub(super) fn fetch<const LANES: usize>(
        &self,
        class: impl Fn(usize) -> usize + Copy,
        is_held: bool,
        list: &mut [Entry<LANES>],
    ) {
        for (part, entries) in self.0.iter().zip(list.chunks_mut(WORD_ENTRIES)) {
            spread(&load(part, class, is_held), entries);
        }
    }
}

/// It is a function of its own, since vector instructions would only slow these loads.
#[inline(never)]
fn load<const CLASSES: usize, const LANES: usize>(
    part: &[[u64; 2]; CLASSES],
    class: impl Fn(usize) -> usize,
    is_held: bool,
) -> [u64; LANES] {
    array::from_fn(|lane| part[class(lane) % CLASSES][usize::from(is_held)])
}

#[inline(always)]
fn spread<const LANES: usize>(words: &[u64; LANES], entries: &mut [Entry<LANES>]) {
    // Halves of words narrow to bytes in fewer steps.
    for (entries, shift) in entries.chunks_mut(WORD_ENTRIES / 2).zip([0, u32::BITS]) {
        let halves: [u32; LANES] = array::from_fn(|lane| (words[lane] >> shift) as u32);
        for (byte, entry) in entries.iter_mut().enumerate() {
            *entry = array::from_fn(|lane| (halves[lane] >> (8 * byte)) as u8);
        }
    }
}
