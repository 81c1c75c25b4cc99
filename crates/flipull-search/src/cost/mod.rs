//! What the search minimises. One search serves every cost.

mod fires;
pub(crate) mod frame_bound;
mod frames;
pub(crate) mod throw;

use flipull_engine::bits::{Move, Planes};

pub(crate) use self::fires::Fires;
pub(crate) use self::frame_bound::Outline;
pub(crate) use self::frames::Frames;
use crate::options::Objective;
use crate::storage::node::Label;

pub(crate) trait Cost {
    const UNIT: Objective;

    /// How many costs share a contour of A*'s open list.
    const CONTOUR_WIDTH: u32;

    /// Into how many buckets a contour is split, by the fires still needed.
    const BUCKETS_PER_CONTOUR: u32;

    /// Whether two fires with the same result may differ in their cost.
    const TELLS_STEPS_APART: bool;

    /// What a fire of this move costs, given the number of the step that the player was on, and the
    /// cells that the block flew through.
    fn of_move(&self, fired: Move) -> impl Fn(u8, u64) -> u32;

    /// The whole cost of a win that leaves these `blocks`, given the labels around its last fire.
    fn of_win(&self, before: Label, after: Label, blocks: u32) -> u32;

    /// A lower bound on the rest of the cost, for a player who has just fired from `step`, and
    /// needs at least `fires` more fires, and at least one.
    fn remaining(&self, fires: u8, planes: Planes, step: u8) -> u32;

    /// Whether, in one position, every win after `new` is matched by one after `old` that costs no
    /// more.
    fn dominates(&self, old: Label, new: Label) -> bool;
}
