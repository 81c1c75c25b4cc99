//! The A* loop.
//!
//! It expands the frontier's lowest layer, a batch at a time, and keeps the cheapest win that it
//! has seen. Any other win costs at least the start of that layer. So the cheapest one is optimal
//! once the layer starts at its cost, or once the frontier is empty. An empty frontier with no win
//! proves that there is none.

use std::time::Instant;

use flipull_engine::internals::{Path, Planes};
use flipull_engine::{Goal, Puzzle, Step};

use crate::batch::{Batch, Child, PARENTS};
use crate::bound::Bound;
use crate::cost::Cost;
use crate::cpu::{Cpu, Job};
use crate::frontier::Frontier;
use crate::memory::{Memory, OutOfMemory};
use crate::node::{self, Key, Label, Link, Node};
use crate::stack::Stack;
use crate::table::Table;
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
    batch: Box<Batch>,
}

/// One search of a puzzle that is not won at its start.
pub(crate) struct Search<'a, C> {
    puzzle: &'a Puzzle,
    options: &'a Options,
    deadline: Option<Instant>,
    cost: C,
    bound: &'a mut Bound,
    space: &'a mut Workspace,
    lanes: Vec<(Step, Path)>,
    most_fires: u8,
    /// The cost of the cheapest win so far, and its last fire.
    best: (u32, Option<Link>),
}

/// The steps of an optimal win, or `None` if there is no win.
pub(crate) type Proof = Result<Option<Vec<Step>>, StopReason>;

impl From<OutOfMemory> for StopReason {
    fn from(_: OutOfMemory) -> Self {
        Self::Memory
    }
}

impl<C: Cost> Job for Search<'_, C> {
    type Output = (Proof, Stats);

    #[inline(always)]
    fn run(mut self, cpu: impl Cpu) -> Self::Output {
        let proof = self.explore(cpu).map(|()| self.best.1.map(|link| self.steps_to(link)));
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
        let steps = cost.steps(puzzle.ladder());
        let lanes = steps.into_iter().map(|(step, lane)| (step, Path::new(lane))).collect();
        let blocks = puzzle.start().board().blocks();
        let most_fires = puzzle.fire_limit().map_or(blocks, |limit| limit.min(blocks)) as u8;
        Self {
            puzzle,
            options,
            deadline,
            cost,
            bound,
            space,
            lanes,
            most_fires,
            best: (u32::MAX, None),
        }
    }

    #[inline(always)]
    fn explore(&mut self, cpu: impl Cpu) -> Result<(), StopReason> {
        self.expand_start()?;
        let mut batches = 0_u32;
        while self.space.frontier.advance() && self.layer_start() < self.best.0 {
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
        self.space.trail.push(0, &mut self.space.memory)?;
        let before = Label { cost: 0, fires: 0, step: Step::FIRST.get() };
        for (step, lane) in self.cost.steps(self.puzzle.ladder()) {
            let Ok(shot) = self.puzzle.start().fire(lane) else { continue };
            let (planes, passed) = (shot.after().planes(), shot.passed());
            let cost = self.cost.after_fire(before, step, passed);
            let key = Key::new(planes, Label { cost, fires: 1, step: step.get() });
            let child =
                Child { key, link: Link::new(0, step.get()), needs: self.bound.fires(planes) };
            if child.needs == 0 && self.is_won(planes) {
                self.record_win(&child, self.cost.after_win(before, step, passed, planes.blocks()));
            } else {
                self.queue(&child)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn expand_batch(&mut self, cpu: impl Cpu) -> Result<(), OutOfMemory> {
        let Workspace { memory, table, frontier, trail, popped, batch } = &mut *self.space;
        let place = trail.len();
        if place + PARENTS > Link::PLACES {
            return Err(OutOfMemory);
        }
        frontier.pop(popped, PARENTS, memory);
        let slots = table.slots(place, memory)?;
        trail.extend(batch.admit(popped, slots, &self.cost, cpu), memory)?;
        batch.expand(place as u32, &self.lanes, &self.cost, cpu);
        batch.estimate(self.bound, cpu);
        for row in 0..batch.child_count() {
            let child = self.space.batch.child(row);
            if child.needs > 0 || !self.try_win(row) {
                self.queue(&child)?;
            }
        }
        Ok(())
    }

    /// Adds a child that is not won to the frontier, unless it cannot beat the best win.
    #[inline(always)]
    fn queue(&mut self, child: &Child) -> Result<(), OutOfMemory> {
        let (label, needs) = (child.key.label(), child.needs.max(1));
        let estimate = u32::from(label.cost) + self.cost.remaining(needs, child.key);
        if estimate >= self.best.0 || label.fires + needs > self.most_fires {
            return Ok(());
        }
        let Workspace { memory, frontier, .. } = &mut *self.space;
        let layer = (estimate / C::LAYER_WIDTH).max(frontier.layer() as u32);
        let bucket =
            layer * C::BUCKETS_PER_LAYER + u32::from(needs - 1).min(C::BUCKETS_PER_LAYER - 1);
        frontier.push(bucket as usize, node::join(child.key, child.link), memory)
    }

    /// Tells whether a child of the batch, which has few enough blocks, is won.
    #[cold]
    fn try_win(&mut self, row: usize) -> bool {
        let child = self.space.batch.child(row);
        let is_won = self.is_won(child.key.planes());
        let lane = self.lanes.iter().find(|(step, _)| step.get() == child.link.step());
        if let Some(&(step, path)) = lane.filter(|_| is_won) {
            let (parent, before) = self.space.batch.parent(row);
            let flight = parent.fire(&path);
            self.record_win(
                &child,
                self.cost.after_win(before, step, flight.passed, flight.after.blocks()),
            );
        }
        is_won
    }

    /// For a position that has few enough blocks.
    fn is_won(&self, planes: Planes) -> bool {
        self.puzzle.goal() == Goal::Reach
            || !self.lanes.iter().any(|(_, path)| planes.can_fire(path))
    }

    fn record_win(&mut self, child: &Child, cost: u32) {
        if cost < self.best.0 && child.key.label().fires <= self.most_fires {
            self.best = (cost, Some(child.link));
        }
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
            lower_bound: self.layer_start().min(self.best.0) as usize,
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
