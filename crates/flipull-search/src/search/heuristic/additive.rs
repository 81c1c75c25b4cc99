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
//! all ways to colour the wildcards is admissible.

use std::marker::PhantomData;

use flipull_engine::bits::{Planes, Start};
use flipull_tables::Place;

use super::lists::{GROUP, Lists};
use super::pattern_database::PatternDatabase;
use super::sharing::{Entry, Shape};
use super::{Heuristic, InFires, Unit};
use crate::search::cpu::InstructionSet;
use crate::search::storage::packing::Packing;
use crate::search::storage::positions::{Array, CHILDREN, Positions};

/// Each wildcard more doubles the patterns. With more than this, the estimate is 0 until some are
/// gone. The cartridge deals one.
const MOST_WILDCARDS: u32 = 3;

/// For positions in the packing `P`, from the database `D`.
#[derive(Debug)]
pub(crate) struct Additive<P, D, U = InFires> {
    /// The labels in use. Relabelling keeps only a power of two of them together.
    kinds: usize,
    spare: usize,
    lists: Lists,
    /// For each kind with each subset of the wildcards, the place of each position's pattern.
    places: Vec<[Place; CHILDREN]>,
    scratch: Box<Array<u64, CHILDREN>>,
    sums: (Vec<Entry<1>>, Vec<Entry<GROUP>>),
    types: PhantomData<(P, D, U)>,
}

impl<P, D: PatternDatabase, U: Unit> Default for Additive<P, D, U> {
    fn default() -> Self {
        Self {
            kinds: 4,
            spare: 0,
            lists: Lists::new(D::table(), U::WEIGHTS),
            places: Vec::new(),
            scratch: Box::default(),
            sums: Default::default(),
            types: PhantomData,
        }
    }
}

impl<P, D, U> Additive<P, D, U> {
    /// Makes it the heuristic for wins from `start` that leave `spare` blocks more than one of each
    /// kind, at most.
    pub(crate) fn aim(&mut self, start: Start, spare: usize) -> &mut Self {
        (self.kinds, self.spare) = (if start.planes.kinds[2] == 0 { 4 } else { 8 }, spare);
        self.lists.reach(spare + 1);
        self
    }

    fn shape(&self, wildcards: u32) -> Shape {
        Shape { kinds: self.kinds, subsets: 1 << wildcards, length: self.spare + 1 }
    }
}

impl<P: Packing, D: PatternDatabase, U: Unit> Heuristic<U> for Additive<P, D, U> {
    fn estimate(&mut self, planes: Planes) -> u8 {
        let wildcards = planes.wildcards.count_ones();
        if wildcards > MOST_WILDCARDS {
            return 0;
        }
        self.shape(wildcards).least_sum(&mut self.sums.0, |kind, subset, list| {
            self.lists.fetch(&[D::place(pattern(planes, kind, subset))], kind == 0, list);
        })[0]
    }

    fn estimate_batch(
        &mut self,
        set: InstructionSet,
        positions: &Positions<CHILDREN>,
        count: usize,
        estimates: &mut [u8; CHILDREN],
    ) {
        let wildcards = |index| positions.planes::<P>(index).wildcards.count_ones();
        let most_wildcards = (0..count.min(CHILDREN)).map(wildcards).max().unwrap_or(0);
        let shape = self.shape(most_wildcards.min(MOST_WILDCARDS));
        let patterns = shape.kinds * shape.subsets;
        self.places.resize(self.places.len().max(patterns), [0; CHILDREN]);
        for (nth, places) in self.places[..patterns].iter_mut().enumerate() {
            let (kind, subset) = (nth / shape.subsets, nth % shape.subsets);
            place_patterns::<P, D>(
                set,
                positions,
                kind,
                subset,
                &mut self.scratch,
                &mut places[..count],
            );
        }
        sum_up(set, &self.lists, shape, &self.places, &mut self.sums.1, count, estimates);
        if most_wildcards > MOST_WILDCARDS {
            (0..count)
                .filter(|&index| wildcards(index) > MOST_WILDCARDS)
                .for_each(|index| estimates[index] = 0);
        }
    }

    fn most_at_a_win(&self) -> u8 {
        self.spare as u8 * U::WEIGHTS.per_block
    }
}

/// The cells of `kind`, and of each wildcard whose rank has a bit in `subset`.
#[inline(always)]
fn pattern(planes: Planes, kind: usize, subset: usize) -> u64 {
    let (mut cells, mut wildcards) = (planes.cells_of(kind), planes.wildcards);
    for rank in 0..MOST_WILDCARDS {
        let lowest = wildcards & wildcards.wrapping_neg();
        cells |= if subset >> rank & 1 != 0 { lowest } else { 0 };
        wildcards ^= lowest;
    }
    cells
}

#[inline(never)]
fn place_patterns<P: Packing, D: PatternDatabase>(
    set: InstructionSet,
    positions: &Positions<CHILDREN>,
    kind: usize,
    subset: usize,
    scratch: &mut [u64; CHILDREN],
    places: &mut [Place],
) {
    D::place_all(
        set,
        #[inline(always)]
        move |index| pattern(positions.planes::<P>(index), kind, subset),
        scratch,
        places,
    );
}

fn sum_up(
    set: InstructionSet,
    lists: &Lists,
    shape: Shape,
    places: &[[Place; CHILDREN]],
    sums: &mut Vec<Entry<GROUP>>,
    count: usize,
    estimates: &mut [u8; CHILDREN],
) {
    if shape.length == 1 && shape.subsets == 1 {
        // With nothing to share, the kinds simply add up.
        estimates[..count].fill(0);
        for (kind, places) in places[..shape.kinds].iter().enumerate() {
            lists.add_first_entries(places, kind == 0, &mut estimates[..count]);
        }
        return;
    }
    set.run(
        sums,
        #[inline(always)]
        |_, sums| {
            for (group, estimates) in
                estimates.as_chunks_mut().0[..count.div_ceil(GROUP)].iter_mut().enumerate()
            {
                *estimates = shape.least_sum(
                    sums,
                    #[inline(always)]
                    |kind, subset, list| {
                        let places =
                            &places[kind * shape.subsets + subset].as_chunks::<GROUP>().0[group];
                        lists.fetch(places, kind == 0, list);
                    },
                );
            }
        },
    );
}
