//! The later passes: firing, bounding, and queueing what is worth a look.

use std::array;
use std::ops::Range;

use flipull_engine::Step;
use flipull_engine::internals::{Path, Planes};

use super::{Column, Origin, PARENTS, Parents, Rows};
use crate::bound::{Bound, lookup};
use crate::cost::Cost;
use crate::cpu::{Cpu, VECTOR};
use crate::frontier::{Frontier, Order};
use crate::memory::{Memory, OutOfMemory};
use crate::node::{self, Key, Label, Link};

const ROWS: usize = PARENTS * Step::COUNT + 2 * VECTOR;

#[derive(Debug, Default)]
pub(crate) struct Children {
    /// The parent of each child.
    parents: Rows<ROWS>,
    /// The two words of each key.
    keys: Column<[u64; ROWS], 2>,
    /// Where each kind is in the bound's tables.
    places: Column<[lookup::Places; ROWS], 4>,
    indices: Column<[u32; 4], ROWS>,
    /// A lower bound on the fires that each needs.
    needs: Column<u8, ROWS>,
    buckets: Column<u32, ROWS>,

    links: Column<u32, ROWS>,
    count: usize,
}

impl Children {
    /// Makes every legal fire, lane by lane.
    #[inline(always)]
    pub(crate) fn fire(
        &mut self,
        parents: &Parents,
        lanes: &[(Step, Path)],
        cost: &impl Cost,
        cpu: impl Cpu,
    ) {
        self.count = 0;
        for (bit, &(step, path)) in lanes.iter().enumerate() {
            let start = self.count;
            self.count =
                cpu.select(parents.legal(), 1 << bit, &parents.rows.0, &mut self.parents.0, start);
            self.fire_rows(start..self.count, step, path, cost, cpu);
        }
    }

    #[inline(always)]
    fn fire_rows<K: Cpu>(
        &mut self,
        rows: Range<usize>,
        step: Step,
        path: Path,
        cost: &impl Cost,
        _: K,
    ) {
        let [occupied, low, high, origin] = &self.parents.0;
        let [first, second] = &mut self.keys.0;
        let [a, b, c, d] = &mut self.places.0;
        // Junk rows that fill the last vector cost less than a loop for the remainder.
        let end = rows.start + rows.len().next_multiple_of(K::WORDS);
        for row in rows.start..end.min(ROWS) {
            let flight =
                Planes { occupied: occupied[row], low: low[row], high: high[row] }.fire(&path);
            let before = Origin(origin[row]).label();
            let cost = cost.after_fire(before, step, flight.passed);
            let label = Label { cost, fires: before.fires + 1, step: step.get() };
            [first[row], second[row]] = Key::new(flight.after, label).0;
            [a[row], b[row], c[row], d[row]] = lookup::places(flight.after);
        }
    }

    /// Bounds each child. The first loop starts the loads that the second waits for.
    #[inline(never)]
    pub(crate) fn estimate(&mut self, bound: &mut Bound) {
        let (rows, places) = (0..self.count.min(ROWS), &self.places.0);
        for row in rows.clone() {
            self.indices.0[row] = array::from_fn(|kind| lookup::index(places[kind][row]));
        }
        for row in rows {
            let class = |kind: usize| lookup::class(places[kind][row], self.indices.0[row][kind]);
            self.needs.0[row] = bound.of_classes(array::from_fn(class));
        }
    }

    /// Shows `is_won` each child that has few enough blocks, as its link, and its parent's position
    /// and label. Those that it calls won are never queued.
    #[inline(always)]
    pub(crate) fn take_wins(&mut self, mut is_won: impl FnMut(Link, Planes, Label) -> bool) {
        if !self.needs.0[..self.count].contains(&0) {
            return;
        }
        for row in 0..self.count {
            let [occupied, low, high, origin] = self.parents.0.each_ref().map(|column| column[row]);
            let parent = Planes { occupied, low, high };
            if self.needs.0[row] == 0 && is_won(self.link(row), parent, Origin(origin).label()) {
                self.needs.0[row] = Order::NEVER;
            }
        }
    }

    /// Chooses the bucket of each child.
    #[inline(always)]
    pub(crate) fn sort(&mut self, order: Order, cost: &impl Cost) {
        for row in 0..self.count.min(ROWS) {
            self.buckets.0[row] = order.bucket(cost, self.key(row), self.needs.0[row]);
            self.links.0[row] = self.link(row).0;
        }
    }

    #[inline(never)]
    pub(crate) fn queue(
        &self,
        frontier: &mut Frontier,
        memory: &mut Memory,
    ) -> Result<(), OutOfMemory> {
        let node = |row| (self.buckets.0[row], node::join(self.key(row), Link(self.links.0[row])));
        frontier.extend((0..self.count.min(ROWS)).map(node), memory)
    }

    #[inline(always)]
    fn key(&self, row: usize) -> Key {
        Key([self.keys.0[0][row], self.keys.0[1][row]])
    }

    #[inline(always)]
    fn link(&self, row: usize) -> Link {
        Link::new(Origin(self.parents.0[3][row]).place(), self.key(row).label().step)
    }
}
