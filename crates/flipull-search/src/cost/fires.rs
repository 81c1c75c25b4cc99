//! Every fire costs 1.

use flipull_engine::{Ladder, Lane, Step};

use super::Cost;
use crate::node::{Key, Label};

pub(crate) struct Fires;

impl Cost for Fires {
    const LAYER_WIDTH: u32 = 1;
    const BUCKETS_PER_LAYER: u32 = 16;

    /// Steps that share a lane are the same move, so the lowest stands for them.
    fn steps(&self, ladder: Ladder) -> Vec<(Step, Lane)> {
        let lowest = |lane| ladder.open_steps().find(|&(_, other)| other == lane);
        ladder.open_steps().filter(|&(step, lane)| lowest(lane) == Some((step, lane))).collect()
    }

    #[inline(always)]
    fn after_fire(&self, before: Label, _: Step, _: u64) -> u16 {
        before.cost + 1
    }

    fn after_win(&self, before: Label, _: Step, _: u64, _: u32) -> u32 {
        u32::from(before.cost) + 1
    }

    #[inline(always)]
    fn remaining(&self, fires: u8, _: Key) -> u32 {
        u32::from(fires)
    }

    #[inline(always)]
    fn dominates(&self, old: Label, new: Label) -> bool {
        old.cost <= new.cost
    }
}
