//! The sum of a pattern database over the kinds, by cost partitioning.
//!
//! Every fire has exactly one kind. Take one kind alone, charge 1 for its own fires, and let the
//! fires of other kinds do for free whatever they could do to it. A real win is then a play of
//! that small game for each kind, and each real fire is charged in just one of them. So the
//! optima of the small games add up to an admissible heuristic. The build script solves them.
//!
//! No kind dies out. A win leaves at most `target + 1` blocks, the hand included, so there are
//! `target + 1 - kinds` spare blocks. The estimate is the least sum over all ways to share them.

use flipull_engine::bits::Planes;

use super::lists::{GROUP, ListsByClass};
use super::pattern_database::{self, Places};
use super::sharing::{self, Entry};
use super::{Heuristic, Measure};
use crate::search::batch::{Array, CHILDREN, Positions};
use crate::search::packing::Plain;

const CLASS_SLOTS: usize = flipull_tables::Table::CLASSES;
const NEEDS: usize = 37;
/// A batch looks up each kind, and on a board with wildcards each kind with those too.
const PATTERNS: usize = 8;

/// Room for the list of each pattern, and for those of two pairs.
pub(super) type Lists<const LANES: usize> = [[Entry<LANES>; NEEDS]; PATTERNS + 2];

#[derive(Debug)]
pub(crate) struct Additive {
    /// The length of a list of needs: the spare blocks, plus 1.
    pub(super) length: usize,
    measure: Measure,
    by_class: ListsByClass<CLASS_SLOTS>,
    pub(super) batch: Box<Batch>,
}

/// Where each pattern of each child is in the database, and the lists of one group of them.
#[derive(Debug, bytemuck::Zeroable)]
pub(super) struct Batch {
    pub(super) places: Array<[Places; CHILDREN], PATTERNS>,
    indices: Array<[u32; CHILDREN], PATTERNS>,
    lists: Lists<GROUP>,
}

impl Additive {
    /// For wins that may leave `spare` blocks more than one of each kind.
    pub(crate) fn new(spare: usize, measure: Measure) -> Self {
        let length = spare.min(NEEDS - 1) + 1;
        Self {
            length,
            measure,
            by_class: ListsByClass::new(length, measure, pattern_database::classes()),
            batch: bytemuck::zeroed_box(),
        }
    }

    pub(crate) fn set_spare(&mut self, spare: usize) {
        self.length = spare.min(NEEDS - 1) + 1;
        if self.length > self.by_class.length() {
            self.by_class =
                ListsByClass::new(self.length, self.measure, pattern_database::classes());
        }
    }

    /// What the spare blocks count for.
    pub(super) fn of_spare_blocks(&self) -> u8 {
        (self.length - 1) as u8 * self.measure.weights().1
    }

    /// The estimate for one position, from the patterns of its kinds, the hand's first.
    pub(super) fn of_patterns(&self, patterns: [u64; 4]) -> u8 {
        let mut lists = [[[0]; NEEDS]; PATTERNS + 2];
        for (kind, (class, list)) in
            patterns.map(pattern_database::class_of).into_iter().zip(&mut lists).enumerate()
        {
            self.by_class.fetch(|_| class, kind == 0, &mut list[..self.length]);
        }
        sum(&mut lists, self.length)[0]
    }

    /// Finds the indices of the first `PLACES` places of the first `count` children. That starts
    /// the loads that [`Additive::fetch`] waits for.
    #[inline(never)]
    pub(super) fn find_indices<const PLACES: usize>(&mut self, count: usize) {
        let Batch { places, indices, .. } = &mut *self.batch;
        for child in 0..count.min(CHILDREN) {
            for nth in 0..PLACES {
                indices[nth][child] = pattern_database::index(places[nth][child]);
            }
        }
    }

    /// With no spare block there is nothing to share, and the kinds simply add up.
    #[inline(never)]
    fn add_up(&self, needs: &mut [u8]) {
        let (Batch { places, indices, .. }, first_entry) =
            (&*self.batch, self.by_class.first_entry());
        for (child, needs) in needs.iter_mut().enumerate().take(CHILDREN) {
            let class =
                |kind: usize| pattern_database::class(places[kind][child], indices[kind][child]);
            *needs = (0..4)
                .fold(0, |sum: u8, kind| sum.saturating_add(first_entry(class(kind), kind == 0)));
        }
    }

    /// The lists of those patterns for one group of children. The hand's is the first of each four.
    #[inline(always)]
    pub(super) fn fetch(&mut self, patterns: usize, group: usize) -> &mut Lists<GROUP> {
        let Batch { places, indices, lists } = &mut *self.batch;
        for nth in 0..patterns {
            let (places, indices) = (
                &places[nth].as_chunks::<GROUP>().0[group],
                &indices[nth].as_chunks::<GROUP>().0[group],
            );
            let class = |lane: usize| pattern_database::class(places[lane], indices[lane]);
            self.by_class.fetch(class, nth % 4 == 0, &mut lists[nth][..self.length]);
        }
        lists
    }
}

/// The least sum of the first four lists.
#[inline(always)]
fn sum<const LANES: usize>(lists: &mut Lists<LANES>, length: usize) -> Entry<LANES> {
    let [a, b, c, d, .., first_two, last_two] = lists;
    sharing::together(a, b, &mut first_two[..length]);
    sharing::together(c, d, &mut last_two[..length]);
    sharing::least_sum(&first_two[..length], &last_two[..length])
}

impl Heuristic<Plain> for Additive {
    fn most_at_a_win(&self) -> u8 {
        self.of_spare_blocks()
    }

    fn estimate(&mut self, planes: Planes) -> u8 {
        self.of_patterns(pattern_database::patterns(planes).0)
    }

    #[inline(always)]
    fn estimate_batch(
        &mut self,
        positions: &Positions<CHILDREN>,
        count: usize,
        needs: &mut [u8; CHILDREN],
    ) {
        let all_places = &mut *self.batch.places;
        for child in 0..count.min(CHILDREN) {
            let (patterns, _) = pattern_database::patterns(positions.planes::<Plain>(child));
            for (places, pattern) in all_places.iter_mut().zip(patterns) {
                places[child] = pattern_database::places(pattern);
            }
        }
        self.find_indices::<4>(count);
        if self.length == 1 {
            return self.add_up(&mut needs[..count]);
        }
        for (group, needs) in
            needs.as_chunks_mut().0[..count.div_ceil(GROUP)].iter_mut().enumerate()
        {
            let length = self.length;
            *needs = sum(self.fetch(4, group), length);
        }
    }
}
