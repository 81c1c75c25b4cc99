//! Expanding many positions at once.
//!
//! Whether a lane is legal cannot be predicted, and a table lookup can miss the cache. One position
//! at a time, the processor would wait for both. So the work is split into passes, each a short
//! loop without a branch over arrays with one field each. Such loops vectorise, and their loads
//! overlap. The passes that only move or look up words gain nothing from the processor's level, and
//! compile better as functions of their own.

mod children;
mod parents;

pub(crate) use self::children::Children;
pub(crate) use self::parents::Parents;
use crate::node::Label;

/// The most positions in a batch. Its arrays should stay in the first-level cache.
pub(crate) const PARENTS: usize = 128;

/// An array that starts on a cache line.
#[derive(Debug)]
#[repr(align(64))]
struct Column<T, const ROWS: usize>([T; ROWS]);

/// Positions to fire in: the three planes, and an [`Origin`].
type Rows<const ROWS: usize> = Column<[u64; ROWS], 4>;

impl<T: bytemuck::Zeroable, const ROWS: usize> Default for Column<T, ROWS> {
    fn default() -> Self {
        Self(bytemuck::Zeroable::zeroed())
    }
}

/// A parent's label and its place in the trail, in one word so that it moves with the planes.
#[derive(Clone, Copy)]
struct Origin(u64);

impl Origin {
    #[inline(always)]
    fn new(Label { cost, fires, step }: Label, place: u32) -> Self {
        let label = u64::from(cost) << 16 | u64::from(fires) << 8 | u64::from(step);
        Self(label << 32 | u64::from(place))
    }

    #[inline(always)]
    fn label(self) -> Label {
        Label {
            cost: (self.0 >> 48) as u16,
            fires: (self.0 >> 40) as u8,
            step: (self.0 >> 32) as u8,
        }
    }

    #[inline(always)]
    fn place(self) -> u32 {
        self.0 as u32
    }
}
