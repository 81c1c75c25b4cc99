//! Lower bounds on the fires that a position needs: A*'s h.

mod additive;
mod layout;
pub(super) mod pattern_database;
mod sharing;
mod stuck;

use flipull_engine::bits::{Planes, Rules, Start};

pub(crate) use self::additive::Additive;
pub(crate) use self::stuck::fewest_blocks_left;
use super::batch::{CHILDREN, Positions};

/// It must be admissible: never more than the fires of the shortest win. The search asks the
/// engine what is won, so a weak heuristic makes it slow, and never wrong.
pub(crate) trait Heuristic {
    fn estimate(&mut self, planes: Planes) -> u8;

    /// Fills `needs` with the estimates of the first positions.
    #[inline(always)]
    fn estimate_batch(&mut self, positions: &Positions<CHILDREN>, needs: &mut [u8]) {
        for (index, needs) in needs.iter_mut().enumerate() {
            *needs = self.estimate(positions.planes(index));
        }
    }
}

/// How many blocks a win may leave beyond one of each kind, the hand included.
pub(crate) fn spare_blocks(rules: &Rules, start: Start) -> usize {
    let most_left = rules.target().min(start.planes.blocks() as usize);
    (most_left + 1).saturating_sub(kinds_among(start, u64::MAX))
}

/// The number of kinds in the hand and in these cells of the board.
fn kinds_among(start: Start, cells: u64) -> usize {
    let mut is_present = start.planes.by_kind().map(|kind| kind & cells != 0);
    is_present[0] |= !start.is_magic;
    is_present.iter().filter(|&&present| present).count()
}
