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
use flipull_engine::bits::{Rules, Start};
use flipull_engine::{Kind, Position, Puzzle, Timing};

use super::height_bound::{HeightBound, Heights, POINTS};
use crate::batch::{Child, Estimate, Expander, Moves, NEVER};
use crate::cost::{Cost, Frames, Outline};
use crate::heuristic::database::SIX_BY_SIX;
use crate::heuristic::{self, Aim};
use crate::outcome::StopReason;
use crate::storage::memory;
use crate::storage::node::{Key, Label, Node};
use crate::storage::packing::{Packing, Plain, Wild};
use crate::storage::positions::{CHILDREN, PARENTS};
use crate::storage::transposition_table::TranspositionTable;
use crate::work::Work;

/// As many as a label can tell apart.
pub(crate) const MOST_STARTS: usize = 1 << u8::BITS;
/// Repeats come soon after the first visit, so the transposition table can be small.
const SLOTS: usize = 1 << 13;
/// Under a loose cap A* is quicker, so all starts pass after so many expansions for each.
const EXPANSIONS_PER_START: u64 = 1 << 20;

/// Whether each start may have a win within the cap.
type Passed = [bool; MOST_STARTS];

/// What holds for all the starts of a ranking. Threads share it.
pub(crate) struct BranchAndBound {
    rules: Rules,
    /// The number of the step that the player starts on.
    step: u8,
    cost: Frames,
    bound: HeightBound,
    /// That of the expanders that it is run with.
    pub(crate) aim: Aim,
}

impl BranchAndBound {
    pub(crate) fn new(
        puzzle: &Puzzle,
        starts: &[Position],
        timing: Timing,
    ) -> Result<Self, StopReason> {
        memory::check_room(HeightBound::BYTES)?;
        // One cost and one heuristic must be admissible for every start.
        let rules = puzzle.clone().with_fire_limit(None).rules();
        let outline = Outline::of_all(starts.iter().map(Position::bits));
        let spare = heuristic::spare_blocks(&rules, outline.pile.count_ones(), outline.kinds);
        Ok(Self {
            step: puzzle.start_step().get(),
            cost: Frames::new(&rules, timing, outline),
            bound: HeightBound::new(&rules, timing, outline),
            aim: Aim::new((&SIX_BY_SIX, POINTS), (Kind::ALL.len() as u32, spare), None),
            rules,
        })
    }

    /// Which of `starts` may have a win within `cap` frames.
    pub(crate) fn run(
        &self,
        starts: &[Start],
        cap: u32,
        expander: &mut Expander,
        work: &mut Work<'_>,
    ) -> Result<Passed, StopReason> {
        let has_wildcards = starts.iter().any(|start| start.planes.wildcards != 0);
        let search = if has_wildcards { Self::search::<Wild> } else { Self::search::<Plain> };
        search(self, starts, cap.min(Label::ENDLESS - 1), expander, work)
    }

    fn search<P: Packing>(
        &self,
        starts: &[Start],
        cap: u32,
        expander: &mut Expander,
        work: &mut Work<'_>,
    ) -> Result<Passed, StopReason> {
        const { assert!(Key::<P>::KEEPS_WHOLE_LABEL) };
        let (Self { rules, cost, bound, .. }, set) = (self, expander.instructions);
        let mut passed = std::array::from_fn(|index| {
            starts.get(index).is_some_and(|&start| rules.is_won(start))
        });
        let (mut stack, mut table) = (Stack::<P>::default(), vec![P::Slot::zeroed(); SLOTS]);
        let most_expansions = work.stats.expansions + EXPANSIONS_PER_START * starts.len() as u64;
        let mut waiting = (0..=u8::MAX)
            .zip(starts)
            .filter(|&(_, &start)| !rules.is_won(start))
            .flat_map(|(index, start)| {
                let label = Label::start(self.step).with_start_index(index);
                let kinds = if start.is_magic { Kind::ALL.len() } else { 1 };
                (0..kinds).map(move |kind| {
                    Key::<P>::new(start.planes.relative_to(kind), label).join(u32::MAX)
                })
            });

        while let Some(batch) = stack.pop(&mut waiting) {
            work.poll()?;
            // Few nodes are repeats here, so a branch is cheaper than comparing all their labels.
            let parents =
                expander.parents.admit(batch, TranspositionTable::<P>(&mut table), |old, new| {
                    old.has_position_of(new)
                        && old.label().start_index() == new.label().start_index()
                        && cost.dominates(old.label(), new.label())
                });
            work.stats.expansions += parents.len() as u64;

            let mut has_passed = false;
            let children = expander.expand::<P, _>(
                rules,
                Moves::Tagged,
                Estimate::Informed,
                cost,
                &mut |before, win| {
                    if cost.of_win(before, win.label, win.planes.blocks()) <= cap {
                        (passed[usize::from(before.start_index())], has_passed) = (true, true);
                    }
                    ControlFlow::Break(())
                },
            );
            let nodes = children.all_nodes::<P>(
                set,
                #[inline(always)]
                |Child { planes, label, estimate, .. }| {
                    let budget = HeightBound::budget(cap as i16 - label.cost() as i16, estimate);
                    let budget = if estimate == NEVER { i16::MIN } else { budget };
                    let prospect = Prospect { budget, step: label.step() };
                    (Heights::of(planes.occupied).0, label, prospect.pack())
                },
            );
            nodes.clone().for_each(|(heights, _)| bound.prefetch(Heights(heights)));
            stack.push_all(nodes, bound);

            if has_passed {
                stack.drop_starts(&passed);
            }
            if work.stats.expansions > most_expansions {
                return Ok([true; MOST_STARTS]);
            }
        }
        Ok(passed)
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

/// The tag of each node has a bit for each move that the cap leaves time for.
#[derive(Default)]
struct Stack<P: Packing> {
    nodes: Vec<Node<P>>,
    /// How many of those are in use.
    height: usize,
}

impl<P: Packing> Stack<P> {
    /// A batch from the top, which is filled up from the `waiting` starts.
    fn pop(&mut self, waiting: &mut impl Iterator<Item = Node<P>>) -> Option<&[Node<P>]> {
        self.nodes
            .resize(self.nodes.len().max(self.height + CHILDREN + PARENTS), Zeroable::zeroed());
        for start in waiting.take(PARENTS.saturating_sub(self.height)) {
            self.nodes[self.height] = start;
            self.height += 1;
        }
        let top = self.height.saturating_sub(PARENTS)..self.height;
        self.height = top.start;
        (!top.is_empty()).then(|| &self.nodes[top])
    }

    /// Pushes those of `nodes` that `bound` leaves some move. Each comes with its heights.
    #[inline(never)]
    fn push_all(&mut self, nodes: impl Iterator<Item = (u32, Node<P>)>, bound: &HeightBound) {
        let (stack, mut height) = (&mut self.nodes[..], self.height);
        for (heights, node) in nodes {
            // A node without moves is written too, and the next overwrites it. That spares a branch.
            let (key, tag) = Key::<P>::split(&node);
            let Prospect { budget, step } = Prospect::unpack(tag);
            let moves = bound.moves_within(Heights(heights), step, budget);
            stack[height] = key.join(moves.into());
            height += usize::from(moves != 0);
        }
        self.height = height;
    }

    /// A start that has passed needs no more work.
    fn drop_starts(&mut self, passed: &Passed) {
        self.nodes.truncate(self.height);
        self.nodes
            .retain(|node| !passed[usize::from(Key::<P>::split(node).0.label().start_index())]);
        self.height = self.nodes.len();
    }
}
