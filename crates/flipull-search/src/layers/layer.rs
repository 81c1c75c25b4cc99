//! What holds for one layer, and where its children go.

use bytemuck::Pod;
use flipull_engine::bits::Planes;

use super::beam::Beam;
use crate::batch::{Estimate, Expander, Moves, NOWHERE};
use crate::outcome::StopReason;
use crate::problem::Problem;
use crate::storage::list::Buckets;
use crate::storage::node::{FIRES_BITS, Key, Label, Node};
use crate::storage::packing::Packing;

/// 2^32 over the golden ratio. A product with it has all of a number's bits mixed into its high ones.
const FIBONACCI: u32 = 0x9E37_79B9;

/// The wins that a layered search looks for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Wanted {
    /// Those with at most so many fires. Of the plays to a position, only the shortest matter.
    Within(u32),
    /// Those with just so many. A play goes on if it is won too early.
    Exactly(u32),
}

impl Wanted {
    /// All that the rules allow.
    pub(crate) fn any(problem: Problem<'_>) -> Self {
        Self::Within(problem.rules.most_fires().into())
    }

    pub(crate) fn most_fires(self) -> u32 {
        let (Self::Within(fires) | Self::Exactly(fires)) = self;
        fires
    }
}

/// What a node keeps of the ways to its position.
pub(crate) trait Tag: Pod + Send + Sync {
    const START: Self;
    /// No way at all. Merging it changes nothing.
    const NONE: Self;

    fn fires(self) -> u32;

    /// For the ways of both. The order of merging must not matter.
    fn merged(self, other: Self) -> Self;

    /// Queues the children of `batch` in `buckets`, and merges those that are wanted wins into `wins`.
    fn expand<P: Packing>(
        batch: &[Node<P, Self>],
        layer: &Layer<'_>,
        expander: &mut Expander,
        buckets: &mut Buckets<'_, Node<P, Self>>,
        wins: &mut Self,
    ) -> Result<(), StopReason>;
}

pub(crate) struct Layer<'a> {
    pub(super) problem: Problem<'a>,
    pub(super) moves: Moves,
    pub(super) estimate: Estimate,
    pub(super) wanted: Wanted,
    pub(super) beam: Option<Beam>,
    pub(super) parts: usize,
    /// No play leaves fewer blocks.
    pub(super) fewest_left: u32,
}

impl<'a> Layer<'a> {
    /// That of the positions with so many `blocks`.
    pub(super) fn new(
        problem: Problem<'a>,
        blocks: u32,
        wanted: Wanted,
        beam: Option<Beam>,
        parts: usize,
    ) -> Self {
        let is_first = blocks == problem.start.planes.blocks();
        let moves = if is_first { Moves::First(problem.start) } else { Moves::Useful };
        // Every fire removes a block. With a bound no lower than that gives, the heuristic prunes next to
        // nothing, so only a beam needs it.
        let to_remove = problem
            .start
            .planes
            .blocks()
            .saturating_sub(problem.rules.most_blocks_left().unwrap_or(0));
        let is_loose = beam.is_none() && wanted.most_fires() >= to_remove;
        let estimate = if is_loose { Estimate::Blind } else { Estimate::Informed };
        Self {
            problem,
            moves,
            estimate,
            wanted,
            beam,
            parts,
            fewest_left: problem.fewest_blocks_left(),
        }
    }

    /// Gives the bucket and the label of a position that is not won, from its fires and its estimate.
    #[inline(always)]
    pub(super) fn placing(&self) -> impl Fn(Planes, u32, u8) -> (u32, Label) + use<> {
        let (parts, most_fires) = (self.parts as u32, self.wanted.most_fires());
        // For an exact length, the fires in a note keep the plays to a position apart. And every fire
        // removes a block, so there must be one for each that is still to come.
        let (fires_mask, least_sum) = match self.wanted {
            Wanted::Within(_) => (0, 0),
            Wanted::Exactly(fires) => (u32::MAX, fires + self.fewest_left),
        };
        #[inline(always)]
        move |planes, fires, estimate| {
            let estimate = u32::from(estimate.max(1));
            // Piles of one shape share more patterns, so the database misses the cache less.
            let hash = ((planes.occupied >> u32::BITS) as u32)
                .wrapping_mul(FIBONACCI)
                .wrapping_add(planes.occupied as u32)
                .wrapping_mul(FIBONACCI);
            let bucket = planes.blocks() * parts + (((hash >> u16::BITS) * parts) >> u16::BITS);
            let may_win = (fires + estimate <= most_fires) & (fires + planes.blocks() >= least_sum);
            (
                if may_win { bucket } else { NOWHERE },
                Note { fires: fires & fires_mask, estimate }.label(),
            )
        }
    }
}

/// What this search keeps in a node's label. Nodes merge only if it is the same.
pub(super) struct Note {
    /// The fires that were made, for an exact length, and else 0.
    fires: u32,
    /// The fires that are still needed, by the heuristic. It takes the bits under those.
    pub(super) estimate: u32,
}

impl Note {
    /// The heuristic gives a byte.
    const ESTIMATE_BITS: u32 = u8::BITS;

    #[inline(always)]
    fn label(self) -> Label {
        const { assert!(FIRES_BITS + Self::ESTIMATE_BITS <= Label::NOTE_BITS) };
        Label::of_note(self.fires << Self::ESTIMATE_BITS | self.estimate)
    }

    #[inline(always)]
    pub(super) fn of<P: Packing>(key: Key<P>) -> Self {
        let note = key.label().note();
        Self { fires: note >> Self::ESTIMATE_BITS, estimate: note % (1 << Self::ESTIMATE_BITS) }
    }
}
