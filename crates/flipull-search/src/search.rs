//! The A* loop.
//!
//! It expands the frontier's lowest layer, a batch at a time, and keeps the cheapest win that it
//! has seen. Any other win costs at least the start of that layer. So the cheapest one is optimal
//! once the layer starts at its cost, or once the frontier is empty. An empty frontier with no win
//! proves that there is none.

use std::time::Instant;

use flipull_engine::{Puzzle, Step};

use crate::batch::{Children, PARENTS, Parents};
use crate::bound::Bound;
use crate::cost::Cost;
use crate::cpu::{Cpu, Job};
use crate::frontier::Frontier;
use crate::memory::{Memory, OutOfMemory};
use crate::node::{self, Key, Label, Link, Node};
use crate::stack::Stack;
use crate::table::Table;
use crate::wins::Wins;
use crate::{Options, Stats, StopReason};

/// How often the limits are looked at: about every tenth of a millisecond.
const BATCHES_PER_POLL: u32 = 32;

/// The buffers of a search, kept from one to the next.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    memory: Memory,
    table: Table,
    frontier: Frontier,
    /// The link of each expanded position, in order. The start is first.
    trail: Stack<u32>,
    popped: Vec<Node>,
    parents: Box<Parents>,
    children: Box<Children>,
}

/// One search of a puzzle that is not won at its start.
pub(crate) struct Search<'a, C> {
    puzzle: &'a Puzzle,
    options: &'a Options,
    deadline: Option<Instant>,
    cost: C,
    bound: &'a mut Bound,
    space: &'a mut Workspace,
    wins: Wins,
}

/// The steps of an optimal win, or `None` if there is no win.
pub(crate) type Proof = Result<Option<Vec<Step>>, StopReason>;

impl<C: Cost> Job for Search<'_, C> {
    type Output = (Proof, Stats);

    #[inline(always)]
    fn run(mut self, cpu: impl Cpu) -> Self::Output {
        let proof = self.explore(cpu).map(|()| self.wins.best_link.map(|link| self.steps_to(link)));
        (proof, self.stats())
    }
}

impl<'a, C: Cost> Search<'a, C> {
    pub(crate) fn new(
        puzzle: &'a Puzzle,
        options: &'a Options,
        deadline: Option<Instant>,
        cost: C,
        bound: &'a mut Bound,
        space: &'a mut Workspace,
    ) -> Self {
        space.memory.restart(options.memory_limit);
        space.table.restart();
        space.frontier.restart(C::BUCKETS_PER_LAYER as usize);
        space.trail.clear();
        let wins = Wins::new(puzzle, &cost);
        Self { puzzle, options, deadline, cost, bound, space, wins }
    }

    #[inline(always)]
    fn explore(&mut self, cpu: impl Cpu) -> Result<(), StopReason> {
        self.expand_start()?;
        let mut batches = 0_u32;
        while self.space.frontier.advance() && self.layer_start() < self.wins.best_cost {
            if batches.is_multiple_of(BATCHES_PER_POLL) {
                self.poll()?;
            }
            batches = batches.wrapping_add(1);
            self.expand_batch(cpu)?;
        }
        Ok(())
    }

    /// The start takes the engine's plain fire, which knows the magic block.
    fn expand_start(&mut self) -> Result<(), OutOfMemory> {
        let Workspace { memory, frontier, trail, .. } = &mut *self.space;
        trail.push(0, memory)?;
        let before = Label { cost: 0, fires: 0, step: Step::FIRST.get() };
        for (step, lane) in self.cost.steps(self.puzzle.ladder()) {
            let Ok(shot) = self.puzzle.start().fire(lane) else { continue };
            let (after, passed) = (shot.after().planes(), shot.passed());
            let (link, needs) = (Link::new(0, step.get()), self.bound.fires(after));
            if needs > 0 || !self.wins.consider(&self.cost, link, before, after, passed) {
                let cost = self.cost.after_fire(before, step, passed);
                let key = Key::new(after, Label { cost, fires: 1, step: step.get() });
                let bucket = self.wins.order(0).bucket(&self.cost, key, needs);
                frontier.extend([(bucket, node::join(key, link))].into_iter(), memory)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn expand_batch(&mut self, cpu: impl Cpu) -> Result<(), StopReason> {
        let Self { cost, wins, .. } = self;
        let Workspace { memory, table, frontier, trail, popped, parents, children } =
            &mut *self.space;
        let place = trail.len();
        Link::check_room(place + PARENTS)?;
        frontier.pop(popped, PARENTS, memory);
        trail.extend(parents.admit(popped, table.slots(place, memory)?, cost), memory)?;
        parents.find_legal_fires(place as u32, &wins.lanes);
        children.fire(parents, &wins.lanes, cost, cpu);
        children.estimate(self.bound);
        children.take_wins(|link, parent, before| wins.consider_fire(cost, link, before, parent));
        children.sort(wins.order(frontier.layer()), cost);
        Ok(children.queue(frontier, memory)?)
    }

    fn steps_to(&self, last: Link) -> Vec<Step> {
        let Workspace { memory, trail, .. } = &*self.space;
        let earlier = |link: &Link| Some(Link(trail.get(link.parent(), memory)));
        // The start's link has no step.
        let links = std::iter::successors(Some(last), earlier);
        let mut steps: Vec<Step> = links.map_while(|link| Step::new(link.step()).ok()).collect();
        steps.reverse();
        steps
    }

    fn layer_start(&self) -> u32 {
        self.space.frontier.layer() as u32 * C::LAYER_WIDTH
    }

    fn stats(&self) -> Stats {
        Stats {
            expansions: self.space.trail.len() as u64,
            memory: self.space.memory.peak(),
            lower_bound: self.layer_start().min(self.wins.best_cost) as usize,
        }
    }

    fn poll(&self) -> Result<(), StopReason> {
        if let Some(report) = &self.options.progress {
            report(self.stats());
        }
        if self.options.cancel.is_cancelled() {
            Err(StopReason::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(StopReason::Time)
        } else {
            Ok(())
        }
    }
}
