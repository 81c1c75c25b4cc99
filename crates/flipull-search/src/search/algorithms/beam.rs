//! Beam search: a layered search that expands only the most promising few of each layer. It proves
//! nothing unless it left none out, but it finds a good win quickly.

use super::layers::{Aim, Order};
use crate::search::expansion::Child;
use crate::search::heuristic;

// A position's promise is a guess at the length of its whole play, in quarters of a fire. A fire
// that is made counts in full. The estimate and the groups of touching blocks both speak of the rest,
// so they share its weight.
const PER_FIRE_MADE: u32 = 4;
const PER_FIRE_ESTIMATED: u32 = 3;
const PER_GROUP: u32 = 2;

#[derive(Clone, Copy)]
pub(crate) struct Beam {
    pub(crate) width: usize,
}

impl Order for Beam {
    const BUCKETS: u32 = 256;

    fn width(self) -> usize {
        self.width
    }

    #[inline(always)]
    fn bucket(
        self,
        Child { planes, label, estimate, .. }: Child,
        removed: u32,
        _: u32,
        aim: Aim,
    ) -> u32 {
        let groups = planes.blocks().saturating_sub(heuristic::matching_neighbours(planes));
        let made = if aim == Aim::AnyWin { 0 } else { label.fires() };
        let promise =
            PER_FIRE_MADE * made + PER_FIRE_ESTIMATED * u32::from(estimate) + PER_GROUP * groups;
        removed * Self::BUCKETS + promise.min(Self::BUCKETS - 1)
    }
}
