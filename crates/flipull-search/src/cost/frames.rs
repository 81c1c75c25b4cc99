//! Video frames: the climb to the step, the throw, and at the end the clearing.

use flipull_engine::bits::{Move, Planes, Rules, climb_frames};
use flipull_engine::{Step, Timing};

use super::Cost;
use super::frame_bound::{FrameBound, Outline};
use super::throw::Throw;
use crate::options::Objective;
use crate::storage::node::Label;

pub(crate) struct Frames {
    timing: Timing,
    throws: [Throw; Step::COUNT],
    /// Whether the limit on fires is low enough to rule out any play.
    counts_fires: bool,
    bound: FrameBound,
}

impl Frames {
    pub(crate) fn new(rules: &Rules, timing: Timing, outline: Outline) -> Self {
        let mut throws = [Throw::default(); Step::COUNT];
        for &fired in rules.moves() {
            throws[usize::from(fired.step - 1)] = Throw::new(timing, fired);
        }
        let counts_fires =
            u32::from(rules.most_fires()) + outline.fewest_left < outline.pile.count_ones();
        Self { timing, throws, counts_fires, bound: FrameBound::new(rules, timing, outline) }
    }
}

impl Cost for Frames {
    const UNIT: Objective = Objective::Frames;
    const CONTOUR_WIDTH: u32 = 8;
    const BUCKETS_PER_CONTOUR: u32 = 1;
    const TELLS_STEPS_APART: bool = true;

    #[inline(always)]
    fn of_move(&self, fired: Move) -> impl Fn(u8, u64) -> u32 {
        let throw = self.throws[usize::from(fired.step - 1)];
        #[inline(always)]
        move |from, passed| climb_frames(from, fired.step) + throw.frames(passed)
    }

    fn of_win(&self, before: Label, after: Label, blocks: u32) -> u32 {
        let on_last_step = before.cost() + climb_frames(before.step(), after.step());
        on_last_step + self.timing.finish(after.cost() - on_last_step, blocks as usize)
    }

    #[inline(always)]
    fn remaining(&self, fires: u8, planes: Planes, step: u8) -> u32 {
        self.bound.after_step(planes.blocks(), fires, step)
    }

    /// The old player can climb to the new one's step. Under a limit, fewer frames do not make up
    /// for more fires.
    #[inline(always)]
    fn dominates(&self, old: Label, new: Label) -> bool {
        let is_faster = old.cost() + climb_frames(old.step(), new.step()) <= new.cost();
        is_faster & (!self.counts_fires | (old.fires() <= new.fires()))
    }
}
