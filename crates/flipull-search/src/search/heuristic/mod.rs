//! Lower bounds on the fires that a position needs: A*'s h.

mod additive;
mod lists;
pub(super) mod pattern_database;
mod sharing;
mod stuck;
#[cfg(feature = "large-grids")]
mod wide;
mod wildcards;

use flipull_engine::bits::{Planes, Rules, Start};

pub(crate) use self::additive::Additive;
pub(crate) use self::stuck::fewest_blocks_left;
#[cfg(feature = "large-grids")]
pub(crate) use self::wide::WideAdditive;
use super::batch::{CHILDREN, Positions};
use super::packing::Packing;

/// It must be admissible: never more than the fires of the shortest win. The search asks the
/// engine what is won, so a weak heuristic makes it slow, and never wrong.
pub(crate) trait Heuristic<P: Packing> {
    fn estimate(&mut self, planes: Planes) -> u8;

    /// The most that it gives a position that is won.
    #[inline(always)]
    fn most_at_a_win(&self) -> u8 {
        0
    }

    /// Writes the estimates of the first `count` positions to `needs`, and perhaps junk after them.
    #[inline(always)]
    fn estimate_batch(
        &mut self,
        positions: &Positions<CHILDREN>,
        count: usize,
        needs: &mut [u8; CHILDREN],
    ) {
        for (index, needs) in needs[..count].iter_mut().enumerate() {
            *needs = self.estimate(positions.planes::<P>(index));
        }
    }
}

/// Says nothing about any position.
pub(crate) struct Zero;

impl<P: Packing> Heuristic<P> for Zero {
    #[inline(always)]
    fn estimate(&mut self, _: Planes) -> u8 {
        0
    }
}

/// What an estimate counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Fires,
    /// Eight points for a fire, and one for each spare block that is left. Frames cost in about
    /// that proportion, so it also bounds the frames of the clearing.
    Points,
}

impl Measure {
    /// What a fire counts, and what a spare block does.
    pub(crate) fn weights(self) -> (u8, u8) {
        match self {
            Self::Fires => (1, 0),
            Self::Points => (8, 1),
        }
    }
}

/// How many blocks a win may leave beyond one of each kind, the hand included.
pub(crate) fn spare_blocks(rules: &Rules, start: Start) -> usize {
    let most_left = rules.most_blocks_left().unwrap_or(0).min(start.planes.blocks());
    (most_left + 1).saturating_sub(kinds_among(start, u64::MAX)) as usize
}

/// The number of kinds in the hand and in these cells of the board.
pub(crate) fn kinds_among(start: Start, cells: u64) -> u32 {
    let is_present =
        |&kind: &usize| start.planes.cells_of(kind) & cells != 0 || (kind == 0 && !start.is_magic);
    (0..1 << start.planes.kinds.len()).filter(is_present).count() as u32
}

/// A guess at how easy a position is, and no bound: the pairs of blocks of one kind that touch.
#[inline(always)]
pub(crate) fn matching_neighbours(planes: Planes) -> u32 {
    let pairs = |shift: u32| {
        let differ =
            planes.kinds.into_iter().fold(0, |cells, plane| cells | plane ^ plane >> shift);
        (planes.occupied & planes.occupied >> shift & !differ).count_ones()
    };
    pairs(1) + pairs(u8::BITS)
}
