//! Searching by the number of blocks left, as the beam and the layered proof do.
//!
//! Every fire removes a block. So once all positions with more blocks are expanded, every way to a
//! position is known. Each is expanded about once, and a layer that is done can be forgotten.

use super::{Algorithm, Problem, Status};
use crate::search::cost::Fires;
use crate::search::expansion::{self, Child, Expander, Moves};
use crate::search::storage::frontier::Frontier;
use crate::search::storage::memory::Memory;
use crate::search::storage::node::{Key, Label, STEP_BITS};
use crate::search::storage::packing::Packing;
use crate::search::storage::positions::PARENTS;
use crate::search::storage::transposition_table::{Growth, TranspositionTable};
use crate::{Stats, StopReason};

/// What a layered search looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    AnyWin,
    /// The shortest win that has fewer fires than this.
    FewerFires(u32),
}

/// The order in which positions are expanded.
pub(crate) trait Order: Copy {
    /// The buckets in a layer of the frontier.
    const BUCKETS: u32;

    /// The most positions of such a layer to expand.
    fn width(self) -> usize;

    /// For a child with this many blocks `removed` since the start, which could still win with
    /// `slack` more fires than its estimate.
    fn bucket(self, child: Child, removed: u32, slack: u32, aim: Aim) -> u32;
}

/// A node's tag: the first steps of its play, as many as fit, with the latest lowest. No layer is
/// kept, so there is no way back through them.
#[derive(Clone, Copy)]
struct Opening(u32);

impl Opening {
    const STEPS: u32 = 7;

    #[inline(always)]
    fn then(self, step: u8, fires: u32) -> Self {
        if fires <= Self::STEPS { Self(self.0 << STEP_BITS | u32::from(step)) } else { self }
    }

    fn steps(self) -> Vec<u8> {
        let step = |nth| ((self.0 >> (nth * STEP_BITS)) % (1 << STEP_BITS)) as u8;
        (0..Self::STEPS).rev().map(step).filter(|&step| step != 0).collect()
    }
}

pub(crate) struct LayeredSearch<'a, P: Packing, O> {
    problem: Problem<'a>,
    aim: Aim,
    order: O,
    memory: Memory,
    table: TranspositionTable,
    frontier: Frontier<P::Node>,
    /// The layer in hand: its number, its size, and how many of it are expanded.
    layer: (usize, usize, usize),
    fires_to_beat: u32,
    best: Option<Opening>,
    is_started: bool,
    is_complete: bool,
    expansions: u64,
}

impl<'a, P: Packing, O: Order> LayeredSearch<'a, P, O> {
    pub(crate) fn new(problem: Problem<'a>, aim: Aim, order: O, memory_limit: u64) -> Self {
        let (mut memory, mut table, mut frontier) =
            <(Memory, TranspositionTable, Frontier<_>)>::default();
        memory.restart(memory_limit);
        table.restart(Growth::WithLayer);
        frontier.restart(O::BUCKETS as usize);
        // A win never takes more fires than there are blocks.
        let too_many = problem.start.planes.blocks() + 1;
        let fires_to_beat =
            if let Aim::FewerFires(fires) = aim { fires.min(too_many) } else { too_many };
        let (layer, best, is_started, is_complete, expansions) = ((0, 0, 0), None, false, true, 0);
        Self {
            problem,
            aim,
            order,
            memory,
            table,
            frontier,
            layer,
            fires_to_beat,
            best,
            is_started,
            is_complete,
            expansions,
        }
    }

    /// The fires of the best win, and its first steps.
    pub(crate) fn best(&self) -> Option<(u32, Vec<u8>)> {
        self.best.map(|opening| (self.fires_to_beat, opening.steps()))
    }

    /// Whether it left no position out, so that there is no win, or no better one.
    pub(crate) fn is_complete(&self) -> bool {
        self.is_complete
    }

    fn note_win(&mut self, before: Opening, step: u8, fires: u32) {
        if fires < self.fires_to_beat {
            (self.fires_to_beat, self.best) = (fires, Some(before.then(step, fires)));
        }
    }

    /// The bucket and the node of a child that may lead to a better win.
    #[inline(always)]
    fn node(&self, child: Child) -> (u32, P::Node) {
        let Child { planes, label, estimate, tag } = child;
        let slack = self.fires_to_beat - 1 - label.fires() - u32::from(estimate.max(1));
        let removed = self.problem.start.planes.blocks() - planes.blocks();
        let opening = Opening(tag).then(label.step(), label.fires());
        (
            self.order.bucket(child, removed, slack, self.aim),
            Key::<P>::new(planes, label).join(opening.0),
        )
    }

    #[inline(always)]
    fn queue(&mut self, children: impl Iterator<Item = Child>) -> Result<(), StopReason> {
        for child in children {
            if child.label.fires() + u32::from(child.estimate.max(1)) < self.fires_to_beat {
                self.frontier.extend([self.node(child)].into_iter(), &mut self.memory)?;
            }
        }
        Ok(())
    }
}

impl<P: Packing, O: Order> Algorithm for LayeredSearch<'_, P, O> {
    fn advance(&mut self, expander: &mut Expander<'_>) -> Result<Status, StopReason> {
        let Problem { rules, start, .. } = self.problem;
        if !std::mem::replace(&mut self.is_started, true) {
            for (fired, flight) in expansion::first_fires(rules, start) {
                let (planes, label) = (flight.after, Label::start(0).after_fire(fired.step, 1));
                if rules.is_won(planes.into()) {
                    self.note_win(Opening(0), fired.step, 1);
                }
                let estimate = expander.heuristic.estimate(planes);
                self.queue([Child { planes, label, estimate, tag: 0 }].into_iter())?;
            }
        }
        let goes_on = self.frontier.advance() && (self.aim != Aim::AnyWin || self.best.is_none());
        Ok(if goes_on { Status::InProgress } else { Status::Finished })
    }

    fn expand_batch(&mut self, expander: &mut Expander<'_>) -> Result<(), StopReason> {
        let Self { aim, frontier, memory, table, layer: (layer, size, expanded), .. } = self;
        if *layer != frontier.layer() {
            frontier.free_layers(*layer..frontier.layer());
            (*layer, *size, *expanded) = (frontier.layer(), frontier.layer_size(), 0);
        }
        let nodes = frontier.pop(PARENTS, memory);
        if *expanded >= self.order.width() {
            self.is_complete = false;
            return Ok(());
        }
        let ignores_fires = *aim == Aim::AnyWin;
        let dominates = |old: Label, new: Label| ignores_fires | (old.fires() <= new.fires());
        let count =
            expander.batch.parents.admit(nodes, table.slots::<P>(*size, memory)?, dominates).len();
        (*expanded, self.expansions) = (*expanded + count, self.expansions + count as u64);

        let (rules, set) = (self.problem.rules, expander.instructions);
        let children = expander.expand::<P>(rules, Moves::Distinct, &Fires, &mut |win| {
            self.note_win(Opening(win.tag), win.step, win.before.fires() + 1);
        });
        set.run(
            self,
            #[inline(always)]
            |_, search| search.queue(children.within::<P>(search.fires_to_beat - 1)),
        )
    }

    fn stats(&self) -> Stats {
        Stats { expansions: self.expansions, memory: self.memory.peak(), ..Stats::default() }
    }
}
