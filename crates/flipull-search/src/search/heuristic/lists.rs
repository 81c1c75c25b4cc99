//! Fetching lists of distances for a group of positions, in the form that `sharing` takes.
//!
//! A list is stored eight entries to a word. One load a position fetches those, and shifts then
//! spread the words of the group into eight entries.

use std::array;

use flipull_tables::{Place, Table};

use super::Weights;
use super::sharing::Entry;

/// The positions in a group: as many bytes as a vector of AVX2 has.
pub(super) const GROUP: usize = 32;
const WORD_ENTRIES: usize = size_of::<u64>();

/// Eight entries of every list, by whether the kind is held and by its class.
type Words = [[u64; Table::CLASSES]; 2];

/// The lists of a table, weighted.
#[derive(Debug)]
pub(super) struct Lists {
    table: &'static Table,
    weights: Weights,
    words: Vec<Box<Words>>,
}

impl Lists {
    pub(super) fn new(table: &'static Table, weights: Weights) -> Self {
        Self { table, weights, words: Vec::new() }
    }

    /// Makes the first `length` entries of each list ready.
    pub(super) fn reach(&mut self, length: usize) {
        let Weights { per_fire, per_block } = self.weights;
        for start in (self.words.len() * WORD_ENTRIES..length).step_by(WORD_ENTRIES) {
            // Most classes are not in use, and zeroed memory costs nothing until it is touched.
            let mut words = bytemuck::zeroed_box::<Words>();
            for (class, lists) in self.table.classes() {
                for (words, list) in words.iter_mut().zip(lists) {
                    let mut least = u8::MAX;
                    for (spare, fires) in list.iter().enumerate().take(start + WORD_ENTRIES) {
                        least = least.min(
                            fires.saturating_mul(per_fire).saturating_add(spare as u8 * per_block),
                        );
                        words[class] |=
                            spare.checked_sub(start).map_or(0, |nth| u64::from(least) << (8 * nth));
                    }
                }
            }
            self.words.push(words);
        }
    }

    /// Adds the first entry of the list at each of `places` to each of `sums`.
    pub(super) fn add_first_entries(&self, places: &[Place], is_held: bool, sums: &mut [u8]) {
        let (table, words) = (*self.table, &self.words[0][usize::from(is_held)]);
        for (sum, &place) in sums.iter_mut().zip(places) {
            *sum = sum.saturating_add(words[table.class(place)] as u8);
        }
    }

    /// Fills `list` with the lists at the `places` of the lanes.
    #[inline(always)]
    pub(super) fn fetch<const LANES: usize>(
        &self,
        places: &[Place; LANES],
        is_held: bool,
        list: &mut [Entry<LANES>],
    ) {
        for (words, entries) in self.words.iter().zip(list.chunks_mut(WORD_ENTRIES)) {
            spread(&load(self.table, &words[usize::from(is_held)], places), entries);
        }
    }
}

/// It is a function of its own, since vector instructions would only slow these loads.
#[inline(never)]
fn load<const LANES: usize>(
    table: &Table,
    words: &[u64; Table::CLASSES],
    places: &[Place; LANES],
) -> [u64; LANES] {
    array::from_fn(|lane| words[table.class(places[lane])])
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
