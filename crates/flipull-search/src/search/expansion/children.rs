//! The later passes: firing, estimating, and packing what is worth a look.

use std::ops::{ControlFlow, Range};

use flipull_engine::bits::{Move, Planes, Rules};

use super::parents::Parents;
use crate::search::cost::{Cost, MoveCost, Win};
use crate::search::cpu::InstructionSet;
use crate::search::heuristic::Heuristic;
use crate::search::storage::node::{Key, Label};
use crate::search::storage::packing::{MOST_WORDS, Packing};
use crate::search::storage::positions::{Array, CHILDREN, Positions, store};

/// The estimate of a child that is not to be queued: more than any limit allows.
pub(crate) const NEVER: u8 = u8::MAX;
/// The bucket of a child that is not worth queueing.
pub(crate) const NOWHERE: u32 = u32::MAX;

#[derive(Debug, bytemuck::Zeroable)]
pub(crate) struct Children {
    /// The parent of each child.
    before: Positions<CHILDREN>,
    after: Positions<CHILDREN>,
    estimates: Array<u8, CHILDREN>,
    buckets: Array<u32, CHILDREN>,
    /// An array for each word of the keys.
    keys: Array<[u64; CHILDREN], MOST_WORDS>,
    tags: Array<u32, CHILDREN>,
    picked: Array<u16, CHILDREN>,
    count: usize,
}

/// The position after a fire.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    pub(crate) planes: Planes,
    pub(crate) label: Label,
    pub(crate) estimate: u8,
    /// Its parent's.
    pub(crate) tag: u32,
}

impl Children {
    /// Makes every fire, move by move.
    #[inline(never)]
    pub(super) fn fire<P: Packing>(
        &mut self,
        set: InstructionSet,
        parents: &Parents,
        rules: &Rules,
        cost: &impl Cost,
    ) {
        self.count = 0;
        set.run(
            self,
            #[inline(always)]
            |set, children| {
                let moves = rules.moves().iter().enumerate();
                for (nth, &fired) in moves.filter(|(nth, _)| parents.some_legal >> nth & 1 != 0) {
                    let start = children.count;
                    children.count = parents.select::<P>(set, nth, &mut children.before, start);
                    // Junk that fills the last vector costs less than a loop for the remainder.
                    let end = start + (children.count - start).next_multiple_of(set.words());
                    children.make_move::<P>(start..end.min(CHILDREN), fired, cost.of_move(fired));
                }
            },
        );
    }

    #[inline(always)]
    fn make_move<P: Packing>(&mut self, children: Range<usize>, fired: Move, cost: impl MoveCost) {
        for index in children {
            let flight = self.before.planes::<P>(index).fire(&fired.path);
            let before = self.before.label(index);
            let label = before.after_fire(fired.step, cost.of(before.step(), flight.passed));
            self.after.set::<P>(index, flight.after, label, self.before.tag(index));
        }
    }

    pub(super) fn estimate<U>(&mut self, set: InstructionSet, heuristic: &mut dyn Heuristic<U>) {
        heuristic.estimate_batch(set, &self.after, self.count, &mut self.estimates);
    }

    pub(super) fn rule_out_forbidden<P: Packing>(&mut self, rules: &Rules) {
        if rules.most_removed().is_some() {
            for index in self.indices() {
                let is_allowed =
                    rules.allows(self.before.planes::<P>(index), self.after.planes::<P>(index));
                self.estimates[index] |= if is_allowed { 0 } else { NEVER };
            }
        }
    }

    /// A child that is won has an estimate of at `most` this.
    pub(super) fn take_wins<P: Packing>(
        &mut self,
        most: u8,
        rules: &Rules,
        take: &mut dyn FnMut(Win) -> ControlFlow<()>,
    ) {
        // An admissible heuristic rules out nearly every child, so the engine is asked about few.
        if self.estimates[self.indices()].iter().copied().fold(NEVER, u8::min) > most {
            return;
        }
        for index in self.indices() {
            if self.estimates[index] <= most && rules.is_won(self.after.planes::<P>(index).into()) {
                // Wins are rare, so a batch keeps no flights, and a winning fire is made again.
                let step = self.after.label(index).step();
                let flight = rules.fire(self.before.planes::<P>(index).into(), step);
                let (before, tag) = (self.before.label(index), self.before.tag(index));
                let flight = flight.expect("a child's step is legal");
                if take(Win { before, step, flight, tag }).is_break() {
                    self.estimates[index] = NEVER;
                }
            }
        }
    }

    #[inline(always)]
    fn indices(&self) -> Range<usize> {
        0..self.count.min(CHILDREN)
    }

    #[inline(always)]
    fn child<P: Packing>(&self, index: usize) -> Child {
        let Self { after, estimates, .. } = self;
        let (planes, estimate) = (after.planes::<P>(index), estimates[index]);
        Child { planes, label: after.label(index), estimate, tag: after.tag(index) }
    }

    /// Those through which a win may have at most `most_fires`.
    #[inline(always)]
    pub(crate) fn within<P: Packing>(&mut self, most_fires: u32) -> impl Iterator<Item = Child> {
        let wanted = self.pick(|children, index| {
            children.after.label(index).fires() + u32::from(children.estimates[index]) <= most_fires
        });
        self.picked[..wanted].iter().map(|&index| self.child::<P>(index.into()))
    }

    /// Those that are worth queueing, each as a node with its bucket. `place` gives that bucket or
    /// [`NOWHERE`], and the node's label and tag.
    #[inline(always)]
    pub(crate) fn nodes<P: Packing>(
        &mut self,
        set: InstructionSet,
        place: impl Fn(Child) -> (u32, Label, u32),
    ) -> impl Iterator<Item = (u32, P::Node)> {
        self.pack::<P>(set, place);
        let wanted = self.pick(|children, index| children.buckets[index] != NOWHERE);
        self.picked[..wanted]
            .iter()
            .map(|&index| self.node::<P>(usize::from(index).min(CHILDREN - 1)))
    }

    /// The same for all of them, which is quicker where few could be left out.
    #[inline(always)]
    pub(crate) fn all_nodes<P: Packing>(
        &mut self,
        set: InstructionSet,
        place: impl Fn(Child) -> (u32, Label, u32),
    ) -> impl Iterator<Item = (u32, P::Node)> + Clone {
        self.pack::<P>(set, place);
        let children = &*self;
        children.indices().map(|index| children.node::<P>(index))
    }

    #[inline(always)]
    fn pack<P: Packing>(
        &mut self,
        set: InstructionSet,
        place: impl Fn(Child) -> (u32, Label, u32),
    ) {
        set.run(
            self,
            #[inline(always)]
            |_, children| {
                for index in children.indices() {
                    let label;
                    let child = children.child::<P>(index);
                    (children.buckets[index], label, children.tags[index]) = place(child);
                    store::<P, CHILDREN>(
                        &mut children.keys,
                        index,
                        Key::<P>::new(child.planes, label).0,
                    );
                }
            },
        );
    }

    #[inline(always)]
    fn node<P: Packing>(&self, index: usize) -> (u32, P::Node) {
        let key = Key::<P>::from_fn(|word| self.keys[word][index]);
        (self.buckets[index], key.join(self.tags[index]))
    }

    /// Lists the children that are wanted in `picked`, and returns their number.
    #[inline(always)]
    fn pick(&mut self, is_wanted: impl Fn(&Self, usize) -> bool) -> usize {
        // Every index is written, and the next overwrites one that is not wanted.
        let mut wanted = 0;
        for index in self.indices() {
            self.picked[wanted] = index as u16;
            wanted += usize::from(is_wanted(self, index));
        }
        wanted
    }
}
