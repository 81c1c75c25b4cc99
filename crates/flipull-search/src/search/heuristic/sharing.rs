//! The best way for four kinds to share the spare blocks.
//!
//! Trying every way takes a while, but the answer depends only on the four shapes, and a search
//! meets few combinations of them. So a small cache with exact keys has nearly every answer.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::layout::NEEDS;

/// For each number of spare blocks that a kind gets, the fires it needs beyond its least.
type Extra = [u8; NEEDS];

/// Names an `Extra`.
pub(super) type Shape = u16;

const CACHE_SLOTS: usize = 1 << 12;
const SHAPE_BITS: u32 = 14;

#[derive(Debug)]
pub(super) struct Sharing {
    /// The number of spare blocks, plus 1.
    window: usize,
    extras: Vec<Extra>,
    shapes: FxHashMap<Extra, Shape>,
    /// Four shapes in the high bits and their answer in the low byte.
    cache: Box<[u64; CACHE_SLOTS]>,
}

impl Sharing {
    pub(super) fn new(window: usize) -> Self {
        let cache = Box::new([0; CACHE_SLOTS]);
        let mut sharing = Self { window, extras: Vec::new(), shapes: FxHashMap::default(), cache };
        // Shape 0 needs no extra fires, which makes an empty slot of the cache a true entry.
        sharing.shape(&[0; NEEDS]);
        sharing
    }

    /// The shape of what a kind needs for each number of spare blocks in the window.
    pub(super) fn shape(&mut self, needs: &[u8]) -> Shape {
        let mut extra = [0; NEEDS];
        let least = needs[self.window - 1];
        extra.iter_mut().zip(needs).for_each(|(extra, fires)| *extra = fires - least);
        *self.shapes.entry(extra).or_insert_with(|| {
            self.extras.push(extra);
            (self.extras.len() - 1) as Shape
        })
    }

    /// The fewest fires that the four kinds need beyond their least.
    #[inline(always)]
    pub(super) fn extra_fires(&mut self, shapes: [Shape; 4]) -> u8 {
        let key = shapes.iter().fold(0, |key, &shape| key << SHAPE_BITS | u64::from(shape));
        let slot = FxBuildHasher.hash_one(key) as usize % CACHE_SLOTS;
        if self.cache[slot] >> u8::BITS != key {
            self.cache[slot] = key << u8::BITS | u64::from(self.try_every_way(shapes));
        }
        self.cache[slot] as u8
    }

    #[cold]
    fn try_every_way(&self, shapes: [Shape; 4]) -> u8 {
        let [a, b, c, d] = shapes.map(|shape| &self.extras[usize::from(shape)]);
        let together = |a: &Extra, b: &Extra, spare: usize| {
            // Once a kind needs nothing extra, more blocks are of no use to it.
            let useful = a[..spare].iter().take_while(|&&fires| fires > 0).count();
            (0..useful + 1).fold(u8::MAX, |least, share| least.min(a[share] + b[spare - share]))
        };
        let spare = self.window - 1;
        (0..self.window).fold(u8::MAX, |least, share| {
            least.min(together(a, b, share) + together(c, d, spare - share))
        })
    }
}
