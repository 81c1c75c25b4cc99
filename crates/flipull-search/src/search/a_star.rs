//! The A* loop.
//!
//! It expands the frontier's lowest layer, a batch at a time, and keeps the cheapest win that it
//! has seen. Any other win costs at least the start of that layer. So the cheapest one is optimal
//! once the layer starts at its cost, or once the frontier is empty. An empty frontier with no win
//! proves that there is none.
//!
//! A win is seen when its fire is made, not when it is expanded, since the cost of a winning fire
//! may differ from that of any other.

use flipull_engine::bits::{Flight, Planes, Rules, Start};

use super::batch::{Children, PARENTS, Parents};
use super::cost::Cost;
use super::cpu::{Cpu, Job};
use super::frontier::{Frontier, Priority};
use super::heuristic::Heuristic;
use super::memory::{Memory, OutOfMemory};
use super::node::{self, Key, Label, Link, Node};
use super::options::Limits;
use super::stack::Stack;
use super::transposition_table::TranspositionTable;
use crate::{Stats, StopReason};

/// How often the limits are looked at: about every tenth of a millisecond.
const BATCHES_PER_POLL: u32 = 32;

/// The buffers of a search, kept from one to the next.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    memory: Memory,
    table: TranspositionTable,
    frontier: Frontier,
    /// The link of each expanded position, in order. The start is first.
    trail: Stack<u32>,
    popped: Vec<Node>,
    parents: Box<Parents>,
    children: Box<Children>,
}

/// What to solve. It must not be won at its start.
pub(crate) struct Problem<'a, C> {
    pub(crate) rules: &'a Rules,
    pub(crate) start: Start,
    pub(crate) cost: &'a C,
}

/// How a search ended.
#[derive(Debug, Default)]
pub(crate) struct Ending {
    /// The steps of the cheapest win found. Unless the search stopped, nothing is cheaper.
    pub(crate) best: Option<Vec<u8>>,
    pub(crate) stopped: Option<StopReason>,
    pub(crate) stats: Stats,
}

/// The cheapest win so far.
struct Incumbent {
    cost: u32,
    last_fire: Option<Link>,
}

pub(crate) struct AStar<'a, C, H> {
    problem: Problem<'a, C>,
    heuristic: &'a mut H,
    limits: &'a Limits<'a>,
    space: &'a mut Workspace,
    incumbent: Incumbent,
}

impl<C: Cost, H: Heuristic> Job for AStar<'_, C, H> {
    type Output = Ending;

    #[inline(always)]
    fn run(mut self, cpu: impl Cpu) -> Ending {
        let stopped = self.explore(cpu).err();
        let best = self.incumbent.last_fire.map(|link| self.steps_to(link));
        Ending { best, stopped, stats: self.stats() }
    }
}

impl<'a, C: Cost, H: Heuristic> AStar<'a, C, H> {
    pub(crate) fn new(
        problem: Problem<'a, C>,
        heuristic: &'a mut H,
        limits: &'a Limits<'a>,
        space: &'a mut Workspace,
    ) -> Self {
        space.memory.restart(limits.memory());
        space.table.restart();
        space.frontier.restart(C::BUCKETS_PER_LAYER as usize);
        space.trail.clear();
        let incumbent = Incumbent { cost: u32::MAX, last_fire: None };
        Self { problem, heuristic, limits, space, incumbent }
    }

    #[inline(always)]
    fn explore(&mut self, cpu: impl Cpu) -> Result<(), StopReason> {
        self.expand_start()?;
        let mut batches = 0_u32;
        while self.space.frontier.advance() && self.layer_start() < self.incumbent.cost {
            if batches.is_multiple_of(BATCHES_PER_POLL) {
                self.limits.poll(self.stats())?;
            }
            batches = batches.wrapping_add(1);
            self.expand_batch(cpu)?;
        }
        Ok(())
    }

    /// The start is expanded alone, since its hand may be magic.
    fn expand_start(&mut self) -> Result<(), OutOfMemory> {
        let Self { problem, incumbent, .. } = self;
        let Workspace { memory, frontier, trail, .. } = &mut *self.space;
        trail.push(0, memory)?;
        let before = Label::start(1);
        for (fired, flight) in problem.rules.first_fires(problem.start) {
            let link = Link::new(0, fired.step);
            if !incumbent.consider(problem, link, before, flight) {
                let label = problem.cost.after_fire(before, fired.step, flight.passed);
                let needs = self.heuristic.estimate(flight.after);
                let bucket =
                    incumbent.priority(problem, 0).bucket(problem.cost, flight.after, label, needs);
                let node = node::join(Key::new(flight.after, label), link);
                frontier.extend([(bucket, node)].into_iter(), memory)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn expand_batch(&mut self, cpu: impl Cpu) -> Result<(), StopReason> {
        let Self { problem, incumbent, .. } = self;
        let Problem { rules, cost, .. } = *problem;
        let Workspace { memory, table, frontier, trail, popped, parents, children } =
            &mut *self.space;
        let place = trail.len();
        Link::check_room(place + PARENTS)?;
        frontier.pop(popped, PARENTS, memory);
        trail.extend(parents.admit(popped, table.slots(place, memory)?, cost), memory)?;
        parents.find_legal_moves(place as u32, rules);
        children.fire(parents, rules, cost, cpu);
        children.estimate(self.heuristic);
        children
            .take_wins(|link, parent, before| incumbent.fire_again(problem, link, before, parent));
        children.choose_buckets(incumbent.priority(problem, frontier.layer()), cost);
        Ok(children.queue(frontier, memory)?)
    }

    fn steps_to(&self, last: Link) -> Vec<u8> {
        let Workspace { memory, trail, .. } = &*self.space;
        let earlier = |link: &Link| Some(Link(trail.get(link.parent(), memory)));
        let links = std::iter::successors(Some(last), earlier);
        // The start's link has no step.
        let mut steps: Vec<u8> = links.map(Link::step).take_while(|&step| step != 0).collect();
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
            lower_bound: self.layer_start().min(self.incumbent.cost) as usize,
        }
    }
}

impl Incumbent {
    /// What a position must promise to be queued, while the frontier is at `layer`.
    #[inline(always)]
    fn priority<C>(&self, problem: &Problem<'_, C>, layer: usize) -> Priority {
        Priority {
            layer: layer as u32,
            cost_to_beat: self.cost,
            most_fires: problem.rules.most_fires(),
        }
    }

    /// Tells whether `flight`, the fire of `link`, wins the game, and keeps it if it is the best.
    fn consider(
        &mut self,
        problem: &Problem<'_, impl Cost>,
        link: Link,
        before: Label,
        flight: Flight,
    ) -> bool {
        if !problem.rules.is_won(flight.after.into()) {
            return false;
        }
        let cost =
            problem.cost.after_win(before, link.step(), flight.passed, flight.after.blocks());
        if cost < self.cost && before.fires() < problem.rules.most_fires().into() {
            *self = Self { cost, last_fire: Some(link) };
        }
        true
    }

    /// As [`Incumbent::consider`]. Wins are rare, so a batch keeps only where each fire was made.
    #[cold]
    fn fire_again(
        &mut self,
        problem: &Problem<'_, impl Cost>,
        link: Link,
        before: Label,
        parent: Planes,
    ) -> bool {
        let fired = problem.rules.moves().iter().find(|fired| fired.step == link.step());
        let flight = parent.fire(&fired.expect("a link's step is one of the moves").path);
        self.consider(problem, link, before, flight)
    }
}
