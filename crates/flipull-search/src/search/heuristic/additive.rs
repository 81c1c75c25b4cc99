//! The sum of a pattern database over the kinds, by cost partitioning.
//!
//! Every fire has exactly one kind. Take one kind alone, charge 1 for its own fires, and let the
//! fires of other kinds do for free whatever they could do to it. A real win is then a play of
//! that small game for each kind, and each real fire is charged in just one of them. So the
//! optima of the small games add up to an admissible heuristic. `flipull-tables` has them.
//!
//! No kind dies out. A win leaves at most `target + 1` blocks, the hand included, so there are
//! `target + 1 - kinds` spare blocks. The estimate is the least sum over all ways to share them.
//!
//! The kinds share the wildcards too. In any win, the first fire to touch a wildcard removes it.
//! Give each wildcard that fire's kind from the start, or any kind if none touches it. Every fire of
//! the win then does just what it did before, now on a board without wildcards. So the least sum over
//! all ways to colour the wildcards is admissible. With many wildcards there are too many ways, and each
//! kind's own blocks are looked up by their counts alone. That holds for every colouring, since in the
//! count game a block more never helps.

use std::marker::PhantomData;

use flipull_engine::bits::Planes;
use flipull_tables::Place;

use super::lists::Lists;
use super::pairs;
use super::pattern_database::PatternDatabase;
use super::sharing::Shape;
use super::{Heuristic, InFires, Unit};
use crate::search::cpu::InstructionSet;
use crate::search::storage::packing::Packing;
use crate::search::storage::positions::{CHILDREN, Positions};

/// Each wildcard more doubles the patterns, so no more than this are coloured. The cartridge deals one.
const MOST_WILDCARDS: u32 = 2;
/// A batch is padded to as many bytes as a vector of AVX2 has.
const PADDING: usize = 32;
/// A search that never has a batch this big is over before a table of pairs would be built.
const LEAST_FOR_PAIRS: usize = 128;

/// For each position: the keys of its kinds, the hand's first, and last that of its wildcards.
type Keys<const LEN: usize> = [[u64; LEN]; WILDCARDS + 1];
const WILDCARDS: usize = 8;

/// For positions in the packing `P`, from the database `D`.
#[derive(Debug)]
pub(crate) struct Additive<P, D, U = InFires> {
    lookup: Lookup,
    keys: Box<Keys<CHILDREN>>,
    /// Those of the positions with one number of wildcards.
    picked_keys: Box<Keys<CHILDREN>>,
    types: PhantomData<(P, D, U)>,
}

/// The part that is the same for every packing.
#[derive(Debug)]
struct Lookup {
    kinds: usize,
    spare: usize,
    lists: Lists,
    /// For each kind with each subset of the wildcards, the place of each position's pattern.
    places: Vec<Place>,
    with_wildcards: Vec<u64>,
    sums: Vec<u8>,
}

impl<P, D: PatternDatabase, U: Unit> Default for Additive<P, D, U> {
    fn default() -> Self {
        let (lists, (places, with_wildcards, sums)) =
            (Lists::new(D::table(), U::WEIGHTS), Default::default());
        let lookup = Lookup { kinds: 2, spare: 0, lists, places, with_wildcards, sums };
        Self {
            lookup,
            keys: bytemuck::zeroed_box(),
            picked_keys: bytemuck::zeroed_box(),
            types: PhantomData,
        }
    }
}

impl<P, D, U> Additive<P, D, U> {
    /// Makes it the heuristic for at most so many `kinds`, and wins that leave at most `spare` blocks
    /// more than one of each.
    pub(crate) fn aim(&mut self, kinds: usize, spare: usize) -> &mut Self {
        (self.lookup.kinds, self.lookup.spare) = (kinds.max(2), spare);
        self.lookup.lists.reach(spare + 1);
        self
    }
}

impl<P: Packing, D: PatternDatabase, U: Unit> Heuristic<U> for Additive<P, D, U> {
    fn estimate(&mut self, planes: Planes) -> u8 {
        let (mut keys, mut kinds, mut estimate) = ([[0]; WILDCARDS + 1], 0, [0]);
        for kind in 0..P::LABELS {
            keys[kinds] = [D::key(planes.cells_of(kind))];
            kinds += usize::from(kind == 0 || keys[kinds] != [0]);
        }
        keys[WILDCARDS] = [D::key(planes.wildcards)];
        self.lookup.estimate::<D, 1>(
            InstructionSet::Portable,
            &mut keys,
            planes.wildcards.count_ones(),
            1,
            &mut estimate,
        );
        estimate[0]
    }

    fn estimate_batch(
        &mut self,
        set: InstructionSet,
        positions: &Positions<CHILDREN>,
        count: usize,
        estimates: &mut [u8; CHILDREN],
    ) {
        let (Self { lookup, keys, picked_keys, .. }, count) = (self, count.min(CHILDREN));
        find_keys::<P, D>(set, positions, count, lookup.kinds, keys);
        let wildcards = |key: &u64| if P::HAS_WILDCARDS { key.count_ones() } else { 0 };
        let most = set.run(
            keys,
            #[inline(always)]
            |_, keys| keys[WILDCARDS][..count].iter().map(wildcards).fold(0, u32::max),
        );
        if most <= MOST_WILDCARDS {
            return lookup.estimate::<D, CHILDREN>(set, keys, most, count, estimates);
        }
        // Those with too many are estimated in a batch of their own, and so is each smaller number.
        let mut picked = [0; CHILDREN];
        for number in 0..=MOST_WILDCARDS + 1 {
            // Every index is written, and the next overwrites one that is not wanted.
            let mut wanted = 0;
            for (index, key) in (0_u16..).zip(&keys[WILDCARDS][..count]) {
                picked[wanted] = index;
                wanted += usize::from(wildcards(key).min(MOST_WILDCARDS + 1) == number);
            }
            let (picked, mut found) =
                (picked[..wanted].iter().map(|&index| usize::from(index)), [0; CHILDREN]);
            for nth in (0..lookup.kinds).chain([WILDCARDS]) {
                picked_keys[nth]
                    .iter_mut()
                    .zip(picked.clone())
                    .for_each(|(key, index)| *key = keys[nth][index]);
            }
            lookup.estimate::<D, CHILDREN>(set, picked_keys, number, wanted, &mut found);
            picked.zip(found).for_each(|(index, estimate)| estimates[index] = estimate);
        }
    }

    fn most_at_a_win(&self) -> u8 {
        self.lookup.spare as u8 * U::WEIGHTS.per_block
    }

    fn fork(&self) -> Box<dyn Heuristic<U> + Send> {
        let mut twin = Self::default();
        twin.aim(self.lookup.kinds, self.lookup.spare);
        twin.lookup.lists.pairs = self.lookup.lists.pairs.clone();
        Box::new(twin)
    }
}

fn find_keys<P: Packing, D: PatternDatabase>(
    set: InstructionSet,
    positions: &Positions<CHILDREN>,
    count: usize,
    kinds: usize,
    keys: &mut Keys<CHILDREN>,
) {
    set.run(
        keys,
        #[inline(always)]
        |_, keys| {
            for index in 0..count.min(CHILDREN) {
                // A key only moves bits, so the planes are made keys before they are taken apart.
                let planes = positions.planes::<P>(index);
                let [first, second, third] = P::words(planes);
                let planes = P::planes(
                    D::key(planes.occupied),
                    [D::key(first), D::key(second), D::key(third)],
                );
                for (kind, keys) in keys.iter_mut().enumerate().take(P::LABELS) {
                    keys[index] = planes.cells_of(kind);
                }
                if P::HAS_WILDCARDS {
                    keys[WILDCARDS][index] = planes.wildcards;
                }
            }
            // With fewer kinds than labels, the last labels' kinds move to those that are not in use.
            let (used, others) = keys[1..kinds.next_power_of_two().max(4)].split_at_mut(kinds - 1);
            for other in others {
                for used in &mut *used {
                    for (used, other) in used.iter_mut().zip(&mut other[..count]) {
                        let moved = *other & u64::from(*used == 0).wrapping_neg();
                        (*used, *other) = (*used + moved, *other - moved);
                    }
                }
            }
        },
    );
}

impl Lookup {
    /// Estimates the first `count` positions of `keys`, which have at most so many `wildcards`, or all
    /// too many.
    fn estimate<D: PatternDatabase, const LEN: usize>(
        &mut self,
        set: InstructionSet,
        keys: &mut Keys<LEN>,
        wildcards: u32,
        count: usize,
        estimates: &mut [u8; LEN],
    ) {
        if count == 0 {
            return;
        }
        let (by_counts, width) =
            (wildcards > MOST_WILDCARDS, count.next_multiple_of(PADDING).min(LEN));
        let (subsets, [kinds @ .., wild]) = (if by_counts { 1 } else { 1 << wildcards }, keys);
        self.places.resize(self.places.len().max(self.kinds * subsets * width), 0);
        for (own, places) in
            kinds[..self.kinds].iter_mut().zip(self.places.chunks_mut(subsets * width))
        {
            for subset in 1..subsets {
                self.with_wildcards.clear();
                self.with_wildcards.extend(
                    own[..count].iter().zip(&*wild).map(|(own, &wild)| own | among(wild, subset)),
                );
                D::find(set, &mut self.with_wildcards, false, &mut places[subset * width..]);
            }
            D::find(set, &mut own[..count], by_counts, places);
        }
        self.sum_up(
            set,
            Shape { kinds: self.kinds, subsets, length: self.spare + 1, width },
            count,
            estimates,
        );
        // A win has a whole number of fires.
        estimates[..count].iter_mut().for_each(|parts| *parts = parts.div_ceil(D::PARTS_PER_FIRE));
    }

    #[inline(never)]
    fn sum_up(&mut self, set: InstructionSet, shape: Shape, count: usize, estimates: &mut [u8]) {
        let (Self { lists, places, sums, .. }, Shape { kinds, subsets, length, width }) =
            (self, shape);
        let places =
            |kind: usize, subset: usize| &places[(kind * subsets + subset) * width..][..count];
        if (kinds, subsets) == (4, 1) {
            let (places, sums) =
                ([0, 1, 2, 3].map(|kind| places(kind, 0)), &mut estimates[..count]);
            if length == 1 {
                // With nothing to share, the kinds simply add up.
                return lists.sum_first_entries(places, sums);
            } else if length <= pairs::LENGTH && count >= LEAST_FOR_PAIRS {
                return lists.sum_by_pairs(places, length, sums);
            }
        }
        set.run(
            sums,
            #[inline(always)]
            |_, sums| {
                shape.least_sum(
                    sums,
                    estimates,
                    #[inline(always)]
                    |kind, subset, list| lists.fetch(places(kind, subset), kind == 0, width, list),
                );
            },
        );
    }
}

/// Those of at most two `wildcards` whose rank has a bit in `subset`.
#[inline(always)]
fn among(wildcards: u64, subset: usize) -> u64 {
    const { assert!(MOST_WILDCARDS <= 2) };
    let first = wildcards & wildcards.wrapping_neg();
    (if subset & 1 != 0 { first } else { 0 })
        | (if subset & 2 != 0 { wildcards ^ first } else { 0 })
}
