//! Proving, for many starts at once, that none has a win within a cap on frames.
//!
//! Under a tight cap a start needs only dozens of expansions, too few to fill A*'s batches, and the
//! order of expansion hardly matters. So this is a depth-first branch and bound with the same
//! passes, on one stack that holds the positions of many starts. It keeps no trail, and its memory
//! is flat.
//!
//! It may let a start pass that has no such win, since A* then decides. So it ignores the limit on
//! fires, and tries a magic block as each kind in turn.

use bytemuck::Zeroable;
use flipull_engine::bits::{Rules, Start};
use flipull_engine::{Kind, Position, Puzzle, Timing};

use super::node_stack::NodeStack;
use crate::search::batch::{Children, PARENTS, Parents};
use crate::search::cost::{Cost, Frames, Outline};
use crate::search::cpu::{Cpu, Job, Level};
use crate::search::heuristic::{self, Additive, Heuristic, Measure};
use crate::search::node::{Key, Label, Link};
use crate::search::options::Limits;
use crate::search::packing::{Packing, Plain, Wild};
use crate::search::transposition_table::Slots;
use crate::{Stats, StopReason};

/// As many as a label can tell apart.
pub(super) const MOST_STARTS: usize = 1 << u8::BITS;
/// Repeats come soon after the first visit, so the transposition table can be small.
const SLOTS: usize = 1 << 13;
/// Under a loose cap A* is the quicker, so after this many expansions a start, a whole group passes.
const PATIENCE: u64 = 1 << 20;
const BATCHES_PER_POLL: u32 = 256;

pub(super) struct Screen<'a> {
    starts: &'a [Position],
    rules: Rules,
    step: u8,
    has_wildcards: bool,
    level: Level,
    cost: Frames,
    heuristic: Additive,
    parents: Box<Parents>,
    children: Box<Children>,
}

impl<'a> Screen<'a> {
    pub(super) fn new(puzzle: &Puzzle, starts: &'a [Position], timing: Timing) -> Self {
        let rules = puzzle.clone().with_fire_limit(None).rules();
        // One cost and one heuristic must be admissible for every start.
        let (mut pile, mut wildcards, mut kinds) = (0, 0, u32::MAX);
        for start in starts.iter().map(Position::bits) {
            (pile, wildcards) = (pile | start.planes.occupied, wildcards | start.planes.wildcards);
            kinds = kinds.min(heuristic::kinds_among(start, u64::MAX));
        }
        let outline = Outline { pile, fewest_left: kinds.saturating_sub(1), kinds };
        let spare = (rules.most_blocks_left().unwrap_or(0) + 1).saturating_sub(kinds) as usize;
        Self {
            starts,
            step: puzzle.start_step().get(),
            has_wildcards: wildcards != 0,
            level: Level::default(),
            cost: Frames::new(&rules, timing, outline, Measure::Points),
            heuristic: Additive::new(spare, Measure::Points),
            parents: Box::default(),
            children: Box::default(),
            rules,
        }
    }

    /// Those of `group`, which are indices of starts, that may have a win within `cap` frames.
    pub(super) fn sift(
        &mut self,
        group: &[usize],
        cap: u32,
        limits: &Limits<'_>,
        expansions: &mut u64,
    ) -> Result<Vec<usize>, StopReason> {
        let (level, cap) = (self.level, cap.min(Label::ENDLESS - 1));
        let (passed, work) = match self.has_wildcards {
            false => level.run(Sifting::<Plain>::new(self, group, cap, limits))?,
            true => level.run(Sifting::<Wild>::new(self, group, cap, limits))?,
        };
        *expansions += work;
        Ok(group
            .iter()
            .zip(passed)
            .filter_map(|(&index, passed)| passed.then_some(index))
            .collect())
    }
}

/// The screening of one group.
struct Sifting<'a, 'b, P: Packing> {
    screen: &'a mut Screen<'b>,
    group: &'a [usize],
    cap: u32,
    limits: &'a Limits<'a>,
    /// The link of each node has a bit for each move that the cap leaves time for.
    stack: NodeStack<P::Node>,
    table: Vec<P::Slot>,
    passed: [bool; MOST_STARTS],
}

impl<P: Packing> Job for Sifting<'_, '_, P>
where
    Additive: Heuristic<P>,
{
    /// Whether each start passed, and the expansions.
    type Output = Result<([bool; MOST_STARTS], u64), StopReason>;

    #[inline(always)]
    fn run(mut self, cpu: impl Cpu) -> Self::Output {
        let (mut waiting, mut expansions) = ((0..=u8::MAX).zip(self.group), 0);
        for batch in 1_u32.. {
            while self.stack.len() < PARENTS
                && let Some((nth, &index)) = waiting.next()
            {
                self.push_start(nth, self.screen.starts[index].bits());
            }
            if self.stack.len() == 0 {
                break;
            } else if expansions > PATIENCE * self.group.len() as u64 {
                return Ok(([true; MOST_STARTS], expansions));
            } else if batch.is_multiple_of(BATCHES_PER_POLL) {
                self.limits.poll(Stats::default())?;
            }
            expansions += self.expand_batch(cpu) as u64;
        }
        Ok((self.passed, expansions))
    }
}

impl<'a, 'b, P: Packing> Sifting<'a, 'b, P>
where
    Additive: Heuristic<P>,
{
    fn new(
        screen: &'a mut Screen<'b>,
        group: &'a [usize],
        cap: u32,
        limits: &'a Limits<'a>,
    ) -> Self {
        let (stack, table) = (NodeStack::default(), vec![P::Slot::zeroed(); SLOTS]);
        Self { screen, group, cap, limits, stack, table, passed: [false; MOST_STARTS] }
    }

    #[inline(always)]
    fn push_start(&mut self, nth: u8, start: Start) {
        self.passed[usize::from(nth)] = self.screen.rules.is_won(start);
        let label = Label::start(self.screen.step).with_start_index(nth);
        self.stack.reserve();
        for kind in 0..if start.is_magic { Kind::ALL.len() } else { 1 } {
            let key = Key::<P>::new(start.planes.relative_to(kind), label);
            self.stack.push(key.join(Link(u32::MAX)), true);
        }
    }

    /// Returns how many positions it expanded.
    #[inline(always)]
    fn expand_batch(&mut self, cpu: impl Cpu) -> usize {
        let Screen { rules, cost, heuristic, parents, children, .. } = &mut *self.screen;
        let dominates = |old: Label, new: Label| {
            (old.start_index() == new.start_index()) & cost.dominates(old, new)
        };
        let expanded =
            parents.admit(self.stack.pop_batch(), Slots::<P>(&mut self.table), dominates).len();
        parents.find_legal_moves::<P>(|_, _| 0, rules);
        parents.keep_moves_in_links();
        children.fire::<P>(parents, rules, cost, cpu);
        children.estimate::<P>(heuristic, rules);
        children.take_wins::<P>(heuristic, rules, |win| {
            self.passed[usize::from(win.before.start_index())] |= cost.of_win(&win) <= self.cap;
        });

        self.stack.reserve();
        for (planes, label, points, _) in children.each::<P>() {
            // A start that has passed needs no more work.
            let is_open = !self.passed[usize::from(label.start_index())];
            let budget = if is_open { self.cap.saturating_sub(label.cost()) as u16 } else { 0 };
            let moves = cost.prices.moves_within(planes.blocks(), points, label.step(), budget);
            self.stack.push(Key::<P>::new(planes, label).join(Link(moves.into())), moves != 0);
        }
        expanded
    }
}
