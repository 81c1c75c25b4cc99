//! Every fire costs 1.

use flipull_engine::bits::{Move, Planes};

use super::{Cost, MoveCost, Moves, Win};
use crate::search::storage::node::Label;

pub(crate) struct Fires;

impl MoveCost for Fires {
    #[inline(always)]
    fn of(&self, _: u8, _: u64) -> u32 {
        1
    }
}

impl Cost for Fires {
    const LAYER_WIDTH: u32 = 1;
    const BUCKETS_PER_LAYER: u32 = 16;
    const MOVES: Moves = Moves::Distinct;

    #[inline(always)]
    fn of_move(&self, _: Move) -> impl MoveCost {
        Self
    }

    fn of_win(&self, win: &Win) -> u32 {
        win.before.cost() + 1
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
