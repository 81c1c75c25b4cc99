//! The additive heuristic, on a board with wildcards.
//!
//! Take any win. The first fire to touch a wildcard removes it. Give each wildcard that fire's kind
//! from the start, or any kind if none touches it. Every fire of the win then does just what it did
//! before, now on a board without wildcards. So the least estimate over all ways to colour the
//! wildcards is admissible.

use std::array;

use flipull_engine::bits::Planes;

use super::additive::{Additive, Lists};
use super::lists::GROUP;
use super::sharing::{Entry, least_sum, lesser, together};
use super::{Heuristic, pattern_database};
use crate::search::batch::{CHILDREN, Positions};
use crate::search::packing::Wild;

/// Each wildcard more makes four times the colourings. With more than this, the estimate is 0
/// until some are gone. The cartridge deals one.
const MOST_WILDCARDS: u32 = 3;

impl Heuristic<Wild> for Additive {
    fn most_at_a_win(&self) -> u8 {
        self.of_spare_blocks()
    }

    fn estimate(&mut self, planes: Planes) -> u8 {
        let (patterns, wildcards) = pattern_database::patterns(planes);
        if wildcards.count_ones() > MOST_WILDCARDS {
            return 0;
        }
        least_of_colourings(self, patterns, wildcards)
    }

    /// With one wildcard, four lookups more serve all four colourings.
    #[inline(always)]
    fn estimate_batch(
        &mut self,
        positions: &Positions<CHILDREN>,
        count: usize,
        needs: &mut [u8; CHILDREN],
    ) {
        let (plain, with_wildcards) = self.batch.places.split_at_mut(4);
        for child in 0..count.min(CHILDREN) {
            let (patterns, wildcards) = pattern_database::patterns(positions.planes::<Wild>(child));
            for (kind, pattern) in patterns.into_iter().enumerate() {
                plain[kind][child] = pattern_database::places(pattern);
                with_wildcards[kind][child] = pattern_database::places(pattern | wildcards);
            }
        }
        self.find_indices::<8>(count);
        for (group, needs) in
            needs.as_chunks_mut().0[..count.div_ceil(GROUP)].iter_mut().enumerate()
        {
            let length = self.length;
            *needs = least_of_four_colourings(self.fetch(8, group), length);
        }
        for (child, needs) in needs[..count].iter_mut().enumerate() {
            let planes = positions.planes::<Wild>(child);
            if planes.wildcards.count_ones() > 1 {
                *needs = Heuristic::<Wild>::estimate(self, planes);
            }
        }
    }
}

#[inline(always)]
fn least_of_four_colourings(lists: &mut Lists<GROUP>, length: usize) -> Entry<GROUP> {
    let [a, b, c, d, wild_a, wild_b, wild_c, wild_d, plain_pair, wild_pair] = lists;
    let (plain_pair, wild_pair) = (&mut plain_pair[..length], &mut wild_pair[..length]);
    let mut least = [u8::MAX; GROUP];
    for (third, fourth, pairs) in
        [(&*c, &*d, [(wild_a, &*b), (wild_b, &*a)]), (&*a, &*b, [(wild_c, &*d), (wild_d, &*c)])]
    {
        together(third, fourth, plain_pair);
        for (wild, partner) in pairs {
            together(wild, partner, wild_pair);
            least = lesser(least, least_sum(wild_pair, plain_pair));
        }
    }
    least
}

fn least_of_colourings(heuristic: &Additive, patterns: [u64; 4], wildcards: u64) -> u8 {
    if wildcards == 0 {
        return heuristic.of_patterns(patterns);
    }
    let first = 1 << wildcards.trailing_zeros();
    let coloured = |kind: usize| {
        let patterns = array::from_fn(|nth| patterns[nth] | if nth == kind { first } else { 0 });
        least_of_colourings(heuristic, patterns, wildcards ^ first)
    };
    (0..4).map(coloured).fold(u8::MAX, u8::min)
}
