//! The additive heuristic for grids of up to 7 by 7, in up to seven kinds.
//!
//! It is admissible for the reasons in `additive`, and its database is the same two games, solved
//! on the larger board. Only the way to a pattern's index differs, and the number of kinds to sum.

use std::array;

use flipull_engine::bits::Planes;

use flipull_tables::wide::{TABLE, count_place, is_mask, mask_place};

use super::lists::{GROUP, ListsByClass};
use super::sharing::{self, Entry};
use super::{Heuristic, Measure};
use crate::search::batch::{Array, CHILDREN, Positions};
use crate::search::cpu;
use crate::search::packing::Wide;

const CLASS_SLOTS: usize = flipull_tables::Table::CLASSES;
const NEEDS: usize = 50;
const KINDS: usize = 8;

/// Room for the list of one kind, and for those of the kinds before it, without it and with it.
type Lists<const LANES: usize> = [[Entry<LANES>; NEEDS]; 3];

#[derive(Debug)]
pub(crate) struct WideAdditive {
    /// The labels in use: 4 or 8, since relabelling keeps only a power of two of them together.
    kinds: usize,
    /// The length of a list of needs: the spare blocks, plus 1.
    length: usize,
    by_class: ListsByClass<CLASS_SLOTS>,
    batch: Box<Batch>,
}

#[derive(Debug, bytemuck::Zeroable)]
struct Batch {
    /// For one kind: the cells of each child, and the children where it has a mask.
    cells: Array<u64, CHILDREN>,
    small: Array<u16, CHILDREN>,
    /// For each kind of each child: its number of blocks in the high half, and its index.
    places: Array<[u32; CHILDREN], KINDS>,
    lists: Lists<GROUP>,
}

impl WideAdditive {
    /// For wins from `start` that may leave `spare` blocks more than one of each kind.
    pub(crate) fn new(start: Planes, spare: usize) -> Self {
        let (length, classes) = (spare.min(NEEDS - 1) + 1, TABLE.classes());
        Self {
            kinds: if start.kinds[2] == 0 { KINDS / 2 } else { KINDS },
            length,
            by_class: ListsByClass::new(length, Measure::Fires, classes),
            batch: bytemuck::zeroed_box(),
        }
    }
}

#[inline(always)]
fn prefetch(place: u32) {
    cpu::prefetch(TABLE.address(place));
}

/// The least sum over the kinds, whose `places` these are.
#[inline(always)]
fn sum<'a, const LANES: usize>(
    places: impl ExactSizeIterator<Item = &'a [u32; LANES]>,
    by_class: &ListsByClass<CLASS_SLOTS>,
    length: usize,
    [next, so_far, with_next]: &mut Lists<LANES>,
) -> Entry<LANES> {
    let (next, mut so_far, mut with_next) =
        (&mut next[..length], &mut so_far[..length], &mut with_next[..length]);
    let last = places.len() - 1;
    for (kind, places) in places.enumerate() {
        by_class.fetch(
            |lane| TABLE.class(places[lane]),
            kind == 0,
            if kind == 0 { so_far } else { next },
        );
        if (1..last).contains(&kind) {
            sharing::together(so_far, next, with_next);
            std::mem::swap(&mut so_far, &mut with_next);
        }
    }
    sharing::least_sum(so_far, next)
}

impl Heuristic<Wide> for WideAdditive {
    fn estimate(&mut self, planes: Planes) -> u8 {
        let cells: [u64; KINDS] = array::from_fn(|kind| planes.cells_of(kind));
        let places = cells.map(|cells| match count_place(cells) {
            place if is_mask(place) => [mask_place(cells)],
            place => [place],
        });
        sum(places[..self.kinds].iter(), &self.by_class, self.length, &mut [[[0]; NEEDS]; 3])[0]
    }

    #[inline(always)]
    fn estimate_batch(
        &mut self,
        positions: &Positions<CHILDREN>,
        count: usize,
        needs: &mut [u8; CHILDREN],
    ) {
        let (Batch { cells, small, places, lists }, count) =
            (&mut *self.batch, count.min(CHILDREN));
        for (kind, places) in places[..self.kinds].iter_mut().enumerate() {
            for child in 0..count {
                cells[child] = positions.planes::<Wide>(child).cells_of(kind);
                places[child] = count_place(cells[child]);
            }
            // Few kinds are small enough for a mask, so those are picked out, without a branch.
            let mut picked = 0;
            for (child, &place) in (0..).zip(&places[..count]) {
                prefetch(place);
                small[picked] = child;
                picked += usize::from(is_mask(place));
            }
            for child in small[..picked].iter().map(|&child| usize::from(child)) {
                places[child] = mask_place(cells[child]);
                prefetch(places[child]);
            }
        }
        for (group, needs) in
            needs.as_chunks_mut().0[..count.div_ceil(GROUP)].iter_mut().enumerate()
        {
            let places =
                places[..self.kinds].iter().map(|places| &places.as_chunks::<GROUP>().0[group]);
            *needs = sum(places, &self.by_class, self.length, lists);
        }
    }
}
