//! What the search minimises. One search serves every cost.

mod fires;
mod frame_bound;
mod frames;
mod height_bound;
mod throw;

use flipull_engine::bits::{Flight, Move, Planes};

pub(crate) use self::fires::Fires;
pub(crate) use self::frame_bound::Outline;
pub(crate) use self::frames::Frames;
pub(crate) use self::height_bound::{HeightBound, Heights};
use crate::search::storage::node::Label;

/// Which of the legal moves to make.
#[derive(Clone, Copy)]
pub(crate) enum Moves {
    All,
    /// Not a row that would do just what column 1 does. Only frames tell the two apart.
    Distinct,
    /// Those that the parent's tag has a bit for.
    Tagged,
}

/// A fire that wins.
pub(crate) struct Win {
    /// The label of the position that it is made in.
    pub(crate) before: Label,
    /// The tag of that position.
    pub(crate) tag: u32,
    pub(crate) step: u8,
    pub(crate) flight: Flight,
}

/// What the fires of one move cost.
pub(crate) trait MoveCost {
    /// For a player who was on the step with number `from`, and a block that flew through `passed`.
    fn of(&self, from: u8, passed: u64) -> u32;
}

pub(crate) trait Cost {
    /// How many costs share a layer of the frontier.
    const LAYER_WIDTH: u32;

    /// Into how many buckets a layer is split, by the fires still needed.
    const BUCKETS_PER_LAYER: u32;

    /// The moves that may differ in their cost or their result.
    const MOVES: Moves;

    fn of_move(&self, fired: Move) -> impl MoveCost;

    /// The whole cost of a play that ends with `win`.
    fn of_win(&self, win: &Win) -> u32;

    /// A lower bound on the rest of the cost, for a player who has just fired from `step`, and
    /// needs at least `fires` more fires, and at least one.
    fn remaining(&self, fires: u8, planes: Planes, step: u8) -> u32;

    /// Whether, in one position, every win after `new` is matched by one after `old` that costs no
    /// more.
    fn dominates(&self, old: Label, new: Label) -> bool;
}
