//! Depth-first branch and bound: proving, for many starts at once, that none has a win within a cap
//! on frames.
//!
//! Under a tight cap a start needs only dozens of expansions, too few to fill A*'s batches, and the
//! order of expansion hardly matters. So one stack holds the positions of many starts. There is no way
//! back to keep, and its memory is flat.
//!
//! It may let a start pass that has no such win, since A* then decides. So it ignores the limit on
//! fires, and tries a magic block as each kind in turn.

use std::ops::ControlFlow;

use bytemuck::Zeroable;
use flipull_engine::Kind;
use flipull_engine::bits::{Rules, Start};

use super::{Algorithm, Status};
use crate::search::cost::{Cost, Frames, HeightBound, Heights, Moves};
use crate::search::expansion::{Child, Expander, NEVER};
use crate::search::heuristic::InPoints;
use crate::search::storage::node::{Key, Label};
use crate::search::storage::packing::Packing;
use crate::search::storage::positions::{CHILDREN, PARENTS};
use crate::search::storage::transposition_table::Slots;
use crate::{Stats, StopReason};

/// As many as a label can tell apart.
pub(crate) const MOST_STARTS: usize = 1 << u8::BITS;
/// Repeats come soon after the first visit, so the transposition table can be small.
const SLOTS: usize = 1 << 13;

pub(crate) struct BranchAndBound<'a, P: Packing> {
    rules: &'a Rules,
    cost: &'a Frames,
    bound: &'a HeightBound,
    cap: u32,
    /// The number of the step that the player starts on.
    step: u8,
    starts: &'a [Start],
    started: usize,
    /// The tag of each node has a bit for each move that the cap leaves time for.
    stack: Vec<P::Node>,
    /// How much of the stack is in use.
    height: usize,
    table: Vec<P::Slot>,
    expansions: u64,
    /// Whether each start may have a win within the cap.
    pub(crate) passed: [bool; MOST_STARTS],
}

impl<'a, P: Packing> BranchAndBound<'a, P> {
    pub(crate) fn new(
        rules: &'a Rules,
        cost: &'a Frames,
        bound: &'a HeightBound,
        cap: u32,
        step: u8,
        starts: &'a [Start],
    ) -> Self {
        let (stack, table, passed) =
            (Vec::new(), vec![P::Slot::zeroed(); SLOTS], [false; MOST_STARTS]);
        let cap = cap.min(Label::ENDLESS - 1);
        Self {
            rules,
            cost,
            bound,
            cap,
            step,
            starts,
            started: 0,
            stack,
            height: 0,
            table,
            expansions: 0,
            passed,
        }
    }
}

impl<P: Packing> Algorithm<InPoints> for BranchAndBound<'_, P> {
    fn advance(&mut self, _: &mut Expander<'_, InPoints>) -> Result<Status, StopReason> {
        self.stack
            .resize(self.stack.len().max(self.height + CHILDREN + PARENTS), P::Node::zeroed());
        while self.height < PARENTS
            && let Some(&start) = self.starts.get(self.started)
        {
            self.passed[self.started] = self.rules.is_won(start);
            let label = Label::start(self.step).with_start_index(self.started as u8);
            let kinds = if start.is_magic { Kind::ALL.len() } else { 1 };
            for kind in (0..kinds).filter(|_| !self.passed[self.started]) {
                self.stack[self.height] =
                    Key::<P>::new(start.planes.relative_to(kind), label).join(u32::MAX);
                self.height += 1;
            }
            self.started += 1;
        }
        Ok(if self.height > 0 { Status::InProgress } else { Status::Finished })
    }

    fn expand_batch(&mut self, expander: &mut Expander<'_, InPoints>) -> Result<(), StopReason> {
        let (cost, cap, set) = (self.cost, self.cap, expander.instructions);
        // Few nodes are repeats here, so a branch is cheaper than comparing all their labels.
        let covers = |old: Key<P>, new: Key<P>| {
            old.has_position_of(new)
                && old.label().start_index() == new.label().start_index()
                && cost.dominates(old.label(), new.label())
        };
        let top = self.height.saturating_sub(PARENTS)..self.height;
        self.height = top.start;
        let parents =
            expander.batch.parents.admit(&self.stack[top], Slots::<P>(&mut self.table), covers);
        self.expansions += parents.len() as u64;

        let mut has_passed = false;
        let children = expander.expand::<P>(self.rules, Moves::Tagged, cost, &mut |win| {
            if cost.of_win(&win) <= cap {
                (self.passed[usize::from(win.before.start_index())], has_passed) = (true, true);
            }
            ControlFlow::Break(())
        });
        let nodes = children.all_nodes::<P>(
            set,
            #[inline(always)]
            |Child { planes, label, estimate, .. }| {
                let budget = HeightBound::budget(cap as i16 - label.cost() as i16, estimate);
                let budget = if estimate == NEVER { i16::MIN } else { budget };
                (
                    Heights::of(planes.occupied).0,
                    label,
                    Prospect { budget, step: label.step() }.pack(),
                )
            },
        );
        nodes.clone().for_each(|(heights, _)| self.bound.prefetch(Heights(heights)));
        self.height = push_all::<P>(&mut self.stack, self.height, nodes, self.bound);
        if has_passed {
            // A start that has passed needs no more work.
            self.stack.truncate(self.height);
            self.stack.retain(|node| {
                !self.passed[usize::from(Key::<P>::split(node).0.label().start_index())]
            });
            self.height = self.stack.len();
        }
        Ok(())
    }

    fn stats(&self) -> Stats {
        Stats { expansions: self.expansions, ..Stats::default() }
    }
}

/// A child's tag on its way to the stack: what decides its moves, beside its heights.
#[derive(Clone, Copy)]
struct Prospect {
    budget: i16,
    step: u8,
}

impl Prospect {
    #[inline(always)]
    fn pack(self) -> u32 {
        u32::from(self.budget as u16) << 16 | u32::from(self.step)
    }

    #[inline(always)]
    fn unpack(tag: u32) -> Self {
        Self { budget: (tag >> 16) as i16, step: tag as u8 }
    }
}

/// Pushes those of `nodes` that `bound` leaves some move, and returns the new height. Each comes with its heights.
#[inline(never)]
fn push_all<P: Packing>(
    stack: &mut [P::Node],
    mut height: usize,
    nodes: impl Iterator<Item = (u32, P::Node)>,
    bound: &HeightBound,
) -> usize {
    for (heights, node) in nodes {
        // A node without moves is written too, and the next overwrites it. That spares a branch.
        let (key, tag) = Key::<P>::split(&node);
        let Prospect { budget, step } = Prospect::unpack(tag);
        let moves = bound.moves_within(Heights(heights), step, budget);
        stack[height] = key.join(moves.into());
        height += usize::from(moves != 0);
    }
    height
}
