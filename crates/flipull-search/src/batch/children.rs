//! The later passes: firing, estimating, and packing what is worth a look.

use std::ops::Range;

use flipull_engine::bits::{Move, Planes, Rules, Start};

use super::TakeWin;
use super::parents::Parents;
use crate::cost::Cost;
use crate::cpu::InstructionSet;
use crate::heuristic::{Aim, Heuristic};
use crate::storage::node::{Key, Label, Node};
use crate::storage::packing::{MOST_WORDS, Packing, Plain};
use crate::storage::positions::{Array, CHILDREN, Positions, store};

/// The estimate of a child that is not to be queued: more than any limit allows.
pub(crate) const NEVER: u8 = u8::MAX;
/// The bucket of a child that is not worth queueing.
pub(crate) const NOWHERE: u32 = u32::MAX;

/// An index modulo this needs no check.
const PICKED: usize = CHILDREN.next_power_of_two();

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
    picked: Array<u16, PICKED>,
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
    fn make_move<P: Packing>(
        &mut self,
        children: Range<usize>,
        fired: Move,
        cost: impl Fn(u8, u64) -> u32,
    ) {
        for index in children {
            let flight = self.before.planes::<P>(index).fire(&fired.path);
            let before = self.before.label(index);
            let label = before.after_fire(fired.step, cost(before.step(), flight.passed));
            self.after.set::<P>(index, flight.after, label, self.before.tag(index));
        }
    }

    /// The same for one parent that is `start`. Only the engine knows what a magic block does.
    pub(super) fn fire_first<P: Packing>(
        &mut self,
        start: Start,
        parents: &Parents,
        rules: &Rules,
        cost: &impl Cost,
    ) {
        let (before, tag) = (parents.positions.label(0), parents.positions.tag(0));
        self.count = 0;
        for (fired, flight) in rules.first_fires(start) {
            let price = cost.of_move(fired)(before.step(), flight.passed);
            self.before.set::<P>(self.count, start.planes, before, tag);
            self.after.set::<P>(
                self.count,
                flight.after,
                before.after_fire(fired.step, price),
                tag,
            );
            self.count += 1;
        }
    }

    pub(super) fn estimate<P: Packing>(
        &mut self,
        set: InstructionSet,
        heuristic: &mut Heuristic,
        aim: &Aim,
    ) {
        heuristic.estimate::<P>(set, aim, (&self.after, self.count), &mut self.estimates);
    }

    pub(super) fn estimate_blindly(&mut self, set: InstructionSet, rules: &Rules) {
        let most_left = rules.most_blocks_left().unwrap_or(0);
        set.run(
            self,
            #[inline(always)]
            |_, children| {
                for index in children.indices() {
                    let blocks = children.after.planes::<Plain>(index).blocks();
                    children.estimates[index] = u8::from(blocks > most_left);
                }
            },
        );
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
    pub(super) fn take_wins<P: Packing>(&mut self, most: u8, rules: &Rules, take: TakeWin<'_>) {
        // An admissible heuristic rules out nearly every child, so the engine is asked about few.
        if self.estimates[self.indices()].iter().copied().fold(NEVER, u8::min) > most {
            return;
        }
        for index in self.indices() {
            if self.estimates[index] <= most
                && rules.is_won(self.after.planes::<P>(index).into())
                && take(self.before.label(index), self.child::<P>(index)).is_break()
            {
                self.estimates[index] = NEVER;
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

    /// Those that are wanted.
    #[inline(always)]
    pub(crate) fn filter<P: Packing>(
        &mut self,
        is_wanted: impl Fn(Child) -> bool,
    ) -> impl Iterator<Item = Child> {
        let wanted = self.pick(|children, index| is_wanted(children.child::<P>(index)));
        self.picked[..wanted].iter().map(|&index| self.child::<P>(index.into()))
    }

    /// Those that are worth queueing, each as a node with its bucket. `place` gives that bucket or
    /// [`NOWHERE`], and the node's label and tag.
    #[inline(always)]
    pub(crate) fn nodes<P: Packing>(
        &mut self,
        set: InstructionSet,
        place: impl Fn(Child) -> (u32, Label, u32),
    ) -> impl Iterator<Item = (u32, Node<P>)> {
        self.pack::<P>(set, place);
        let wanted = self.pick(|children, index| children.buckets[index] != NOWHERE);
        self.picked[..wanted].iter().map(|&index| self.node::<P>(index.into()))
    }

    /// The same for all of them, which is quicker where few could be left out.
    #[inline(always)]
    pub(crate) fn all_nodes<P: Packing>(
        &mut self,
        set: InstructionSet,
        place: impl Fn(Child) -> (u32, Label, u32),
    ) -> impl Iterator<Item = (u32, Node<P>)> + Clone {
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
    fn node<P: Packing>(&self, index: usize) -> (u32, Node<P>) {
        let key = Key::<P>::from_fn(|word| self.keys[word][index]);
        (self.buckets[index], key.join(self.tags[index]))
    }

    /// Lists the children that are wanted in `picked`, and returns their number.
    #[inline(always)]
    fn pick(&mut self, is_wanted: impl Fn(&Self, usize) -> bool) -> usize {
        // Every index is written, and the next overwrites one that is not wanted.
        let mut wanted = 0;
        for index in self.indices() {
            self.picked[wanted % PICKED] = index as u16;
            wanted += usize::from(is_wanted(self, index));
        }
        wanted
    }
}
