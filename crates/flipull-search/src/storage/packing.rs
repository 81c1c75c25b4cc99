//! Which planes a search stores. Most boards have four kinds and no wildcard, and pay for no more.
//!
//! The search is compiled once for each packing. A plane that is not stored comes back as the
//! constant 0, so the compiler drops all work on it from the engine's one fire.

use std::fmt::Debug;

use bytemuck::Pod;
use flipull_engine::bits::Planes;

/// The most planes that a packing stores beside the occupied one.
pub(crate) const MOST_WORDS: usize = 3;

/// The stored planes, and 0 for the rest.
pub(crate) type Words = [u64; MOST_WORDS];

pub(crate) trait Packing: Copy + Debug + Default + Send + Sync + 'static {
    /// How many planes it stores beside the occupied one.
    const WORDS: usize;
    /// The most columns and rows of a board.
    const SIDE: u32;
    /// How many kinds it can tell apart.
    const LABELS: usize = 4;
    const HAS_WILDCARDS: bool = false;

    /// `WORDS` words.
    type Slot: Pod + Send + Sync + AsRef<[u64]>;

    fn words(planes: Planes) -> Words;
    fn planes(occupied: u64, words: Words) -> Planes;
}

/// Four kinds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plain<const SIDE: u32 = 6>;

impl<const SIDE: u32> Packing for Plain<SIDE> {
    const WORDS: usize = 2;
    const SIDE: u32 = SIDE;
    type Slot = [u64; 2];

    #[inline(always)]
    fn words(Planes { kinds, .. }: Planes) -> Words {
        [kinds[0], kinds[1], 0]
    }

    #[inline(always)]
    fn planes(occupied: u64, [low, high, _]: Words) -> Planes {
        Planes { occupied, kinds: [low, high, 0], wildcards: 0 }
    }
}

/// Four kinds, and wildcards.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wild;

impl Packing for Wild {
    const WORDS: usize = 3;
    const SIDE: u32 = 6;
    const HAS_WILDCARDS: bool = true;
    type Slot = [u64; 3];

    #[inline(always)]
    fn words(Planes { kinds, wildcards, .. }: Planes) -> Words {
        [kinds[0], kinds[1], wildcards]
    }

    #[inline(always)]
    fn planes(occupied: u64, [low, high, wildcards]: Words) -> Planes {
        Planes { occupied, kinds: [low, high, 0], wildcards }
    }
}

/// Up to 7 by 7, in up to eight kinds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wide;

impl Packing for Wide {
    const WORDS: usize = 3;
    const SIDE: u32 = 7;
    const LABELS: usize = 8;
    type Slot = [u64; 3];

    #[inline(always)]
    fn words(Planes { kinds, .. }: Planes) -> Words {
        kinds
    }

    #[inline(always)]
    fn planes(occupied: u64, kinds: Words) -> Planes {
        Planes { occupied, kinds, wildcards: 0 }
    }
}
