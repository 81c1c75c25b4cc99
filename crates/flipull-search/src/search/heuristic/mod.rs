//! Lower bounds on the fires that a position needs: A*'s h.

mod additive;
mod lists;
mod pairs;
pub(crate) mod pattern_database;
mod sharing;
mod stuck;

use flipull_engine::bits::{Planes, Rules, Start};

pub(crate) use self::additive::Additive;
pub(crate) use self::stuck::fewest_blocks_left;
use super::cpu::InstructionSet;
use super::storage::packing::Plain;
use super::storage::positions::{CHILDREN, Positions};

/// It must be admissible: never more than the least that a win counts in `U`. The search asks the
/// engine what is won, so a weak heuristic makes it slow, and never wrong.
pub(crate) trait Heuristic<U = InFires> {
    fn estimate(&mut self, planes: Planes) -> u8;

    /// Writes the estimates of the first `count` positions, and perhaps junk after them.
    fn estimate_batch(
        &mut self,
        set: InstructionSet,
        positions: &Positions<CHILDREN>,
        count: usize,
        estimates: &mut [u8; CHILDREN],
    );

    /// The most that it gives a position that is won.
    fn most_at_a_win(&self) -> u8 {
        0
    }

    /// The same heuristic, for another thread.
    fn fork(&self) -> Box<dyn Heuristic<U> + Send>;
}

/// Knows only that a position with more than this many blocks is not won.
#[derive(Clone, Copy)]
pub(crate) struct Blind(pub(crate) u32);

impl Blind {
    pub(crate) fn under(rules: &Rules) -> Self {
        Self(rules.most_blocks_left().unwrap_or(0))
    }
}

impl Heuristic for Blind {
    fn estimate(&mut self, planes: Planes) -> u8 {
        u8::from(planes.blocks() > self.0)
    }

    fn estimate_batch(
        &mut self,
        set: InstructionSet,
        positions: &Positions<CHILDREN>,
        count: usize,
        estimates: &mut [u8; CHILDREN],
    ) {
        set.run(
            estimates,
            #[inline(always)]
            |_, estimates| {
                for (index, estimate) in estimates[..count].iter_mut().enumerate() {
                    *estimate = self.estimate(positions.planes::<Plain>(index));
                }
            },
        );
    }

    fn fork(&self) -> Box<dyn Heuristic + Send> {
        Box::new(*self)
    }
}

/// What a win counts for each of its fires, and for each spare block that it leaves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weights {
    pub(crate) per_fire: u8,
    pub(crate) per_block: u8,
}

/// What an estimate counts.
pub(crate) trait Unit: Send + 'static {
    const WEIGHTS: Weights;
}

#[derive(Debug)]
pub(crate) enum InFires {}

impl Unit for InFires {
    const WEIGHTS: Weights = Weights { per_fire: 1, per_block: 0 };
}

/// A throw takes about 88 frames and a block left 11, so this also bounds the clearing.
#[derive(Debug)]
pub(crate) enum InPoints {}

impl Unit for InPoints {
    const WEIGHTS: Weights = Weights { per_fire: 88 / 11, per_block: 1 };
}

/// How many blocks a win may leave beyond one of each kind, the hand included.
pub(crate) fn spare_blocks(rules: &Rules, start: Start) -> usize {
    let most_left = rules.most_blocks_left().unwrap_or(0).min(start.planes.blocks());
    (most_left + 1).saturating_sub(kinds_among(start, u64::MAX)) as usize
}

/// The number of kinds in the hand and in these cells of the board.
pub(crate) fn kinds_among(start: Start, cells: u64) -> u32 {
    let is_present =
        |&kind: &usize| start.planes.cells_of(kind) & cells != 0 || (kind == 0 && !start.is_magic);
    (0..1 << start.planes.kinds.len()).filter(is_present).count() as u32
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
