//! A*.
//!
//! A layer of its frontier has the positions with about the same estimate of the whole cost, f. A win
//! through a position is also a win through its parent, so a child may join its parent's layer if its
//! own is past. Hence every win not yet seen costs at least the start of the current layer. The
//! cheapest one seen is optimal once a layer starts at its cost, or once the frontier is empty.
//!
//! Within a layer the positions nearest to a win come first, which leaves most of the last layer
//! unexpanded. A win is seen when its fire is made, since that may cost less than any other fire.

use std::ops::ControlFlow;

use super::{Algorithm, Problem, Status};
use crate::search::cost::{Cost, MoveCost, Win};
use crate::search::expansion::{self, Child, Expander, NOWHERE};
use crate::search::storage::frontier::Frontier;
use crate::search::storage::memory::Memory;
use crate::search::storage::node::{Key, Label, STEP_BITS};
use crate::search::storage::packing::Packing;
use crate::search::storage::positions::PARENTS;
use crate::search::storage::stack::Stack;
use crate::search::storage::transposition_table::TranspositionTable;
use crate::{Stats, StopReason};

/// With no more blocks than this, a search is so short that estimating the start's children one by one
/// takes longer than expanding them all in a batch.
const SMALL_BOARD: u32 = 16;

/// A node's tag: its parent's index in the closed list, and under that the step from there.
#[derive(Clone, Copy)]
struct Link(u32);

impl Link {
    #[inline(always)]
    fn new(parent: u32, step: u8) -> Self {
        Self(parent << STEP_BITS | u32::from(step))
    }

    /// Checks that links can tell this many expanded positions apart.
    fn check_room(expansions: usize) -> Result<(), StopReason> {
        if expansions <= 1 << (u32::BITS - STEP_BITS) {
            Ok(())
        } else {
            Err(StopReason::Expansions)
        }
    }
}

/// What is kept from one search to the next.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    pub(crate) memory: Memory,
    table: TranspositionTable,
    /// The link of each expanded position, in order. The start is first.
    closed: Stack<u32>,
}

impl Workspace {
    /// Gives all but about `bytes` back to the system.
    pub(crate) fn trim(&mut self, bytes: u64) {
        self.memory.restart(bytes);
        self.table.restart();
    }
}

pub(crate) struct AStar<'a, P: Packing, C> {
    problem: Problem<'a>,
    cost: &'a C,
    space: &'a mut Workspace,
    frontier: &'a mut Frontier<P::Node>,
    incumbent: Incumbent,
}

/// The cheapest win so far.
struct Incumbent {
    cost: u32,
    last_fire: Option<Link>,
}

impl Incumbent {
    fn consider(&mut self, problem: Problem<'_>, cost: &impl Cost, win: &Win) {
        let cost = cost.of_win(win);
        if cost < self.cost && win.before.fires() < problem.rules.most_fires().into() {
            *self = Self { cost, last_fire: Some(Link::new(win.tag, win.step)) };
        }
    }
}

impl<'a, P: Packing, C: Cost> AStar<'a, P, C> {
    pub(crate) fn new(
        problem: Problem<'a>,
        cost: &'a C,
        memory_limit: u64,
        space: &'a mut Workspace,
        frontier: &'a mut Frontier<P::Node>,
    ) -> Self {
        space.memory.restart(memory_limit);
        space.table.restart();
        space.closed.clear();
        frontier.restart(C::BUCKETS_PER_LAYER as usize);
        let incumbent = Incumbent { cost: Label::ENDLESS, last_fire: None };
        Self { problem, cost, space, frontier, incumbent }
    }

    /// The steps of the cheapest win so far.
    pub(crate) fn best(&self) -> Option<Vec<u8>> {
        let Workspace { memory, closed, .. } = &*self.space;
        let last =
            self.incumbent.last_fire.filter(|_| self.incumbent.cost <= self.problem.most_cost);
        let earlier = |link: &Link| Some(Link(closed.get((link.0 >> STEP_BITS) as usize, memory)));
        let steps =
            std::iter::successors(Some(last?), earlier).map(|link| link.0 % (1 << STEP_BITS));
        // The start's link has no step.
        let mut steps: Vec<u8> =
            steps.take_while(|&step| step != 0).map(|step| step as u8).collect();
        steps.reverse();
        Some(steps)
    }

    /// The least estimate of the positions that it has expanded.
    pub(crate) fn least_estimate(&self) -> usize {
        self.frontier.least_taken + 1
    }

    /// The length of the open list over that of the closed one.
    pub(crate) fn open_per_expansion(&self) -> f64 {
        self.frontier.len() as f64 / self.space.closed.len() as f64
    }

    /// Gives all but about `bytes` of its memory back to the system. It cannot go on after that.
    pub(crate) fn free_memory(&mut self, bytes: u64) {
        self.space.trim(bytes);
        (self.space.closed, *self.frontier) = Default::default();
    }

    fn layer_start(&self) -> u32 {
        self.frontier.layer() as u32 * C::LAYER_WIDTH
    }

    /// Gives the bucket, the label and the link of a child that is not won.
    #[inline(always)]
    fn placing(&self) -> impl Fn(Child) -> (u32, Label, u32) + use<'a, P, C> {
        let (cost, cost_to_beat) = (self.cost, self.incumbent.cost);
        let (layer, most_fires) = (self.frontier.layer() as u32, self.problem.rules.most_fires());
        #[inline(always)]
        move |Child { planes, label, estimate, tag }| {
            let fires = estimate.max(1);
            let whole = label.cost() + cost.remaining(fires, planes, label.step());
            let is_allowed = label.fires() + u32::from(fires) <= u32::from(most_fires);
            let bucket = (whole / C::LAYER_WIDTH).max(layer) * C::BUCKETS_PER_LAYER
                + u32::from(fires - 1).min(C::BUCKETS_PER_LAYER - 1);
            let bucket = if is_allowed & (whole < cost_to_beat) { bucket } else { NOWHERE };
            (bucket, label, Link::new(tag, label.step()).0)
        }
    }

    fn expand_start(&mut self, expander: &mut Expander<'_>) -> Result<(), StopReason> {
        let (Problem { rules, start, step: from, .. }, cost) = (self.problem, self.cost);
        self.space.closed.push(0, &mut self.space.memory)?;
        for (fired, flight) in expansion::first_fires(rules, start) {
            let (before, step, planes) = (Label::start(from), fired.step, flight.after);
            if rules.is_won(planes.into()) {
                self.incumbent.consider(self.problem, cost, &Win { before, tag: 0, step, flight });
                continue;
            }
            let label = before.after_fire(step, cost.of_move(fired).of(from, flight.passed));
            let is_small = start.planes.blocks() <= SMALL_BOARD;
            let estimate = if is_small { 1 } else { expander.heuristic.estimate(planes) };
            let (bucket, _, link) = self.placing()(Child { planes, label, estimate, tag: 0 });
            let node = (bucket, Key::<P>::new(planes, label).join(link));
            self.frontier
                .extend((bucket != NOWHERE).then_some(node).into_iter(), &mut self.space.memory)?;
        }
        Ok(())
    }
}

impl<P: Packing, C: Cost> Algorithm for AStar<'_, P, C> {
    fn advance(&mut self, expander: &mut Expander<'_>) -> Result<Status, StopReason> {
        if self.space.closed.is_empty() {
            self.expand_start(expander)?;
        }
        let goes_on = self.frontier.advance()
            && self.layer_start() < self.incumbent.cost
            && self.layer_start() <= self.problem.most_cost;
        Ok(if goes_on { Status::InProgress } else { Status::Finished })
    }

    fn expand_batch(&mut self, expander: &mut Expander<'_>) -> Result<(), StopReason> {
        let (problem, cost, set) = (self.problem, self.cost, expander.instructions);
        let Workspace { memory, table, closed } = &mut *self.space;
        let first = closed.len();
        Link::check_room(first + PARENTS)?;
        let (nodes, slots) = (self.frontier.pop(PARENTS, memory), table.slots::<P>(first, memory)?);
        let tags = expander.batch.parents.admit(nodes, slots, |old, new| {
            old.has_position_of(new) & cost.dominates(old.label(), new.label())
        });
        closed.extend(tags, memory)?;
        // The children's links lead to where their parents now are in the closed list.
        tags.iter_mut().zip(first as u32..).for_each(|(tag, index)| *tag = index);

        let take_win = &mut |win| {
            self.incumbent.consider(problem, cost, &win);
            ControlFlow::Break(())
        };
        let children = expander.expand::<P>(problem.rules, C::MOVES, cost, take_win);
        let nodes = children.nodes::<P>(set, self.placing());
        Ok(self.frontier.extend(nodes, &mut self.space.memory)?)
    }

    fn stats(&self) -> Stats {
        Stats {
            expansions: self.space.closed.len() as u64,
            memory: self.space.memory.budget.peak(),
            lower_bound: self.layer_start().min(self.incumbent.cost) as usize,
            ..Stats::default()
        }
    }
}

#[test]
fn the_cap_on_expansions_is_named() {
    assert_eq!(Link::check_room(1 << 28), Ok(()));
    assert!(Link::check_room((1 << 28) + 1).unwrap_err().to_string().contains("2^28 expansions"));
}
