//! The first passes: dropping repeats, and finding the legal moves.

use flipull_engine::bits::Rules;

use super::{Array, Origin, PARENTS, Positions, store};
use crate::search::cpu::{self, VECTOR};
use crate::search::node::{Key, Label};
use crate::search::packing::{MOST_WORDS, Packing};
use crate::search::transposition_table::Slots;

#[derive(Debug, Default)]
pub(crate) struct Parents {
    slots: Array<u32, PARENTS>,
    /// An array for each word of the keys.
    keys: Array<[u64; PARENTS], MOST_WORDS>,
    links: Array<u32, PARENTS>,
    pub(super) positions: Positions<PARENTS>,
    /// A bit for each legal move.
    legal: Array<u64, PARENTS>,
    count: usize,
}

impl Parents {
    /// Takes those of `nodes` that the table has not seen with a label that `dominates` theirs, and
    /// returns their links.
    #[inline(never)]
    pub(crate) fn admit<P: Packing>(
        &mut self,
        nodes: &[P::Node],
        mut table: Slots<'_, P>,
        dominates: impl Fn(Label, Label) -> bool,
    ) -> &[u32] {
        for (slot, node) in self.slots.iter_mut().zip(nodes) {
            *slot = table.index(Key::split(node).0);
            cpu::prefetch(table.slot(*slot));
        }
        let mut count = 0;
        for (&slot, node) in self.slots.iter().zip(nodes) {
            // Every node is written, and the next one overwrites a repeat. That spares a branch.
            let ((key, link), index) = (Key::split(node), count % PARENTS);
            store::<P, PARENTS>(&mut self.keys, index, key.0);
            self.links[index] = link.0;
            count += usize::from(table.visit(slot, key, &dominates));
        }
        self.count = count;
        &self.links[..count]
    }

    /// Takes all of `keys`, which have no repeats and no links.
    pub(crate) fn take<P: Packing>(&mut self, keys: impl ExactSizeIterator<Item = Key<P>>) {
        self.count = keys.len();
        for (index, key) in keys.enumerate() {
            store::<P, PARENTS>(&mut self.keys, index, key.0);
        }
    }

    /// Unpacks the parents, and tries each move. `place` has each one's index and link.
    #[inline(always)]
    pub(crate) fn find_legal_moves<P: Packing>(
        &mut self,
        place: impl Fn(u32, u32) -> u32,
        rules: &Rules,
    ) {
        let padded = self.legal().len();
        for index in 0..padded {
            let key = Key::<P>::from_fn(|word| self.keys[word][index]);
            self.positions.set::<P>(
                index,
                key.planes(),
                Origin::new(key.label(), place(index as u32, self.links[index])),
            );
        }
        rules
            .find_legal_moves(|index| self.positions.planes::<P>(index), &mut self.legal[..padded]);
        self.legal[self.count..padded].fill(0);
    }

    /// Takes the move with this bit from each parent that has no block in `cells`.
    #[inline(always)]
    pub(crate) fn drop_move_unless<P: Packing>(&mut self, bit: usize, cells: u64) {
        for index in 0..self.legal().len() {
            self.legal[index] &= if self.positions.planes::<P>(index).occupied & cells == 0 {
                !(1 << bit)
            } else {
                !0
            };
        }
    }

    /// For a search with no trail, where a link has a bit for each move that is worth trying.
    #[inline(always)]
    pub(crate) fn keep_moves_in_links(&mut self) {
        for (legal, &link) in self.legal.iter_mut().zip(&self.links[..self.count]) {
            *legal &= u64::from(link);
        }
    }

    /// The legal moves of each parent, padded with none to a whole number of vectors.
    #[inline(always)]
    pub(super) fn legal(&self) -> &[u64] {
        &self.legal[..self.count.next_multiple_of(VECTOR).min(PARENTS)]
    }
}
