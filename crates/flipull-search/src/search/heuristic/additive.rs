//! The sum of a pattern database over the kinds, by cost partitioning.
//!
//! Every fire has exactly one kind. Take one kind alone, charge 1 for its own fires, and let the
//! fires of other kinds do for free whatever they could do to it. A real win is then a play of
//! that small game for each kind, and each real fire is charged in just one of them. So the
//! optima of the small games add up to an admissible heuristic. The build script solves them.
//!
//! No kind dies out. A win leaves at most `target + 1` blocks, the hand included, so there are
//! `target + 1 - kinds` spare blocks. The estimate is the least sum over all ways to share them.

use std::array;

use flipull_engine::bits::Planes;

use super::Heuristic;
use super::layout::{self, CELLS, NEEDS};
use super::pattern_database::{self, Places};
use super::sharing::{Shape, Sharing};
use crate::search::batch::{Array, CHILDREN, Positions};

/// What a kind needs, split so that most of it simply adds up.
#[derive(Clone, Copy, Debug, Default)]
struct Need {
    /// The fires that it needs with every spare block.
    least: u8,
    /// How many more it needs with fewer.
    shape: Shape,
}

const CLASS_SLOTS: usize = layout::class(CELLS + 1, 0).next_power_of_two();

#[derive(Debug)]
pub(crate) struct Additive {
    classes: Classes,
    /// For a batch: where each kind is in the pattern database.
    places: Box<Array<[Places; CHILDREN], 4>>,
    indices: Box<Array<[u32; 4], CHILDREN>>,
}

/// What each class of the pattern database needs, for one number of spare blocks.
#[derive(Debug)]
struct Classes {
    spare: usize,
    /// When the kind is not held, and when it is.
    needs: Box<[[Need; 2]; CLASS_SLOTS]>,
    sharing: Sharing,
}

impl Additive {
    /// For wins that may leave `spare` blocks more than one of each kind.
    pub(crate) fn new(spare: usize) -> Self {
        Self { classes: Classes::new(spare), places: Box::default(), indices: Box::default() }
    }

    pub(crate) fn spare(&self) -> usize {
        self.classes.spare
    }

    /// The first loop starts the loads that the second waits for.
    #[inline(never)]
    fn look_up(&mut self, needs: &mut [u8]) {
        let Self { classes, places, indices } = self;
        for (child, indices) in indices.iter_mut().enumerate().take(needs.len()) {
            *indices = array::from_fn(|kind| pattern_database::index(places[kind][child]));
        }
        for (child, (needs, indices)) in needs.iter_mut().zip(indices.iter()).enumerate() {
            let class = |kind: usize| pattern_database::class(places[kind][child], indices[kind]);
            *needs = classes.sum(array::from_fn(class));
        }
    }
}

impl Heuristic for Additive {
    fn estimate(&mut self, planes: Planes) -> u8 {
        self.classes.sum(pattern_database::classes_of(planes))
    }

    #[inline(always)]
    fn estimate_batch(&mut self, positions: &Positions<CHILDREN>, needs: &mut [u8]) {
        let [a, b, c, d] = &mut **self.places;
        for child in 0..needs.len().min(CHILDREN) {
            [a[child], b[child], c[child], d[child]] =
                pattern_database::places(positions.planes(child));
        }
        self.look_up(needs);
    }
}

impl Classes {
    fn new(spare: usize) -> Self {
        let window = spare.min(NEEDS - 1) + 1;
        let mut needs = Box::new([[Need::default(); 2]; CLASS_SLOTS]);
        let mut sharing = Sharing::new(window);
        for (class, by_holding) in pattern_database::classes() {
            for (need, fires) in needs[class].iter_mut().zip(by_holding) {
                *need = Need { least: fires[window - 1], shape: sharing.shape(&fires[..window]) };
            }
        }
        Self { spare, needs, sharing }
    }

    /// The estimate for the classes of the four kinds, the hand's first.
    #[inline(always)]
    fn sum(&mut self, [held, b, c, d]: [usize; 4]) -> u8 {
        let need = |class: usize, holds: bool| self.needs[class % CLASS_SLOTS][usize::from(holds)];
        let [a, b, c, d] = [need(held, true), need(b, false), need(c, false), need(d, false)];
        let least = a.least + b.least + c.least + d.least;
        if self.spare == 0 {
            return least;
        }
        least + self.sharing.extra_fires([a.shape, b.shape, c.shape, d.shape])
    }
}
