//! The first passes: dropping repeats, and finding the legal fires.

use flipull_engine::Step;
use flipull_engine::internals::{Path, Planes};

use super::{Column, Origin, PARENTS, Rows};
use crate::cost::Cost;
use crate::cpu::{self, VECTOR};
use crate::node::{self, Key, Node};
use crate::table::Slots;

#[derive(Debug, Default)]
pub(crate) struct Parents {
    slots: Column<u32, PARENTS>,
    /// The two words of each key.
    keys: Column<[u64; PARENTS], 2>,
    links: Column<u32, PARENTS>,
    pub(super) rows: Rows<PARENTS>,
    /// A bit for each lane that can be fired.
    legal: Column<u64, PARENTS>,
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
        for (slot, &node) in self.slots.0.iter_mut().zip(nodes) {
            *slot = table.index(node::split(node).0);
            cpu::prefetch(table.slot(*slot));
        }
        let [first, second] = &mut self.keys.0;
        let mut count = 0;
        for (&slot, &node) in self.slots.0.iter().zip(nodes) {
            let (key, link) = node::split(node);
            let row = count % PARENTS;
            (first[row], second[row], self.links.0[row]) = (key.0[0], key.0[1], link.0);
            count += usize::from(table.visit(slot, key, cost));
        }
        self.count = count;
        &self.links.0[..count]
    }

    /// Unpacks the parents, of which the first has `place` in the trail, and tries each lane.
    #[inline(always)]
    pub(crate) fn find_legal_fires(&mut self, place: u32, lanes: &[(Step, Path)]) {
        let padded = self.legal().len();
        let [first, second] = &self.keys.0;
        let [occupied, low, high, origin] = &mut self.rows.0;
        let legal = &mut self.legal.0;
        for row in 0..padded {
            let key = Key([first[row], second[row]]);
            let planes = key.planes();
            (occupied[row], low[row], high[row]) = (planes.occupied, planes.low, planes.high);
            origin[row] = Origin::new(key.label(), place + row as u32).0;
            legal[row] = 0;
        }
        for (bit, (_, path)) in lanes.iter().enumerate() {
            for row in 0..padded {
                let planes = Planes { occupied: occupied[row], low: low[row], high: high[row] };
                legal[row] |= u64::from(planes.can_fire(path)) << bit;
            }
        }
        legal[self.count..padded].fill(0);
    }

    /// The legal lanes of each parent, padded with none to a whole number of vectors.
    #[inline(always)]
    pub(super) fn legal(&self) -> &[u64] {
        &self.legal.0[..self.count.next_multiple_of(VECTOR).min(PARENTS)]
    }
}
