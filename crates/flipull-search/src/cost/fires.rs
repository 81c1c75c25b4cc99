//! Every fire costs 1.

use flipull_engine::bits::{Move, Planes};

use super::Cost;
use crate::options::Objective;
use crate::storage::node::Label;

pub(crate) struct Fires;

impl Cost for Fires {
    const UNIT: Objective = Objective::Fires;
    const CONTOUR_WIDTH: u32 = 1;
    const BUCKETS_PER_CONTOUR: u32 = 16;
    const TELLS_STEPS_APART: bool = false;

    #[inline(always)]
    fn of_move(&self, _: Move) -> impl Fn(u8, u64) -> u32 {
        |_, _| 1
    }

    fn of_win(&self, _: Label, after: Label, _: u32) -> u32 {
        after.cost()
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
