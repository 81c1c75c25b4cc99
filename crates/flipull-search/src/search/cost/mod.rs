//! What the search minimises. One search serves every cost.

mod fires;
mod frames;

use flipull_engine::bits::Planes;

pub(crate) use self::fires::Fires;
pub(crate) use self::frames::Frames;
use super::node::Label;

pub(crate) trait Cost {
    /// How many costs share a layer of the frontier.
    const LAYER_WIDTH: u32;

    /// Into how many buckets a layer is split, by the fires still needed.
    const BUCKETS_PER_LAYER: u32;

    /// The label after a fire from `step` that flew through the cells `passed`.
    fn after_fire(&self, before: Label, step: u8, passed: u64) -> Label;

    /// The whole cost of a play that wins with that fire.
    fn after_win(&self, before: Label, step: u8, passed: u64, blocks_left: u32) -> u32;

    /// A lower bound on the rest of the cost, for a player on `step` who needs at least `fires`
    /// more fires, and at least one.
    fn remaining(&self, fires: u8, planes: Planes, step: u8) -> u32;

    /// Whether, in one position, every win after `new` is matched by one after `old` that costs no
    /// more.
    fn dominates(&self, old: Label, new: Label) -> bool;
}
