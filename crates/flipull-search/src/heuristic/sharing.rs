//! The best way for the kinds to share the spare blocks and the wildcards.
//!
//! A list of distances has the fires that a kind needs with 0, 1, 2, ... spare blocks. The list of two
//! kinds together is their min-plus convolution: for each number of blocks, the least sum over the
//! ways to split it. With wildcards a kind has a list for each subset of them, and those are split
//! likewise. Each entry of a list is a row with a byte for each position, so each step is a vector loop.

/// How many lists there are to combine, and how big.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) kinds: usize,
    /// Of the wildcards. A subset has a bit for each.
    pub(super) subsets: usize,
    /// The entries of a list.
    pub(super) length: usize,
    /// The positions.
    pub(super) width: usize,
}

impl Shape {
    /// Sets `least` to what all the kinds need together. `fetch` fills in the list of a kind with a subset.
    #[inline(always)]
    pub(super) fn least_sum(
        self,
        scratch: &mut Vec<u8>,
        least: &mut [u8],
        mut fetch: impl FnMut(usize, usize, &mut [u8]),
    ) {
        let Self { kinds, subsets, length, width } = self;
        let list = length * width;
        scratch.resize(scratch.len().max(3 * subsets * list), 0);
        let (mut so_far, rest) = scratch.split_at_mut(subsets * list);
        let (next, mut both) = rest.split_at_mut(subsets * list);
        for kind in 0..kinds {
            let lists = if kind == 0 { &mut *so_far } else { &mut *next };
            for subset in 0..subsets {
                fetch(kind, subset, &mut lists[subset * list..][..list]);
            }
            if (1..kinds - 1).contains(&kind) {
                for subset in 0..subsets {
                    for spare in 0..length {
                        let entry = &mut both[subset * list + spare * width..][..width];
                        self.best_split(so_far, next, subset, spare, entry);
                    }
                }
                std::mem::swap(&mut so_far, &mut both);
            }
        }
        self.best_split(so_far, next, subsets - 1, length - 1, &mut least[..width]);
    }

    /// Sets `least` to what `a` and `b` need together, with these wildcards and so many spare blocks.
    #[inline(always)]
    fn best_split(self, a: &[u8], b: &[u8], subset: usize, spare: usize, least: &mut [u8]) {
        let entry = |subset: usize, spare: usize| (subset * self.length + spare) * self.width;
        least.fill(u8::MAX);
        for part in (0..subset + 1).filter(|part| part & !subset == 0) {
            for share in 0..spare + 1 {
                let sums =
                    a[entry(subset ^ part, spare - share)..].iter().zip(&b[entry(part, share)..]);
                for (least, (a, b)) in least.iter_mut().zip(sums) {
                    *least = a.saturating_add(*b).min(*least);
                }
            }
        }
    }
}
