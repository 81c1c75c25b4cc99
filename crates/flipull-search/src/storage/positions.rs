//! Many positions as a structure of arrays, the form that a loop can vectorise.

use std::ops::{Deref, DerefMut};

use flipull_engine::bits::{Planes, Rules};

use super::node::Label;
use super::packing::{MOST_WORDS, Packing, Words};
use crate::cpu::VECTOR;

/// The most positions in a batch. Its arrays should stay in the cache.
pub(crate) const PARENTS: usize = 256;
/// Room for all their children, and for the junk that fills a last vector.
pub(crate) const CHILDREN: usize = PARENTS * Rules::MOST_MOVES + 4 * VECTOR;

/// An array that starts on a cache line.
#[derive(Debug, bytemuck::Zeroable)]
#[repr(align(64))]
pub(crate) struct Array<T, const LEN: usize>([T; LEN]);

impl<T, const LEN: usize> Deref for Array<T, LEN> {
    type Target = [T; LEN];

    #[inline(always)]
    fn deref(&self) -> &[T; LEN] {
        &self.0
    }
}

impl<T, const LEN: usize> DerefMut for Array<T, LEN> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T; LEN] {
        &mut self.0
    }
}

/// The arrays of the labels and tags, of the occupied planes, and of each stored plane.
#[derive(Debug, bytemuck::Zeroable)]
pub(crate) struct Positions<const LEN: usize>(pub(crate) Array<[u64; LEN], { 2 + MOST_WORDS }>);

impl<const LEN: usize> Positions<LEN> {
    #[inline(always)]
    pub(crate) fn planes<P: Packing>(&self, index: usize) -> Planes {
        let [_, occupied, first, second, third] = &*self.0;
        P::planes(occupied[index], [first[index], second[index], third[index]])
    }

    #[inline(always)]
    pub(crate) fn label(&self, index: usize) -> Label {
        Label(self.0[0][index] as u32)
    }

    #[inline(always)]
    pub(crate) fn tag(&self, index: usize) -> u32 {
        (self.0[0][index] >> u32::BITS) as u32
    }

    #[inline(always)]
    pub(crate) fn set<P: Packing>(&mut self, index: usize, planes: Planes, label: Label, tag: u32) {
        let [origins, occupied, words @ ..] = &mut *self.0;
        origins[index] = u64::from(tag) << u32::BITS | u64::from(label.0);
        occupied[index] = planes.occupied;
        store::<P, LEN>(words, index, P::words(planes));
    }
}

/// Writes those of `words` that are in use, each to its array.
#[inline(always)]
pub(crate) fn store<P: Packing, const LEN: usize>(
    arrays: &mut [[u64; LEN]; MOST_WORDS],
    index: usize,
    words: Words,
) {
    for (array, word) in arrays.iter_mut().zip(words).take(P::WORDS) {
        array[index] = word;
    }
}
