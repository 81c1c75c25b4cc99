//! Fetching lists of distances for many positions, in the form that `sharing` takes.
//!
//! A list is stored eight entries to a word. One load a position fetches those, and shifts then spread
//! the words of all positions into eight rows.

use std::sync::{Arc, OnceLock};

use flipull_tables::{Place, Table};

use super::database::Database;
use super::pairs::{self, Pairs};

const WORD_ENTRIES: usize = size_of::<u64>();
const HALF_ENTRIES: usize = size_of::<u32>();

/// Eight entries of every list, by whether the kind is held and by its class.
type Words = [[u64; Table::CLASSES]; 2];

/// What a win counts for each of its fires, and for each spare block that it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Weights {
    pub(crate) per_fire: u8,
    pub(crate) per_block: u8,
}

impl Weights {
    pub(crate) const FIRES: Self = Self { per_fire: 1, per_block: 0 };
}

/// The lists of a database, weighted. Clones share them.
#[derive(Clone, Debug)]
pub(super) struct Lists {
    pub(super) database: &'static Database,
    pub(super) weights: Weights,
    #[expect(
        clippy::redundant_allocation,
        reason = "a move into the `Arc` would touch every page"
    )]
    words: Vec<Arc<Box<Words>>>,
    /// By the length of the lists, less one.
    pairs: Arc<[OnceLock<Box<Pairs>>; pairs::LENGTH]>,
}

impl Lists {
    pub(super) fn new(database: &'static Database, weights: Weights) -> Self {
        Self { database, weights, words: Vec::new(), pairs: Arc::default() }
    }

    pub(super) fn are_of(&self, database: &Database, weights: Weights) -> bool {
        std::ptr::eq(self.database, database) && self.weights == weights
    }

    /// Makes the first `length` entries of each list ready.
    pub(super) fn reach(&mut self, length: usize) {
        let Weights { per_fire, per_block } = self.weights;
        for start in (self.words.len() * WORD_ENTRIES..length).step_by(WORD_ENTRIES) {
            // Most classes are not in use, and zeroed memory costs nothing until it is touched.
            let mut words = bytemuck::zeroed_box::<Words>();
            for (class, lists) in self.database.table.classes() {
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
            self.words.push(Arc::new(words));
        }
    }

    /// Sets each of `sums` to the sum of the first entries of four lists, of which the first is held.
    #[inline(never)]
    pub(super) fn sum_first_entries(&self, places: [&[Place]; 4], sums: &mut [u8]) {
        let (table, words) = (*self.database.table, &**self.words[0]);
        let places = places.map(|places| &places[..sums.len()]);
        for (index, sum) in sums.iter_mut().enumerate() {
            let entry = |kind: usize| {
                u32::from(words[usize::from(kind == 0)][table.class(places[kind][index])] as u8)
            };
            *sum = (entry(0) + entry(1) + entry(2) + entry(3)).min(u8::MAX.into()) as u8;
        }
    }

    /// The same for the best way to share the spare blocks, if the lists are of a short `length`.
    pub(super) fn sum_by_pairs<const KINDS: usize>(
        &self,
        places: [&[Place]; KINDS],
        length: usize,
        sums: &mut [u8],
    ) {
        let list = |class: usize, is_held| self.words[0][usize::from(is_held)][class].to_le_bytes();
        let table = *self.database.table;
        let pairs = self.pairs[length - 1].get_or_init(|| Pairs::new(table, length, list));
        pairs.least_sums(table, places, sums);
    }

    /// Fills `list` with a row for each entry of the lists at `places`, padded with junk to `width`.
    /// `halves` gets the low halves of their words, and then the high ones.
    #[inline(always)]
    pub(super) fn fetch(
        &self,
        places: &[Place],
        is_held: bool,
        width: usize,
        halves: &mut Vec<u32>,
        list: &mut [u8],
    ) {
        halves.resize(halves.len().max(2 * width), 0);
        for (words, rows) in self.words.iter().zip(list.chunks_mut(WORD_ENTRIES * width)) {
            let (low, high) = halves.split_at_mut(width);
            load(self.database.table, &words[usize::from(is_held)], places, low, high);
            // Halves of words narrow to bytes in fewer steps.
            for (nth, row) in rows.chunks_mut(width).enumerate() {
                let halves = &halves[nth / HALF_ENTRIES * width..];
                for (entry, half) in row.iter_mut().zip(halves) {
                    *entry = (half >> (8 * (nth % HALF_ENTRIES))) as u8;
                }
            }
        }
    }
}

/// It is a function of its own, since vector instructions would only slow these loads.
#[inline(never)]
fn load(
    table: &Table,
    words: &[u64; Table::CLASSES],
    places: &[Place],
    low: &mut [u32],
    high: &mut [u32],
) {
    for ((low, high), &place) in low.iter_mut().zip(high).zip(places) {
        let word = words[table.class(place)];
        (*low, *high) = (word as u32, (word >> u32::BITS) as u32);
    }
}
