//! The layered proof: a layered search that leaves nothing out. It proves that nothing wins, or
//! nothing within some number of fires.
//!
//! A whole layer has millions of positions. It is split into parts by a hash, so repeats share a
//! part, and the transposition table that finds them fits the cache.

use super::layers::{Aim, Order};
use crate::search::expansion::Child;

const MOST_PARTS: u64 = 64;
/// Each part has buffers of its own, so a small limit allows fewer.
const BYTES_PER_PART: u64 = 1 << 20;
/// 2^64 over the golden ratio, which mixes a word's bits into the high ones.
const FIBONACCI: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Clone, Copy)]
pub(crate) struct Proof {
    parts: u32,
}

impl Proof {
    pub(crate) fn new(memory_limit: u64) -> Self {
        Self { parts: (memory_limit / BYTES_PER_PART).clamp(1, MOST_PARTS) as u32 }
    }
}

impl Order for Proof {
    /// A part is split by the fires to spare, so that the best way to a position comes first.
    const BUCKETS: u32 = 4;

    fn width(self) -> usize {
        usize::MAX
    }

    #[inline(always)]
    fn bucket(self, Child { planes, .. }: Child, removed: u32, slack: u32, aim: Aim) -> u32 {
        let mixed =
            planes.occupied ^ planes.kinds[0].rotate_left(21) ^ planes.kinds[1].rotate_left(42);
        let part = (((mixed.wrapping_mul(FIBONACCI) >> 32) * u64::from(self.parts)) >> 32) as u32;
        let slack = if aim == Aim::AnyWin { 0 } else { slack.min(Self::BUCKETS - 1) };
        (removed * self.parts + part) * Self::BUCKETS + (Self::BUCKETS - 1 - slack)
    }
}
