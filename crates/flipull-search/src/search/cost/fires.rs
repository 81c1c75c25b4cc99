//! Every fire costs 1.

use flipull_engine::bits::Planes;

use super::Cost;
use crate::search::node::Label;

pub(crate) struct Fires;

impl Cost for Fires {
    const LAYER_WIDTH: u32 = 1;
    const BUCKETS_PER_LAYER: u32 = 16;

    #[inline(always)]
    fn after_fire(&self, before: Label, step: u8, _: u64) -> Label {
        before.after_fire(step, 1)
    }

    fn after_win(&self, before: Label, _: u8, _: u64, _: u32) -> u32 {
        before.cost() + 1
    }

    #[inline(always)]
    fn remaining(&self, fires: u8, _: Planes, _: u8) -> u32 {
        u32::from(fires)
    }

    #[inline(always)]
    fn dominates(&self, old: Label, new: Label) -> bool {
        old.cost() <= new.cost()
    }
}
