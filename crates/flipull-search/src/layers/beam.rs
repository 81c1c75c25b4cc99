//! A beam expands only the most promising few of each layer. It proves nothing unless it left none out,
//! but it finds a good win quickly.

use super::layer::{Layer, Note, Tag, Wanted};
use crate::heuristic;
use crate::storage::node::{Key, Node};
use crate::storage::packing::Packing;

#[derive(Clone, Copy)]
pub(crate) struct Beam {
    /// Each part keeps its share of this many. The parts are about alike, so that is nearly as good as
    /// keeping the best of the whole layer, and needs no word between threads.
    pub(crate) width: usize,
}

impl Beam {
    /// A guess at how far a node is from a wanted win, in eighths of a fire. Only its order matters.
    fn risk<P: Packing>(key: Key<P>, fires: u32, layer: &Layer<'_>) -> u32 {
        // A fire that is made counts in full. The estimate and the groups of touching blocks both speak of
        // the rest, so each counts less.
        const PER_FIRE: u32 = 8;
        const PER_FIRE_ESTIMATED: u32 = 6;
        const PER_GROUP: u32 = 2;
        const PER_PAIR: u32 = 2;
        let planes = key.planes();
        let pairs = heuristic::matching_neighbours(planes);
        let groups = planes.blocks().saturating_sub(pairs);
        let shortest =
            PER_FIRE * fires + PER_FIRE_ESTIMATED * Note::of(key).estimate + PER_GROUP * groups;
        let Wanted::Exactly(wanted) = layer.wanted else { return shortest };
        // The longest play removes one block a fire, which each pair of touching blocks makes less likely.
        let longest = (PER_FIRE * (fires + planes.blocks() - layer.fewest_left))
            .saturating_sub(PER_PAIR * pairs);
        // A play can miss on either side, so a longest that is too short counts as its mirror image.
        shortest.max((2 * PER_FIRE * wanted).saturating_sub(longest))
    }

    /// Moves the nodes to expand to the front of a `part`, and returns their number.
    pub(super) fn select<P: Packing, T: Tag>(
        self,
        part: &mut [Node<P, T>],
        layer: &Layer<'_>,
    ) -> usize {
        let kept = self.width / layer.parts;
        if part.len() <= kept {
            return part.len();
        }
        // Among equals the hash decides, so that the order of the part does not.
        let rank = |node| {
            let (key, tag): (Key<P>, T) = Key::split(node);
            let risk = Self::risk(key, tag.fires(), layer);
            u64::from(risk) << (u64::BITS - u16::BITS) | key.hash() >> u16::BITS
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
