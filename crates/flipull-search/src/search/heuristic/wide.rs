//! The additive heuristic for grids of up to 7 by 7, in up to seven kinds.
//!
//! It is admissible for the reasons in `additive`, and its database is the same two games, solved
//! on the larger board. Only the way to a pattern's index differs, and the number of kinds to sum.

use std::array;

use flipull_engine::bits::Planes;

use super::layout::wide::{self, MASK_BLOCKS, NEEDS, SIDE};
use super::lists::{GROUP, ListsByClass};
use super::pattern_database::{self, generated};
use super::sharing::{self, Entry};
use super::{Heuristic, Measure, layout};
use crate::search::batch::{Array, CHILDREN, Positions};
use crate::search::cpu;
use crate::search::packing::Wide;

static CLASSES: &[u8] = generated!("wide_classes.bin");
static NEEDS_BY_CLASS: &[u8] = generated!("wide_needs.bin");

const CLASS_SLOTS: usize = layout::class(NEEDS, 0).next_power_of_two();
const KINDS: usize = 8;

/// The rank of the `nth` block of a mask, by its bit. Bit 64 stands for a block that is not there.
static RANKS: [[u32; 65]; MASK_BLOCKS] = {
    let (mut ranks, mut entry) = ([[0; 65]; MASK_BLOCKS], 0);
    while entry < MASK_BLOCKS * SIDE * SIDE {
        let (nth, cell) = (entry % MASK_BLOCKS, entry / MASK_BLOCKS);
        ranks[nth][cell / SIDE * 8 + cell % SIDE] = wide::rank(nth, cell);
        entry += 1;
    }
    ranks
};

/// Room for the list of one kind, and for those of the kinds before it, without it and with it.
type Lists<const LANES: usize> = [[Entry<LANES>; NEEDS]; 3];

#[derive(Debug)]
pub(crate) struct WideAdditive {
    /// The labels in use: 4 or 8, since relabelling keeps only a power of two of them together.
    kinds: usize,
    /// The length of a list of needs: the spare blocks, plus 1.
    length: usize,
    by_class: ListsByClass<CLASS_SLOTS>,
    masks_start: [u32; MASK_BLOCKS + 1],
    batch: Box<Batch>,
}

#[derive(Debug, bytemuck::Zeroable)]
struct Batch {
    /// For one kind: the cells of each child, and the children where it has a mask.
    cells: Array<u64, CHILDREN>,
    small: Array<u16, CHILDREN>,
    /// For each kind of each child: its number of blocks in the high half, and its index.
    places: Array<[u64; CHILDREN], KINDS>,
    lists: Lists<GROUP>,
}

impl WideAdditive {
    /// For wins from `start` that may leave `spare` blocks more than one of each kind.
    pub(crate) fn new(start: Planes, spare: usize) -> Self {
        let (length, classes) =
            (spare.min(NEEDS - 1) + 1, pattern_database::records(NEEDS_BY_CLASS, NEEDS));
        Self {
            kinds: if start.kinds[2] == 0 { KINDS / 2 } else { KINDS },
            length,
            by_class: ListsByClass::new(length, Measure::Fires, classes),
            masks_start: array::from_fn(wide::masks_start),
            batch: bytemuck::zeroed_box(),
        }
    }
}

/// The place of `cells` in the count game. It vectorises.
#[inline(always)]
fn count_place(cells: u64) -> u64 {
    // The usual count of bits, up to a count in each byte.
    let pairs = cells - (cells >> 1 & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    let mut digits = (nibbles + (nibbles >> 4)) & 0x0707_0707_0707_0707;
    // Neighbours then close up, until each count takes three bits.
    digits = (digits | digits >> 5) & 0x003F_003F_003F_003F;
    digits = (digits | digits >> 10) & 0x0000_0FFF_0000_0FFF;
    digits = (digits | digits >> 20) & 0xFF_FFFF;
    u64::from(cells.count_ones()) << 32 | digits
}

/// Whether the mask game has the pattern with this place in the count game. Both have the empty one.
#[inline(always)]
fn is_mask(count_place: u64) -> bool {
    (1..=MASK_BLOCKS as u64).contains(&(count_place >> 32))
}

/// The place of `cells` in the mask game.
#[inline(always)]
fn mask_place(mut cells: u64, masks_start: &[u32; MASK_BLOCKS + 1]) -> u64 {
    let blocks = cells.count_ones();
    let mut index = masks_start[MASK_BLOCKS.min(blocks as usize)];
    for ranks in &RANKS {
        index += ranks[cells.trailing_zeros() as usize];
        cells &= cells.wrapping_sub(1);
    }
    u64::from(blocks) << 32 | u64::from(index)
}

/// Starts to load the class at `place`.
#[inline(always)]
fn prefetch(place: u64) {
    cpu::prefetch(CLASSES.as_ptr().wrapping_add(place as u32 as usize));
}

#[inline(always)]
fn class(place: u64) -> usize {
    layout::class((place >> 32) as usize, CLASSES[place as u32 as usize])
}

/// The least sum over the kinds, whose `places` these are.
#[inline(always)]
fn sum<'a, const LANES: usize>(
    places: impl ExactSizeIterator<Item = &'a [u64; LANES]>,
    by_class: &ListsByClass<CLASS_SLOTS>,
    length: usize,
    [next, so_far, with_next]: &mut Lists<LANES>,
) -> Entry<LANES> {
    let (next, mut so_far, mut with_next) =
        (&mut next[..length], &mut so_far[..length], &mut with_next[..length]);
    let last = places.len() - 1;
    for (kind, places) in places.enumerate() {
        by_class.fetch(
            |lane| class(places[lane]),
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
            place if is_mask(place) => [mask_place(cells, &self.masks_start)],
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
                places[child] = mask_place(cells[child], &self.masks_start);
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
