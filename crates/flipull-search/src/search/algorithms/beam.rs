//! Beam search: a layered search that expands only the most promising few of each layer. It proves
//! nothing unless it left none out, but it finds a good win quickly.

use super::layer_worker::{Play, Selection, Wanted, estimate_of};
use crate::search::heuristic;
use crate::search::storage::node::Key;
use crate::search::storage::packing::Packing;

/// Each part keeps this many of its own. The parts are about alike, so that is nearly as good as keeping
/// the best of the whole layer, and needs no word between threads.
const KEPT_PER_PART: usize = 256;
const MOST_PARTS: usize = 64;

pub(crate) struct Beam {
    pub(crate) width: usize,
    pub(crate) wanted: Wanted,
    /// No play leaves fewer blocks.
    pub(crate) fewest_left: u32,
    /// Fewer groups of touching blocks nearly always mean a shorter win, but on some boards a dead end.
    pub(crate) counts_groups: bool,
}

impl Beam {
    /// A guess at how far a node is from a wanted win, in eighths of a fire. Only its order matters.
    fn risk<P: Packing>(&self, node: &P::Node) -> u32 {
        // A fire that is made counts in full. The estimate and the groups of touching blocks both speak of
        // the rest, so each counts less.
        const PER_FIRE: u32 = 8;
        const PER_FIRE_ESTIMATED: u32 = 6;
        const PER_GROUP: u32 = 3;
        const PER_PAIR: u32 = 2;
        let (key, tag) = Key::<P>::split(node);
        let (planes, fires) = (key.planes(), Play(tag).fires());
        let pairs = heuristic::matching_neighbours(planes);
        let groups = if self.counts_groups { planes.blocks().saturating_sub(pairs) } else { 0 };
        let shortest =
            PER_FIRE * fires + PER_FIRE_ESTIMATED * estimate_of(key) + PER_GROUP * groups;
        let Wanted::Exactly(wanted) = self.wanted else { return shortest };
        // The longest play removes one block a fire, which each pair of touching blocks makes less likely.
        let longest = (PER_FIRE * (fires + planes.blocks() - self.fewest_left))
            .saturating_sub(PER_PAIR * pairs);
        // A play can miss on either side, so a longest that is too short counts as its mirror image.
        shortest.max((2 * PER_FIRE * wanted).saturating_sub(longest))
    }
}

impl<P: Packing> Selection<P> for Beam {
    fn parts(&self) -> usize {
        (self.width / KEPT_PER_PART).clamp(1, MOST_PARTS)
    }

    fn select(&self, part: &mut [P::Node]) -> usize {
        let kept = self.width / Selection::<P>::parts(self);
        if part.len() <= kept {
            return part.len();
        }
        // Among equals the hash decides, so that the order of the part does not.
        let rank = |node| {
            u64::from(self.risk::<P>(node)) << (u64::BITS - u16::BITS)
                | Key::<P>::split(node).0.hash() >> u16::BITS
        };
        let ranks: Vec<u64> = part.iter().map(rank).collect();
        let cut = *ranks.clone().select_nth_unstable(kept).1;
        let mut count = 0;
        for (index, rank) in ranks.into_iter().enumerate() {
            part[count] = part[index];
            count += usize::from(rank < cut);
        }
        count
    }
}
