//! The best way for the kinds to share the spare blocks and the wildcards.
//!
//! A list of distances has the fires that a kind needs with 0, 1, 2, ... spare blocks. The list of two
//! kinds together is their min-plus convolution: for each number of blocks, the least sum over the
//! ways to split it. With wildcards a kind has a list for each subset of them, and those are split
//! likewise. It is all done for `LANES` positions side by side, so each step is one vector instruction.

use std::{array, hint};

/// One entry of a list, for each of `LANES` positions.
pub(super) type Entry<const LANES: usize> = [u8; LANES];

/// How many lists there are to combine, and how long.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) kinds: usize,
    /// Of the wildcards. A subset has a bit for each.
    pub(super) subsets: usize,
    pub(super) length: usize,
}

impl Shape {
    /// What all the kinds need together. `fetch` fills in the list of a kind with a subset.
    #[inline(always)]
    pub(super) fn least_sum<const LANES: usize>(
        self,
        scratch: &mut Vec<Entry<LANES>>,
        fetch: impl Fn(usize, usize, &mut [Entry<LANES>]),
    ) -> Entry<LANES> {
        let Self { kinds, subsets, length } = self;
        scratch.resize(scratch.len().max(3 * subsets * length), [0; LANES]);
        let (mut so_far, rest) = scratch.split_at_mut(subsets * length);
        let (next, mut both) = rest.split_at_mut(subsets * length);
        for kind in 0..kinds {
            let lists = if kind == 0 { &mut *so_far } else { &mut *next };
            for subset in 0..subsets {
                fetch(kind, subset, &mut lists[subset * length..][..length]);
            }
            if (1..kinds - 1).contains(&kind) {
                for subset in 0..subsets {
                    for spare in 0..length {
                        both[subset * length + spare] =
                            self.best_split(so_far, next, subset, spare);
                    }
                }
                std::mem::swap(&mut so_far, &mut both);
            }
        }
        self.best_split(so_far, next, subsets - 1, length - 1)
    }

    /// The least that `a` and `b` need together, with these wildcards and so many spare blocks.
    #[inline(always)]
    fn best_split<const LANES: usize>(
        self,
        a: &[Entry<LANES>],
        b: &[Entry<LANES>],
        subset: usize,
        spare: usize,
    ) -> Entry<LANES> {
        let (mut least, mut part) = ([u8::MAX; LANES], subset);
        loop {
            let (a, b) = (&a[(subset ^ part) * self.length..], &b[part * self.length..]);
            for (a, b) in a[..spare + 1].iter().zip(b[..spare + 1].iter().rev()) {
                least = array::from_fn(|lane| least[lane].min(a[lane].saturating_add(b[lane])));
                // An entry is a vector already. This keeps the loop from being vectorised again.
                hint::black_box(());
            }
            let Some(fewer) = part.checked_sub(1) else { return least };
            part = fewer & subset;
        }
    }
}
