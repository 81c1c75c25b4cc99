//! Expanding many positions at once, for every algorithm.
//!
//! Whether a lane is legal cannot be predicted, and a table lookup can miss the cache. One position
//! at a time, the processor would wait for both. So the work is split into passes, each a short
//! loop without a branch over a structure of arrays. Such loops vectorise, and their loads overlap.

mod children;
mod parents;

use std::ops::ControlFlow;

use flipull_engine::bits::{Flight, Move, Rules, Start};

pub(crate) use self::children::{Child, Children, NEVER, NOWHERE};
pub(crate) use self::parents::Parents;
use super::cost::{Cost, Moves, Win};
use super::cpu::InstructionSet;
use super::heuristic::{Heuristic, InFires};
use super::storage::packing::Packing;

/// The buffers of the passes.
#[derive(Debug)]
pub(crate) struct Batch {
    pub(crate) parents: Box<Parents>,
    pub(crate) children: Box<Children>,
}

impl Default for Batch {
    /// They are too big to pass through the stack.
    fn default() -> Self {
        Self { parents: bytemuck::zeroed_box(), children: bytemuck::zeroed_box() }
    }
}

/// What expands positions, and estimates their children in the unit `U`.
pub(crate) struct Expander<'a, U = InFires> {
    pub(crate) instructions: InstructionSet,
    pub(crate) batch: &'a mut Batch,
    pub(crate) heuristic: &'a mut dyn Heuristic<U>,
}

impl<U> Expander<'_, U> {
    /// The same with another `heuristic`, if there is one.
    pub(crate) fn with<'a>(
        &'a mut self,
        heuristic: Option<&'a mut dyn Heuristic<U>>,
    ) -> Expander<'a, U> {
        let heuristic = heuristic.unwrap_or(self.heuristic);
        Expander { instructions: self.instructions, batch: self.batch, heuristic }
    }

    /// Makes the children of the batch's parents. Those that win go to `take_win`. Where it ends
    /// the play, the child is estimated as never winning, as are those that the restrictions forbid.
    pub(crate) fn expand<P: Packing>(
        &mut self,
        rules: &Rules,
        moves: Moves,
        cost: &impl Cost,
        take_win: &mut dyn FnMut(Win) -> ControlFlow<()>,
    ) -> &mut Children {
        let (instructions, Batch { parents, children }) = (self.instructions, &mut *self.batch);
        parents.find_moves::<P>(instructions, rules, moves);
        children.fire::<P>(instructions, parents, rules, cost);
        children.estimate(instructions, self.heuristic);
        children.rule_out_forbidden::<P>(rules);
        children.take_wins::<P>(self.heuristic.most_at_a_win(), rules, take_win);
        children
    }
}

/// The fires from the start, which is expanded alone since its hand may be magic.
pub(crate) fn first_fires(rules: &Rules, start: Start) -> impl Iterator<Item = (Move, Flight)> {
    rules.first_fires(start).filter(move |(_, flight)| rules.allows(start.planes, flight.after))
}
