//! Expanding many positions at once, for every search.
//!
//! Whether a lane is legal cannot be predicted, and a table lookup can miss the cache. One position
//! at a time, the processor would wait for both. So the work is split into passes, each a short
//! loop without a branch over a structure of arrays. Such loops vectorise, and their loads overlap.

mod children;
mod parents;

use std::ops::ControlFlow;

use flipull_engine::bits::{Rules, Start};

pub(crate) use self::children::{Child, Children, NEVER, NOWHERE};
use self::parents::Parents;
use crate::cost::Cost;
use crate::cpu::InstructionSet;
use crate::heuristic::{Aim, Heuristic};
use crate::storage::node::Label;
use crate::storage::packing::Packing;

/// Which of the legal moves to make.
#[derive(Clone, Copy)]
pub(crate) enum Moves {
    /// All, unless the cost cannot tell two apart.
    Useful,
    /// Those that the parent's tag has a bit for.
    Tagged,
    /// The batch is just this start, whose hand may be magic.
    First(Start),
}

/// How the children are estimated.
#[derive(Clone, Copy)]
pub(crate) enum Estimate {
    /// By the heuristic, if there is an aim.
    Informed,
    /// It says only whether too many blocks are left.
    Blind,
}

/// Takes a child that is won, after its parent's label, and says whether its play ends there.
pub(crate) type TakeWin<'a> = &'a mut dyn FnMut(Label, Child) -> ControlFlow<()>;

/// One thread's means to expand positions.
#[derive(Debug)]
pub(crate) struct Expander {
    pub(crate) instructions: InstructionSet,
    pub(crate) aim: Option<Aim>,
    /// The batch to expand.
    pub(crate) parents: Box<Parents>,
    children: Box<Children>,
    heuristic: Heuristic,
}

impl Expander {
    pub(crate) fn new(instructions: InstructionSet, aim: Option<Aim>) -> Self {
        // They are too big to pass through the stack.
        let (parents, children) = (bytemuck::zeroed_box(), bytemuck::zeroed_box());
        Self { instructions, aim, parents, children, heuristic: Heuristic::default() }
    }

    /// Makes the children of the parents. One whose play ends in a win is estimated as never winning, as
    /// are those that the restrictions forbid.
    pub(crate) fn expand<P: Packing, C: Cost>(
        &mut self,
        rules: &Rules,
        moves: Moves,
        estimate: Estimate,
        cost: &C,
        take_win: TakeWin<'_>,
    ) -> &mut Children {
        let Self { instructions: set, aim, parents, children, heuristic } = self;
        parents.find_moves::<P>(*set, rules, moves, C::TELLS_STEPS_APART);
        match moves {
            Moves::First(start) => children.fire_first::<P>(start, parents, rules, cost),
            _ => children.fire::<P>(*set, parents, rules, cost),
        }
        let aim = aim.as_ref().filter(|_| matches!(estimate, Estimate::Informed));
        match aim {
            Some(aim) => children.estimate::<P>(*set, heuristic, aim),
            None => children.estimate_blindly(*set, rules),
        }
        children.rule_out_forbidden::<P>(rules);
        children.take_wins::<P>(aim.map_or(0, Aim::most_at_a_win), rules, take_win);
        children
    }
}
