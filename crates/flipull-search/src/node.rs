//! A position as the search stores it: 20 bytes.
//!
//! ```text
//!            63      56 55      48 47                        0
//! key[0]     |       cost        | packed position, word 0   |
//! key[1]     |  fires  |  step   | packed position, word 1   |
//!
//!            31                             4 3     0
//! link       | the parent's place in the trail | step |
//! ```

use flipull_engine::internals::Planes;

use crate::StopReason;

const POSITION: u64 = (1 << Planes::PACKED_BITS) - 1;
const STEP_BITS: u32 = 4;

/// How a position was reached.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Label {
    /// In the objective's unit. No play lasts 2^16 frames.
    pub(crate) cost: u16,
    pub(crate) fires: u8,
    /// The number of the step that the player stands on.
    pub(crate) step: u8,
}

/// A position and its label. All zeros is no position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Key(pub(crate) [u64; 2]);

impl Key {
    #[inline(always)]
    pub(crate) fn new(planes: Planes, label: Label) -> Self {
        let [first, second] = planes.pack();
        let history = u64::from(label.fires) << 8 | u64::from(label.step);
        Self([
            first | u64::from(label.cost) << Planes::PACKED_BITS,
            second | history << Planes::PACKED_BITS,
        ])
    }

    #[inline(always)]
    pub(crate) fn position(self) -> [u64; 2] {
        [self.0[0] & POSITION, self.0[1] & POSITION]
    }

    #[inline(always)]
    pub(crate) fn planes(self) -> Planes {
        Planes::unpack(self.0)
    }

    #[inline(always)]
    pub(crate) fn label(self) -> Label {
        let history = self.0[1] >> Planes::PACKED_BITS;
        let cost = (self.0[0] >> Planes::PACKED_BITS) as u16;
        Label { cost, fires: (history >> 8) as u8, step: history as u8 }
    }
}

/// The last fire on the way to a position, and the position that it was made in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link(pub(crate) u32);

impl Link {
    /// The most positions that links can tell apart.
    const PLACES: usize = 1 << (u32::BITS - STEP_BITS);

    /// Checks that links can tell this many expanded positions apart.
    pub(crate) fn check_room(expansions: usize) -> Result<(), StopReason> {
        if expansions <= Self::PLACES { Ok(()) } else { Err(StopReason::Expansions) }
    }

    #[inline(always)]
    pub(crate) fn new(parent: u32, step: u8) -> Self {
        Self(parent << STEP_BITS | u32::from(step))
    }

    pub(crate) fn parent(self) -> usize {
        (self.0 >> STEP_BITS) as usize
    }

    pub(crate) fn step(self) -> u8 {
        (self.0 % (1 << STEP_BITS)) as u8
    }
}

/// A key and a link, as plain words that can be copied to a page.
pub(crate) type Node = [u32; 5];

#[inline(always)]
pub(crate) fn join(key: Key, link: Link) -> Node {
    let [a, b, c, d] = bytemuck::cast(key.0);
    [a, b, c, d, link.0]
}

#[inline(always)]
pub(crate) fn split([a, b, c, d, link]: Node) -> (Key, Link) {
    (Key(bytemuck::cast([a, b, c, d])), Link(link))
}
