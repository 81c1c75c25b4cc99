//! A position as the search stores it: 20 bytes.
//!
//! ```text
//!            63               48 47                        0
//! key[0]     | label, low half  | packed position, word 0   |
//! key[1]     | label, high half | packed position, word 1   |
//!
//!            31                             4 3     0
//! link       | the parent's place in the trail | step |
//! ```

use flipull_engine::bits::Planes;

use crate::StopReason;

const POSITION: u64 = (1 << Planes::PACKED_BITS) - 1;
const SPARE_BITS: u32 = u64::BITS - Planes::PACKED_BITS;
const STEP_BITS: u32 = 4;
const FIRES_BITS: u32 = 6;
/// No play lasts 2^14 frames.
const COST_BITS: u32 = 14;

/// How a position was reached. From the low bits up: the cost, the fires and the step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Label(pub(crate) u32);

impl Label {
    /// Before the first fire, for a player on the step with this number.
    #[inline(always)]
    pub(crate) fn start(step: u8) -> Self {
        Self(u32::from(step) << (COST_BITS + FIRES_BITS))
    }

    /// After one more fire, from `step`, that costs `price`.
    #[inline(always)]
    pub(crate) fn after_fire(self, step: u8, price: u32) -> Self {
        let without_step = self.0 - Self::start(self.step()).0;
        Self(without_step + Self::start(step).0 + (1 << COST_BITS) + price)
    }

    /// The cost so far, in the objective's unit: A*'s g.
    #[inline(always)]
    pub(crate) fn cost(self) -> u32 {
        self.0 % (1 << COST_BITS)
    }

    #[inline(always)]
    pub(crate) fn fires(self) -> u32 {
        (self.0 >> COST_BITS) % (1 << FIRES_BITS)
    }

    /// The number of the step that the player stands on.
    #[inline(always)]
    pub(crate) fn step(self) -> u8 {
        ((self.0 >> (COST_BITS + FIRES_BITS)) % (1 << STEP_BITS)) as u8
    }
}

/// A position and its label. All zeros is no position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Key(pub(crate) [u64; 2]);

impl Key {
    #[inline(always)]
    pub(crate) fn new(planes: Planes, label: Label) -> Self {
        let ([first, second], label) = (planes.pack(), u64::from(label.0));
        Self([
            first | label << Planes::PACKED_BITS,
            second | label >> SPARE_BITS << Planes::PACKED_BITS,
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
        let half = |word: usize| (self.0[word] >> Planes::PACKED_BITS) as u32;
        Label(half(0) | half(1) << SPARE_BITS)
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
