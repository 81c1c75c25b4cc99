//! Expanding many positions at once.
//!
//! Whether a lane is legal cannot be predicted, and a table lookup can miss the cache. One position
//! at a time, the processor would wait for both. So the work is split into passes, each a short
//! loop without a branch over a structure of arrays. Such loops vectorise, and their loads overlap.
//! The passes that only move or look up words gain nothing from the processor's level, and compile
//! better as functions of their own.

mod children;
mod parents;

use std::ops::{Deref, DerefMut};

use flipull_engine::bits::{Planes, Rules};

pub(crate) use self::children::{Children, Win};
pub(crate) use self::parents::Parents;
use super::cpu::VECTOR;
use super::node::Label;
use super::packing::{MOST_WORDS, Packing, Words};

/// The most positions in a batch. Its arrays should stay in the first-level cache.
pub(crate) const PARENTS: usize = 128;
/// Room for all their children, and for the junk that fills a last vector.
pub(crate) const CHILDREN: usize = PARENTS * Rules::MOST_MOVES + 4 * VECTOR;

/// An array that starts on a cache line.
#[derive(Debug, bytemuck::Zeroable)]
#[repr(align(64))]
pub(crate) struct Array<T, const LEN: usize>([T; LEN]);

impl<T: bytemuck::Zeroable, const LEN: usize> Default for Array<T, LEN> {
    fn default() -> Self {
        Self(bytemuck::Zeroable::zeroed())
    }
}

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

/// Positions as a structure of arrays: the [`Origin`]s, the occupied planes, and each stored plane.
#[derive(Debug, Default)]
pub(crate) struct Positions<const LEN: usize>(Array<[u64; LEN], { 2 + MOST_WORDS }>);

impl<const LEN: usize> Positions<LEN> {
    #[inline(always)]
    pub(crate) fn planes<P: Packing>(&self, index: usize) -> Planes {
        let [_, occupied, first, second, third] = &*self.0;
        P::planes(occupied[index], [first[index], second[index], third[index]])
    }

    #[inline(always)]
    fn origin(&self, index: usize) -> Origin {
        Origin(self.0[0][index])
    }

    #[inline(always)]
    fn set<P: Packing>(&mut self, index: usize, planes: Planes, origin: Origin) {
        let [origins, occupied, words @ ..] = &mut *self.0;
        (origins[index], occupied[index]) = (origin.0, planes.occupied);
        store::<P, LEN>(words, index, P::words(planes));
    }
}

/// Writes those of `words` that are in use, each to its array.
#[inline(always)]
fn store<P: Packing, const LEN: usize>(
    arrays: &mut [[u64; LEN]; MOST_WORDS],
    index: usize,
    words: Words,
) {
    for (array, word) in arrays.iter_mut().zip(words).take(P::WORDS) {
        array[index] = word;
    }
}

/// A label and a place in the trail, in one word so that they move with the planes. The place is a
/// parent's own, and its children keep it. A search with no trail has the parent's link there.
#[derive(Clone, Copy)]
struct Origin(u64);

impl Origin {
    #[inline(always)]
    fn new(label: Label, place: u32) -> Self {
        Self(u64::from(place) << u32::BITS | u64::from(label.0))
    }

    #[inline(always)]
    fn label(self) -> Label {
        Label(self.0 as u32)
    }

    #[inline(always)]
    fn place(self) -> u32 {
        (self.0 >> u32::BITS) as u32
    }
}
