//! The later passes: firing, estimating, and queueing what is worth a look.

use std::ops::Range;

use flipull_engine::bits::{Move, Planes, Rules};

use super::{Array, CHILDREN, Origin, Parents, Positions};
use crate::search::cost::Cost;
use crate::search::cpu::Cpu;
use crate::search::frontier::{Frontier, Priority};
use crate::search::heuristic::Heuristic;
use crate::search::memory::{Memory, OutOfMemory};
use crate::search::node::{self, Key, Label, Link};

#[derive(Debug, Default)]
pub(crate) struct Children {
    /// The parent of each child.
    before: Positions<CHILDREN>,
    after: Positions<CHILDREN>,
    /// A lower bound on the fires that each needs.
    needs: Array<u8, CHILDREN>,
    buckets: Array<u32, CHILDREN>,
    /// An array for each word of the keys.
    keys: Array<[u64; CHILDREN], 2>,
    links: Array<u32, CHILDREN>,
    count: usize,
}

impl Children {
    /// Makes every legal fire, move by move.
    #[inline(always)]
    pub(crate) fn fire(
        &mut self,
        parents: &Parents,
        rules: &Rules,
        cost: &impl Cost,
        cpu: impl Cpu,
    ) {
        self.count = 0;
        for (bit, &fired) in rules.moves().iter().enumerate() {
            let (start, from) = (self.count, &parents.positions.0);
            self.count = cpu.select(parents.legal(), 1 << bit, from, &mut self.before.0, start);
            self.make_move(start..self.count, fired, cost, cpu);
        }
    }

    #[inline(always)]
    fn make_move<K: Cpu>(&mut self, children: Range<usize>, fired: Move, cost: &impl Cost, _: K) {
        // Junk that fills the last vector costs less than a loop for the remainder.
        let end = children.start + children.len().next_multiple_of(K::WORDS);
        for index in children.start..end.min(CHILDREN) {
            let (flight, parent) =
                (self.before.planes(index).fire(&fired.path), self.before.origin(index));
            let label = cost.after_fire(parent.label(), fired.step, flight.passed);
            self.after.set(index, flight.after, Origin::new(label, parent.place()));
        }
    }

    #[inline(always)]
    pub(crate) fn estimate(&mut self, heuristic: &mut impl Heuristic) {
        heuristic.estimate_batch(&self.after, &mut self.needs[..self.count.min(CHILDREN)]);
    }

    /// Shows `is_won` each child that might be: an admissible heuristic is 0 at every win. It gets
    /// the child's link, and the parent's position and label. Those that it calls won are never
    /// queued.
    #[inline(always)]
    pub(crate) fn take_wins(&mut self, mut is_won: impl FnMut(Link, Planes, Label) -> bool) {
        if !self.needs[..self.count].contains(&0) {
            return;
        }
        for index in 0..self.count {
            let (parent, before) = (self.before.planes(index), self.before.origin(index).label());
            if self.needs[index] == 0 && is_won(self.link(index), parent, before) {
                self.needs[index] = Priority::NEVER;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn choose_buckets(&mut self, priority: Priority, cost: &impl Cost) {
        for index in 0..self.count.min(CHILDREN) {
            let (planes, label) = (self.after.planes(index), self.after.origin(index).label());
            self.buckets[index] = priority.bucket(cost, planes, label, self.needs[index]);
            [self.keys[0][index], self.keys[1][index]] = Key::new(planes, label).0;
            self.links[index] = self.link(index).0;
        }
    }

    #[inline(never)]
    pub(crate) fn queue(
        &self,
        frontier: &mut Frontier,
        memory: &mut Memory,
    ) -> Result<(), OutOfMemory> {
        let node = |index: usize| {
            let key = Key([self.keys[0][index], self.keys[1][index]]);
            (self.buckets[index], node::join(key, Link(self.links[index])))
        };
        frontier.extend((0..self.count.min(CHILDREN)).map(node), memory)
    }

    #[inline(always)]
    fn link(&self, index: usize) -> Link {
        let origin = self.after.origin(index);
        Link::new(origin.place(), origin.label().step())
    }
}
