//! The later passes: firing, estimating, and queueing what is worth a look.

use std::ops::Range;

use flipull_engine::bits::{Flight, Move, Planes, Rules};

use super::{Array, CHILDREN, Origin, Parents, Positions, store};
use crate::search::cost::{Cost, Price};
use crate::search::cpu::Cpu;
use crate::search::frontier::{Frontier, Priority};
use crate::search::heuristic::Heuristic;
use crate::search::memory::{Memory, OutOfMemory};
use crate::search::node::{Key, Label, Link};
use crate::search::packing::{MOST_WORDS, Packing};

/// What a child needs if it is not to be queued: more fires than any limit allows.
pub(crate) const NEVER: u8 = u8::MAX;

#[derive(Debug, Default)]
pub(crate) struct Children {
    /// The parent of each child.
    before: Positions<CHILDREN>,
    after: Positions<CHILDREN>,
    /// A lower bound on the fires that each needs.
    needs: Array<u8, CHILDREN>,
    buckets: Array<u32, CHILDREN>,
    picked: Array<u16, CHILDREN>,
    /// An array for each word of the keys.
    keys: Array<[u64; CHILDREN], MOST_WORDS>,
    links: Array<u32, CHILDREN>,
    count: usize,
}

/// A fire that wins.
pub(crate) struct Win {
    pub(crate) link: Link,
    pub(crate) before: Label,
    pub(crate) flight: Flight,
}

impl Children {
    /// Makes every legal fire, move by move.
    #[inline(always)]
    pub(crate) fn fire<P: Packing>(
        &mut self,
        parents: &Parents,
        rules: &Rules,
        cost: &impl Cost,
        cpu: impl Cpu,
    ) {
        self.count = 0;
        for (bit, &fired) in rules.moves().iter().enumerate() {
            let (start, from) = (self.count, &parents.positions.0[..2 + P::WORDS]);
            self.count = cpu.select(parents.legal(), 1 << bit, from, &mut *self.before.0, start);
            self.make_move::<P, _>(start..self.count, fired, cost, cpu);
        }
    }

    #[inline(always)]
    fn make_move<P: Packing, K: Cpu>(
        &mut self,
        children: Range<usize>,
        fired: Move,
        cost: &impl Cost,
        _: K,
    ) {
        let price = cost.price_of(fired);
        // Junk that fills the last vector costs less than a loop for the remainder.
        let end = children.start + children.len().next_multiple_of(K::WORDS);
        for index in children.start..end.min(CHILDREN) {
            let (flight, parent) =
                (self.before.planes::<P>(index).fire(&fired.path), self.before.origin(index));
            let label = parent
                .label()
                .after_fire(fired.step, price.of(parent.label().step(), flight.passed));
            self.after.set::<P>(index, flight.after, Origin::new(label, parent.place()));
        }
    }

    /// Finds what each child needs. One that the restrictions forbid is never queued.
    #[inline(always)]
    pub(crate) fn estimate<P: Packing>(
        &mut self,
        heuristic: &mut impl Heuristic<P>,
        rules: &Rules,
    ) {
        heuristic.estimate_batch(&self.after, self.count, &mut self.needs);
        let needs = &mut self.needs[..self.count.min(CHILDREN)];
        if rules.most_removed().is_some() {
            for (index, needs) in needs.iter_mut().enumerate() {
                let is_allowed =
                    rules.allows(self.before.planes::<P>(index), self.after.planes::<P>(index));
                *needs = if is_allowed { *needs } else { NEVER };
            }
        }
    }

    /// Hands `take` each child that is won. Those are never queued.
    #[inline(always)]
    pub(crate) fn take_wins<P: Packing>(
        &mut self,
        heuristic: &impl Heuristic<P>,
        rules: &Rules,
        mut take: impl FnMut(Win),
    ) {
        // An admissible heuristic rules out nearly every child, so the engine is asked about few.
        let most = heuristic.most_at_a_win();
        if self.needs[..self.count].iter().fold(NEVER, |least, &needs| least.min(needs)) > most {
            return;
        }
        for index in 0..self.count {
            if self.needs[index] <= most && rules.is_won(self.after.planes::<P>(index).into()) {
                self.needs[index] = NEVER;
                take(self.win(index, self.before.planes::<P>(index), rules));
            }
        }
    }

    /// Wins are rare, so a batch keeps no flights, and a winning fire is made again.
    #[cold]
    fn win(&self, index: usize, parent: Planes, rules: &Rules) -> Win {
        let link = self.link(index);
        let fired = rules.moves().iter().find(|fired| fired.step == link.step());
        let flight = parent.fire(&fired.expect("a link's step is one of the moves").path);
        Win { link, before: self.before.origin(index).label(), flight }
    }

    /// Each child, with its label, its estimate and its link.
    #[inline(always)]
    pub(crate) fn each<P: Packing>(&self) -> impl Iterator<Item = (Planes, Label, u8, Link)> {
        let child = |index| {
            (
                self.after.planes::<P>(index),
                self.after.origin(index).label(),
                self.needs[index],
                self.link(index),
            )
        };
        (0..self.count.min(CHILDREN)).map(child)
    }

    /// Each child through which a win may have at most `most_fires`, with its label and its link.
    #[inline(always)]
    pub(crate) fn within<P: Packing>(
        &mut self,
        most_fires: u32,
    ) -> impl Iterator<Item = (Planes, Label, Link)> {
        // Every index is written, and the next overwrites one that is not wanted.
        let mut wanted = 0;
        for index in 0..self.count.min(CHILDREN) {
            self.picked[wanted] = index as u16;
            let fires = self.after.origin(index).label().fires() + u32::from(self.needs[index]);
            wanted += usize::from(fires <= most_fires);
        }
        self.picked[..wanted].iter().map(|&index| usize::from(index)).map(|index| {
            (self.after.planes::<P>(index), self.after.origin(index).label(), self.link(index))
        })
    }

    #[inline(always)]
    pub(crate) fn choose_buckets<P: Packing>(&mut self, priority: Priority, cost: &impl Cost) {
        for index in 0..self.count.min(CHILDREN) {
            let (planes, label) = (self.after.planes::<P>(index), self.after.origin(index).label());
            self.buckets[index] = priority.bucket(cost, planes, label, self.needs[index]);
            store::<P, CHILDREN>(&mut self.keys, index, Key::<P>::new(planes, label).0);
            self.links[index] = self.link(index).0;
        }
    }

    #[inline(never)]
    pub(crate) fn queue<P: Packing>(
        &self,
        frontier: &mut Frontier<P::Node>,
        memory: &mut Memory,
    ) -> Result<(), OutOfMemory> {
        let node = |index: usize| {
            let key = Key::<P>::from_fn(|word| self.keys[word][index]);
            (self.buckets[index], key.join(Link(self.links[index])))
        };
        frontier.extend((0..self.count.min(CHILDREN)).map(node), memory)
    }

    #[inline(always)]
    fn link(&self, index: usize) -> Link {
        let origin = self.after.origin(index);
        Link::new(origin.place(), origin.label().step())
    }
}
