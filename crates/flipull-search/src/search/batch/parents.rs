//! The first passes: dropping repeats, and finding the legal moves.

use flipull_engine::bits::Rules;

use super::{Array, Origin, PARENTS, Positions};
use crate::search::cost::Cost;
use crate::search::cpu::{self, VECTOR};
use crate::search::node::{self, Key, Node};
use crate::search::transposition_table::Slots;

#[derive(Debug, Default)]
pub(crate) struct Parents {
    slots: Array<u32, PARENTS>,
    /// An array for each word of the keys.
    keys: Array<[u64; PARENTS], 2>,
    links: Array<u32, PARENTS>,
    pub(super) positions: Positions<PARENTS>,
    /// A bit for each legal move.
    legal: Array<u64, PARENTS>,
    count: usize,
}

impl Parents {
    /// Takes those of `nodes` that the table has not seen, and returns their links.
    #[inline(never)]
    pub(crate) fn admit(
        &mut self,
        nodes: &[Node],
        mut table: Slots<'_>,
        cost: &impl Cost,
    ) -> &[u32] {
        for (slot, &node) in self.slots.iter_mut().zip(nodes) {
            *slot = table.index(node::split(node).0);
            cpu::prefetch(table.slot(*slot));
        }
        let [first, second] = &mut *self.keys;
        let mut count = 0;
        for (&slot, &node) in self.slots.iter().zip(nodes) {
            // Every node is written, and the next one overwrites a repeat. That spares a branch.
            let ((key, link), index) = (node::split(node), count % PARENTS);
            (first[index], second[index], self.links[index]) = (key.0[0], key.0[1], link.0);
            count += usize::from(table.visit(slot, key, cost));
        }
        self.count = count;
        &self.links[..count]
    }

    /// Unpacks the parents, of which the first has `place` in the trail, and tries each move.
    #[inline(always)]
    pub(crate) fn find_legal_moves(&mut self, place: u32, rules: &Rules) {
        let padded = self.legal().len();
        let [first, second] = &*self.keys;
        for index in 0..padded {
            let key = Key([first[index], second[index]]);
            self.positions.set(index, key.planes(), Origin::new(key.label(), place + index as u32));
        }
        rules.find_legal_moves(|index| self.positions.planes(index), &mut self.legal[..padded]);
        self.legal[self.count..padded].fill(0);
    }

    /// The legal moves of each parent, padded with none to a whole number of vectors.
    #[inline(always)]
    pub(super) fn legal(&self) -> &[u64] {
        &self.legal[..self.count.next_multiple_of(VECTOR).min(PARENTS)]
    }
}
