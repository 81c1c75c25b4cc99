//! Video frames: the climb to the step, the throw, and at the end the clearing.

use flipull_engine::bits::{Move, Planes, Rules, climb_frames};
use flipull_engine::{Step, Timing};

use super::prices::{Outline, Prices};
use super::throw::Throw;
use super::{Cost, Price};
use crate::search::batch::Win;
use crate::search::heuristic::Measure;
use crate::search::node::Label;

pub(crate) struct Frames {
    timing: Timing,
    throws: [Throw; Step::COUNT],
    /// Whether the limit on fires is low enough to rule out any play.
    counts_fires: bool,
    pub(crate) prices: Prices,
}

impl Frames {
    pub(crate) fn new(rules: &Rules, timing: Timing, outline: Outline, measure: Measure) -> Self {
        let mut throws = [Throw::default(); Step::COUNT];
        for &fired in rules.moves() {
            throws[usize::from(fired.step - 1)] = Throw::new(timing, fired);
        }
        let counts_fires =
            u32::from(rules.most_fires()) + outline.fewest_left < outline.pile.count_ones();
        Self { timing, throws, counts_fires, prices: Prices::new(rules, timing, outline, measure) }
    }

    #[inline(always)]
    fn throw(&self, step: u8) -> Throw {
        self.throws[usize::from(step - 1)]
    }
}

impl Cost for Frames {
    const LAYER_WIDTH: u32 = 8;
    const BUCKETS_PER_LAYER: u32 = 1;

    #[inline(always)]
    fn price_of(&self, fired: Move) -> impl Price {
        self.throw(fired.step)
    }

    fn of_win(&self, Win { link, before, flight }: &Win) -> u32 {
        let throw = self.throw(link.step()).frames(flight.passed);
        let finish = self.timing.finish(throw, flight.after.blocks() as usize);
        before.cost() + climb_frames(before.step(), link.step()) + finish
    }

    #[inline(always)]
    fn remaining(&self, fires: u8, planes: Planes, step: u8) -> u32 {
        self.prices.after_step(planes.blocks(), fires, step)
    }

    /// The old player can climb to the new one's step. Under a limit, fewer frames do not make up
    /// for more fires.
    #[inline(always)]
    fn dominates(&self, old: Label, new: Label) -> bool {
        let is_faster = old.cost() + climb_frames(old.step(), new.step()) <= new.cost();
        is_faster & (!self.counts_fires | (old.fires() <= new.fires()))
    }
}
