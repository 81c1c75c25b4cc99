//! Expanding many positions at once.
//!
//! Whether a lane is legal cannot be predicted, and a table lookup can miss the cache. One position
//! at a time, the processor would wait for both. So the work is split into passes, each a short
//! loop without a branch over arrays with one field each. Such loops vectorise, and their loads
//! overlap.

use flipull_engine::Step;
use flipull_engine::internals::{Path, Planes};

use crate::bound::{Bound, lookup};
use crate::cost::Cost;
use crate::cpu::{Cpu, VECTOR};
use crate::node::{self, Key, Label, Link, Node};
use crate::table::Slots;

/// The most positions in a batch. Its arrays should stay in the first-level cache.
pub(crate) const PARENTS: usize = 128;
const CHILDREN: usize = PARENTS * Step::COUNT + VECTOR;

/// Arrays that start on a cache line.
#[derive(Debug)]
#[repr(align(64))]
struct Columns<T, const ROWS: usize, const COUNT: usize>([[T; ROWS]; COUNT]);

impl<T: Copy + Default, const ROWS: usize, const COUNT: usize> Default for Columns<T, ROWS, COUNT> {
    fn default() -> Self {
        Self([[T::default(); ROWS]; COUNT])
    }
}

#[derive(Debug, Default)]
pub(crate) struct Batch {
    /// The two words of each parent's key.
    parent_keys: Columns<u64, PARENTS, 2>,
    parent_links: Columns<u32, PARENTS, 1>,
    /// The three planes, then the label and the place in the trail.
    parents: Columns<u64, PARENTS, 4>,
    /// A bit for each lane that can be fired.
    legal: Columns<u64, PARENTS, 1>,
    parent_count: usize,
    /// The parent of each child, as in `parents`.
    chosen: Columns<u64, CHILDREN, 4>,
    child_keys: Columns<u64, CHILDREN, 2>,
    places: Columns<u64, CHILDREN, 4>,
    indices: Columns<u32, CHILDREN, 4>,
    needs: Columns<u8, CHILDREN, 1>,
    child_count: usize,
}

/// A fire that a batch made.
pub(crate) struct Child {
    pub(crate) key: Key,
    pub(crate) link: Link,
    /// A lower bound on the fires that it needs.
    pub(crate) needs: u8,
}

impl Batch {
    /// Takes as parents those of `nodes` that the table has not seen, and returns their links.
    #[inline(always)]
    pub(crate) fn admit(
        &mut self,
        nodes: &[Node],
        mut slots: Slots<'_>,
        cost: &impl Cost,
        cpu: impl Cpu,
    ) -> &[u32] {
        for &node in nodes {
            cpu.prefetch(slots.slot_of(node::split(node).0));
        }
        let ([first, second], [links]) = (&mut self.parent_keys.0, &mut self.parent_links.0);
        let mut count = 0;
        for &node in nodes {
            let (key, link) = node::split(node);
            let slot = slots.slot_of(key);
            let old = Key(*slot);
            let ([a, b], [c, d]) = (old.position(), key.position());
            let is_repeat = ((a ^ c) | (b ^ d) == 0) & cost.dominates(old.label(), key.label());
            let pick =
                |word: usize| std::hint::select_unpredictable(is_repeat, old.0[word], key.0[word]);
            *slot = [pick(0), pick(1)];
            let row = count % PARENTS;
            (first[row], second[row], links[row]) = (key.0[0], key.0[1], link.0);
            count += usize::from(!is_repeat);
        }
        self.parent_count = count;
        &links[..count]
    }

    /// Makes every legal fire of every parent. The first parent has `place` in the trail.
    #[inline(always)]
    pub(crate) fn expand(
        &mut self,
        place: u32,
        lanes: &[(Step, Path)],
        cost: &impl Cost,
        cpu: impl Cpu,
    ) {
        let count = self.parent_count.min(PARENTS);
        let padded = count.next_multiple_of(VECTOR).min(PARENTS);
        let [first, second] = &self.parent_keys.0;
        let [occupied, low, high, origin] = &mut self.parents.0;
        let [legal] = &mut self.legal.0;
        for row in 0..padded {
            let key = Key([first[row], second[row]]);
            let planes = key.planes();
            (occupied[row], low[row], high[row]) = (planes.occupied, planes.low, planes.high);
            origin[row] = pack_origin(key.label(), place + row as u32);
            legal[row] = 0;
        }
        for (bit, (_, path)) in lanes.iter().enumerate() {
            for row in 0..padded {
                let planes = Planes { occupied: occupied[row], low: low[row], high: high[row] };
                legal[row] |= u64::from(planes.can_fire(path)) << bit;
            }
        }
        legal[count..padded].fill(0);

        let mut at = 0;
        for (bit, &(step, ref path)) in lanes.iter().enumerate() {
            let end = cpu.select(
                &self.legal.0[0][..padded],
                1 << bit,
                &self.parents.0,
                &mut self.chosen.0,
                at,
            );
            for start in (at..end).step_by(VECTOR) {
                self.fire(start, step, path, cost);
            }
            at = end;
        }
        self.child_count = at;
    }

    #[inline(always)]
    fn fire(&mut self, start: usize, step: Step, path: &Path, cost: &impl Cost) {
        let [occupied, low, high, origin] = &self.chosen.0;
        let [first, second] = &mut self.child_keys.0;
        let [a, b, c, d] = &mut self.places.0;
        assert!(start <= CHILDREN - VECTOR);
        for row in start..start + VECTOR {
            let flight =
                Planes { occupied: occupied[row], low: low[row], high: high[row] }.fire(path);
            let before = unpack_origin(origin[row]).0;
            let cost = cost.after_fire(before, step, flight.passed);
            let label = Label { cost, fires: before.fires.wrapping_add(1), step: step.get() };
            [first[row], second[row]] = Key::new(flight.after, label).0;
            [a[row], b[row], c[row], d[row]] = lookup::part_places(flight.after);
        }
    }

    /// Finds the lower bound of every child.
    #[inline(always)]
    pub(crate) fn estimate(&mut self, bound: &mut Bound, cpu: impl Cpu) {
        let count = self.child_count.min(CHILDREN);
        for (places, indices) in self.places.0.iter().zip(&mut self.indices.0) {
            for row in 0..count {
                indices[row] = lookup::index(places[row]);
                cpu.prefetch(lookup::class_byte(indices[row]));
            }
        }
        for row in 0..count {
            let class =
                |kind: usize| lookup::class(self.places.0[kind][row], self.indices.0[kind][row]);
            self.needs.0[0][row] = bound.of_classes([class(0), class(1), class(2), class(3)]);
        }
    }

    pub(crate) fn child_count(&self) -> usize {
        self.child_count.min(CHILDREN)
    }

    #[inline(always)]
    pub(crate) fn child(&self, row: usize) -> Child {
        let key = Key([self.child_keys.0[0][row], self.child_keys.0[1][row]]);
        let parent = unpack_origin(self.chosen.0[3][row]).1;
        Child { key, link: Link::new(parent, key.label().step), needs: self.needs.0[0][row] }
    }

    /// The position and the label of the parent of a child.
    pub(crate) fn parent(&self, row: usize) -> (Planes, Label) {
        let [occupied, low, high, origin] = self.chosen.0.each_ref().map(|column| column[row]);
        (Planes { occupied, low, high }, unpack_origin(origin).0)
    }
}

#[inline(always)]
fn pack_origin(label: Label, place: u32) -> u64 {
    u64::from(label.cost) << 48
        | u64::from(label.fires) << 40
        | u64::from(label.step) << 32
        | u64::from(place)
}

#[inline(always)]
fn unpack_origin(origin: u64) -> (Label, u32) {
    (
        Label {
            cost: (origin >> 48) as u16,
            fires: (origin >> 40) as u8,
            step: (origin >> 32) as u8,
        },
        origin as u32,
    )
}
