//! A*'s h: the sum of a pattern database over the kinds, by cost partitioning. The search asks the engine
//! what is won, so a weak estimate makes it slow, and never wrong.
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

pub(crate) mod database;
mod lists;
mod pairs;
mod sharing;

use flipull_engine::bits::{Planes, Rules};
use flipull_tables::Place;

use self::database::{Database, Keys, WILDCARDS};
use self::lists::Lists;
pub(crate) use self::lists::Weights;
use self::sharing::Shape;
use crate::cpu::InstructionSet;
use crate::storage::packing::Packing;
use crate::storage::positions::{CHILDREN, Positions};

/// Each wildcard more doubles the patterns, so no more than this are coloured. The cartridge deals one.
const MOST_WILDCARDS: u32 = 2;
/// A batch is padded to as many bytes as a vector of AVX2 has.
const PADDING: usize = 32;
/// A search that never has a batch this big is over before a table of pairs would be built.
const LEAST_FOR_PAIRS: usize = 128;

/// What a heuristic is for. A clone shares its tables.
#[derive(Clone, Debug)]
pub(crate) struct Aim {
    lists: Lists,
    kinds: usize,
    /// How many blocks a win may leave beyond one of each kind, the hand included.
    spare: usize,
}

impl Aim {
    /// For positions with at most so many `kinds`. It takes over the tables of the `last` aim, if they suit.
    pub(crate) fn new(
        (database, weights): (&'static Database, Weights),
        (kinds, spare): (u32, u32),
        last: Option<Self>,
    ) -> Self {
        let kept = last.map(|last| last.lists).filter(|lists| lists.are_of(database, weights));
        let mut lists = kept.unwrap_or_else(|| Lists::new(database, weights));
        lists.reach(spare as usize + 1);
        Self { lists, kinds: kinds.max(2) as usize, spare: spare as usize }
    }

    /// The most that it gives a position that is won.
    pub(crate) fn most_at_a_win(&self) -> u8 {
        self.spare as u8 * self.lists.weights.per_block
    }
}

/// How many blocks a win may leave beyond one of each of so many `kinds`, from a pile of so many `blocks`.
pub(crate) fn spare_blocks(rules: &Rules, blocks: u32, kinds: u32) -> u32 {
    (rules.most_blocks_left().unwrap_or(0).min(blocks) + 1).saturating_sub(kinds)
}

/// One thread's buffers for estimating a batch.
#[derive(Debug)]
pub(crate) struct Heuristic {
    keys: Box<Keys>,
    /// Those of the positions with one number of wildcards.
    picked_keys: Option<Box<Keys>>,
    lookup: Lookup,
}

#[derive(Debug, Default)]
struct Lookup {
    /// For each kind with each subset of the wildcards, the place of each position's pattern.
    places: Vec<Place>,
    with_wildcards: Vec<u64>,
    halves: Vec<u32>,
    sums: Vec<u8>,
}

impl Default for Heuristic {
    fn default() -> Self {
        Self { keys: bytemuck::zeroed_box(), picked_keys: None, lookup: Lookup::default() }
    }
}

impl Heuristic {
    /// Writes the estimates of the first `count` positions, and perhaps junk after them.
    pub(crate) fn estimate<P: Packing>(
        &mut self,
        set: InstructionSet,
        aim: &Aim,
        (positions, count): (&Positions<CHILDREN>, usize),
        estimates: &mut [u8; CHILDREN],
    ) {
        let (Self { keys, picked_keys, lookup }, count) = (self, count.min(CHILDREN));
        database::find_keys::<P>(set, positions, count, aim.kinds, keys);
        let wildcards = |key: &u64| if P::HAS_WILDCARDS { key.count_ones() } else { 0 };
        let most = set.run(
            keys,
            #[inline(always)]
            |_, keys| keys[WILDCARDS][..count].iter().map(wildcards).fold(0, u32::max),
        );
        if !P::HAS_WILDCARDS || most <= MOST_WILDCARDS {
            return lookup.estimate(set, aim, keys, most, count, estimates);
        }
        // Those with too many are estimated in a batch of their own, and so is each smaller number.
        let (picked_keys, mut picked) =
            (picked_keys.get_or_insert_with(bytemuck::zeroed_box), [0; CHILDREN]);
        for number in 0..=MOST_WILDCARDS + 1 {
            // Every index is written, and the next overwrites one that is not wanted.
            let mut wanted = 0;
            for (index, key) in (0_u16..).zip(&keys[WILDCARDS][..count]) {
                picked[wanted] = index;
                wanted += usize::from(wildcards(key).min(MOST_WILDCARDS + 1) == number);
            }
            let (picked, mut found) =
                (picked[..wanted].iter().map(|&index| usize::from(index)), [0; CHILDREN]);
            for nth in (0..aim.kinds).chain([WILDCARDS]) {
                for (key, index) in picked_keys[nth].iter_mut().zip(picked.clone()) {
                    *key = keys[nth][index];
                }
            }
            lookup.estimate(set, aim, picked_keys, number, wanted, &mut found);
            picked.zip(found).for_each(|(index, estimate)| estimates[index] = estimate);
        }
    }
}

impl Lookup {
    /// Estimates the first `count` positions of `keys`, which have at most so many `wildcards`, or all
    /// too many.
    fn estimate(
        &mut self,
        set: InstructionSet,
        aim: &Aim,
        [kinds @ .., wild]: &mut Keys,
        wildcards: u32,
        count: usize,
        estimates: &mut [u8; CHILDREN],
    ) {
        if count == 0 {
            return;
        }
        let &Database { find, parts_per_fire_log2, .. } = aim.lists.database;
        let (by_counts, width) =
            (wildcards > MOST_WILDCARDS, count.next_multiple_of(PADDING).min(CHILDREN));
        let subsets = if by_counts { 1 } else { 1 << wildcards };
        self.places.resize(self.places.len().max(aim.kinds * subsets * width), 0);
        let (table, by_kind) = (aim.lists.database.table, self.places.chunks_mut(subsets * width));
        for (own, places) in kinds[..aim.kinds].iter_mut().zip(by_kind) {
            for subset in 1..subsets {
                self.with_wildcards.clear();
                self.with_wildcards.extend(
                    own[..count].iter().zip(&*wild).map(|(own, &wild)| own | among(wild, subset)),
                );
                find(set, table, &mut self.with_wildcards, false, &mut places[subset * width..]);
            }
            find(set, table, &mut own[..count], by_counts, places);
        }
        let shape = Shape { kinds: aim.kinds, subsets, length: aim.spare + 1, width };
        self.sum_up(set, &aim.lists, shape, count, estimates);
        // A win has a whole number of fires.
        for parts in &mut estimates[..count] {
            *parts = parts.saturating_add((1 << parts_per_fire_log2) - 1) >> parts_per_fire_log2;
        }
    }

    #[inline(never)]
    fn sum_up(
        &mut self,
        set: InstructionSet,
        lists: &Lists,
        shape: Shape,
        count: usize,
        estimates: &mut [u8],
    ) {
        let (Self { places, halves, sums, .. }, Shape { kinds, subsets, length, width }) =
            (self, shape);
        let places =
            |kind: usize, subset: usize| &places[(kind * subsets + subset) * width..][..count];
        let (of_kind, least) = (|kind| places(kind, 0), &mut estimates[..count]);
        let suits_pairs = length <= pairs::LENGTH && count >= LEAST_FOR_PAIRS;
        match (kinds, subsets) {
            // With nothing to share, the kinds simply add up.
            (4, 1) if length == 1 => lists.sum_first_entries([0, 1, 2, 3].map(of_kind), least),
            (4, 1) if suits_pairs => lists.sum_by_pairs([0, 1, 2, 3].map(of_kind), length, least),
            (3, 1) if suits_pairs => lists.sum_by_pairs([0, 1, 2].map(of_kind), length, least),
            _ => set.run(
                sums,
                #[inline(always)]
                |_, sums| {
                    shape.least_sum(
                        sums,
                        estimates,
                        #[inline(always)]
                        |kind, subset, list| {
                            lists.fetch(places(kind, subset), kind == 0, width, halves, list);
                        },
                    );
                },
            ),
        }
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

/// A guess at how easy a position is, and no bound: the pairs of blocks of one kind that touch.
#[inline(always)]
pub(crate) fn matching_neighbours(planes: Planes) -> u32 {
    let pairs = |shift: u32| {
        let differ = |bit: usize| planes.kinds[bit] ^ planes.kinds[bit] >> shift;
        let differ = differ(0) | differ(1) | differ(2);
        (planes.occupied & planes.occupied >> shift & !differ).count_ones()
    };
    pairs(1) + pairs(u8::BITS)
}
