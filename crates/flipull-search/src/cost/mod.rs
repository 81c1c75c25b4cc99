//! What the search minimises. One search serves every cost.

mod fires;
mod frames;

use flipull_engine::{Ladder, Lane, Step};

pub(crate) use self::fires::Fires;
pub(crate) use self::frames::Frames;
use crate::node::{Key, Label};

pub(crate) trait Cost {
    /// How many costs share a layer of the frontier.
    const LAYER_WIDTH: u32;

    /// Into how many buckets a layer is sorted, by the fires still needed.
    const BUCKETS_PER_LAYER: u32;

    /// The steps of `ladder` that are worth trying.
    fn steps(&self, ladder: Ladder) -> Vec<(Step, Lane)>;

    /// The cost after a fire from `step` that flew through the cells `passed`.
    fn after_fire(&self, before: Label, step: Step, passed: u64) -> u16;

    /// The whole cost of a play that wins with that fire.
    fn after_win(&self, before: Label, step: Step, passed: u64, blocks_left: u32) -> u32;

    /// A lower bound on the rest of the cost, for a position that needs at least `fires` more
    /// fires, and at least one.
    fn remaining(&self, fires: u8, key: Key) -> u32;

    /// Whether, in one position, every win after `new` is matched by one after `old` that costs no
    /// more.
    fn dominates(&self, old: Label, new: Label) -> bool;
}
