//! The A* loop.
//!
//! It expands the frontier's lowest layer, a batch at a time, and keeps the cheapest win that it
//! has seen. Any other win costs at least the start of that layer. So the cheapest one is optimal
//! once the layer starts at its cost, or once the frontier is empty. An empty frontier with no win
//! proves that there is none.
//!
//! A win is seen when its fire is made, not when it is expanded, since the cost of a winning fire
//! may differ from that of any other.

use flipull_engine::bits::{Rules, Start};

use super::batch::{Children, PARENTS, Parents, Win};
use super::cost::{Cost, Price};
use super::cpu::{Cpu, Job};
use super::frontier::{Frontier, Priority};
use super::heuristic::Heuristic;
use super::memory::{Memory, OutOfMemory};
use super::node::{Key, Label, Link};
use super::options::Limits;
use super::packing::Packing;
use super::stack::Stack;
use super::transposition_table::{Growth, TranspositionTable};
use crate::{Stats, StopReason};

/// How often the limits are looked at: about every tenth of a millisecond.
const BATCHES_PER_POLL: u32 = 32;

/// The buffers of a search, kept from one to the next.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    pub(super) memory: Memory,
    pub(super) table: TranspositionTable,
    /// The link of each expanded position, in order. The start is first.
    trail: Stack<u32>,
    pub(super) parents: Box<Parents>,
    pub(super) children: Box<Children>,
}

/// What to solve. It must not be won at its start.
pub(crate) struct Problem<'a, C> {
    pub(crate) rules: &'a Rules,
    pub(crate) start: Start,
    /// The number of the step that the player starts on.
    pub(crate) step: u8,
    pub(crate) cost: &'a C,
    /// Wins that cost more are of no interest. It only ends the search early, so the steps that are
    /// found do not depend on it.
    pub(crate) most_cost: u32,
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

pub(crate) struct AStar<'a, P: Packing, C, H> {
    problem: Problem<'a, C>,
    heuristic: &'a mut H,
    limits: &'a Limits<'a>,
    space: &'a mut Workspace,
    frontier: &'a mut Frontier<P::Node>,
    incumbent: Incumbent,
}

/// Runs a search on, until it ends or has made this many expansions in all.
pub(crate) struct Until<'a, S>(pub(crate) &'a mut S, pub(crate) usize);

impl<P: Packing, C: Cost, H: Heuristic<P>> Job for Until<'_, AStar<'_, P, C, H>> {
    /// Whether it has ended with a proof.
    type Output = Result<bool, StopReason>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Self::Output {
        self.0.explore(self.1, cpu)
    }
}

impl<'a, P: Packing, C: Cost, H: Heuristic<P>> AStar<'a, P, C, H> {
    pub(crate) fn new(
        problem: Problem<'a, C>,
        heuristic: &'a mut H,
        limits: &'a Limits<'a>,
        space: &'a mut Workspace,
        frontier: &'a mut Frontier<P::Node>,
    ) -> Self {
        space.memory.restart(limits.memory);
        space.table.restart(Growth::WithExpansions);
        space.trail.clear();
        frontier.restart(C::BUCKETS_PER_LAYER as usize);
        let incumbent = Incumbent { cost: Label::ENDLESS, last_fire: None };
        Self { problem, heuristic, limits, space, frontier, incumbent }
    }

    #[inline(always)]
    fn explore(&mut self, most_expansions: usize, cpu: impl Cpu) -> Result<bool, StopReason> {
        if self.space.trail.is_empty() {
            self.expand_start()?;
        }
        let mut batches = 0_u32;
        while self.frontier.advance()
            && self.layer_start() < self.incumbent.cost
            && self.layer_start() <= self.problem.most_cost
        {
            if batches.is_multiple_of(BATCHES_PER_POLL) {
                self.limits.poll(self.stats())?;
                if self.space.trail.len() >= most_expansions {
                    return Ok(false);
                }
            }
            batches = batches.wrapping_add(1);
            self.expand_batch(cpu)?;
        }
        Ok(true)
    }

    pub(crate) fn heuristic(&mut self) -> &mut H {
        self.heuristic
    }

    /// Gives its memory back to the system. It cannot go on after that.
    pub(crate) fn free_memory(&mut self) {
        (*self.space, *self.frontier) = Default::default();
    }

    pub(crate) fn ending(&self, stopped: Option<StopReason>) -> Ending {
        let last_fire =
            self.incumbent.last_fire.filter(|_| self.incumbent.cost <= self.problem.most_cost);
        Ending { best: last_fire.map(|link| self.steps_to(link)), stopped, stats: self.stats() }
    }

    /// The start is expanded alone, since its hand may be magic.
    fn expand_start(&mut self) -> Result<(), OutOfMemory> {
        let Self { problem, incumbent, frontier, .. } = self;
        let Problem { rules, start, cost, .. } = *problem;
        let Workspace { memory, trail, .. } = &mut *self.space;
        trail.push(0, memory)?;
        let before = Label::start(problem.step);
        for (fired, flight) in rules.first_fires(start) {
            let (link, after) = (Link::new(0, fired.step), flight.after);
            if !rules.allows(start.planes, after) {
                continue;
            } else if rules.is_won(after.into()) {
                incumbent.consider(problem, &Win { link, before, flight });
                continue;
            }
            let label =
                before.after_fire(fired.step, cost.price_of(fired).of(problem.step, flight.passed));
            let bucket = incumbent.priority(rules, 0).bucket(
                cost,
                after,
                label,
                self.heuristic.estimate(after),
            );
            frontier
                .extend([(bucket, Key::<P>::new(after, label).join(link))].into_iter(), memory)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn expand_batch(&mut self, cpu: impl Cpu) -> Result<(), StopReason> {
        let Self { problem, incumbent, frontier, .. } = self;
        let Problem { rules, cost, .. } = *problem;
        let Workspace { memory, table, trail, parents, children } = &mut *self.space;
        let place = trail.len();
        Link::check_room(place + PARENTS)?;
        let (nodes, slots) = (frontier.pop(PARENTS, memory), table.slots::<P>(place, memory)?);
        trail.extend(parents.admit(nodes, slots, |old, new| cost.dominates(old, new)), memory)?;
        parents.find_legal_moves::<P>(|index, _| place as u32 + index, rules);
        children.fire::<P>(parents, rules, cost, cpu);
        children.estimate(self.heuristic, rules);
        children.take_wins(self.heuristic, rules, |win| incumbent.consider(problem, &win));
        children.choose_buckets::<P>(incumbent.priority(rules, frontier.layer()), cost);
        Ok(children.queue::<P>(frontier, memory)?)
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
        self.frontier.layer() as u32 * C::LAYER_WIDTH
    }

    fn stats(&self) -> Stats {
        Stats {
            expansions: self.space.trail.len() as u64,
            memory: self.space.memory.peak(),
            lower_bound: self.layer_start().min(self.incumbent.cost) as usize,
            ..Stats::default()
        }
    }
}

impl Incumbent {
    /// What a position must promise to be queued, while the frontier is at `layer`.
    #[inline(always)]
    fn priority(&self, rules: &Rules, layer: usize) -> Priority {
        Priority { layer: layer as u32, cost_to_beat: self.cost, most_fires: rules.most_fires() }
    }

    fn consider(&mut self, problem: &Problem<'_, impl Cost>, win: &Win) {
        let cost = problem.cost.of_win(win);
        if cost < self.cost && win.before.fires() < problem.rules.most_fires().into() {
            *self = Self { cost, last_fire: Some(win.link) };
        }
    }
}
