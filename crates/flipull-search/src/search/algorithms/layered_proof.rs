//! The layered proof: a layered search that leaves nothing out. It proves that nothing wins, or
//! nothing within some number of fires.

use super::layer_worker::Selection;
use crate::search::storage::packing::Packing;

/// More parts would merge faster, and be slower to fill.
const MOST_PARTS: u64 = 128;
/// Each part has open pages in several layers, so a small limit allows fewer.
const BYTES_PER_PART: u64 = 1 << 19;

pub(crate) struct Proof {
    parts: usize,
}

impl Proof {
    pub(crate) fn new(memory_limit: u64) -> Self {
        Self { parts: (memory_limit / BYTES_PER_PART).clamp(1, MOST_PARTS) as usize }
    }
}

impl<P: Packing> Selection<P> for Proof {
    fn parts(&self) -> usize {
        self.parts
    }

    fn select(&self, part: &mut [P::Node]) -> usize {
        part.len()
    }
}
