//! A position as the search stores it: a key of two or three words, and a tag. The tag is the
//! search's own: A* has the way back in it, for one.
//!
//! ```text
//!            63               48 47                                  0
//! key[0]     | label, low half  | first plane, and the marks of heights |
//! key[1]     | label, high half | second plane                          |
//! ```
//!
//! The occupied plane needs no word. A column of it is a run of ones from the floor, so adding 1
//! carries into the bit over its top block. That mark fits into the first plane, which is 0 there.

use std::hash::Hasher;
use std::marker::PhantomData;

use flipull_engine::bits::Planes;
use rustc_hash::FxHasher;

use super::packing::{Packing, Words};

pub(crate) const STEP_BITS: u32 = 4;
/// Every fire removes a block, and no grid has 2^6.
pub(crate) const FIRES_BITS: u32 = 6;
/// No play lasts 2^14 frames.
const COST_BITS: u32 = 14;

/// How a position was reached. From the low bits up: the cost, the fires, the step, and in a search
/// from many starts, which one it came from. The layered search keeps its ways in the tag, and has a note of its
/// own in the bits of the cost.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Label(pub(super) u32);

impl Label {
    /// More than any play costs.
    pub(crate) const ENDLESS: u32 = 1 << COST_BITS;
    /// A note takes the place of the cost, which every key has room for.
    pub(crate) const NOTE_BITS: u32 = COST_BITS;

    /// Before the first fire, for a player on the step with this number.
    #[inline(always)]
    pub(crate) fn start(step: u8) -> Self {
        Self(u32::from(step) << (COST_BITS + FIRES_BITS))
    }

    /// A label that holds just `note`, of at most [`Label::NOTE_BITS`].
    #[inline(always)]
    pub(crate) fn of_note(note: u32) -> Self {
        Self(note)
    }

    /// The inverse of [`Label::of_note`].
    #[inline(always)]
    pub(crate) fn note(self) -> u32 {
        self.0 % (1 << Self::NOTE_BITS)
    }

    /// The same label for the start with this index.
    pub(crate) fn with_start_index(self, index: u8) -> Self {
        Self(self.0 | u32::from(index) << (COST_BITS + FIRES_BITS + STEP_BITS))
    }

    #[inline(always)]
    pub(crate) fn start_index(self) -> u8 {
        (self.0 >> (COST_BITS + FIRES_BITS + STEP_BITS)) as u8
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
pub(crate) struct Key<P>(pub(crate) Words, PhantomData<P>);

impl<P: Packing> Key<P> {
    const PLANE_BITS: u32 = u8::BITS * P::SIDE;
    const SPARE_BITS: u32 = u64::BITS - Self::PLANE_BITS;
    const PLANE: u64 = (1 << Self::PLANE_BITS) - 1;
    const FLOOR: u64 = Self::PLANE / 0xFF;

    const LABEL_BITS: u32 = P::WORDS as u32 * Self::SPARE_BITS;

    /// A key of 7 by 7 has room for the cost, and not for all the rest. A search that reads more checks this.
    pub(crate) const KEEPS_WHOLE_LABEL: bool = Self::LABEL_BITS >= u32::BITS;

    /// The key whose words `word` gives, by their index.
    #[inline(always)]
    pub(crate) fn from_fn(word: impl Fn(usize) -> u64) -> Self {
        Self([word(0), word(1), if P::WORDS > 2 { word(2) } else { 0 }], PhantomData)
    }

    /// Of `label` it keeps the cost, or all if it [`KEEPS_WHOLE_LABEL`](Self::KEEPS_WHOLE_LABEL).
    #[inline(always)]
    pub(crate) fn new(planes: Planes, label: Label) -> Self {
        const { assert!(Self::LABEL_BITS >= COST_BITS && P::SIDE * P::SIDE < 1 << FIRES_BITS) };
        let mut words = P::words(planes);
        words[0] |= planes.occupied + Self::FLOOR;
        let part = |index: usize| u64::from(label.0) >> (index as u32 * Self::SPARE_BITS);
        Self::from_fn(|index| words[index] | part(index) << Self::PLANE_BITS)
    }

    /// The same without its label.
    #[inline(always)]
    pub(crate) fn position(self) -> Self {
        Self::from_fn(|index| self.0[index] & Self::PLANE)
    }

    /// It is 0 just if the two are equal, and takes no branch.
    #[inline(always)]
    pub(crate) fn differences(self, other: Self) -> u64 {
        (self.0[0] ^ other.0[0]) | (self.0[1] ^ other.0[1]) | (self.0[2] ^ other.0[2])
    }

    #[inline(always)]
    pub(crate) fn has_position_of(self, other: Self) -> bool {
        self.position().differences(other.position()) == 0
    }

    #[inline(always)]
    pub(crate) fn hash(self) -> u64 {
        let mut hasher = FxHasher::default();
        (0..P::WORDS).for_each(|index| hasher.write_u64(self.0[index]));
        hasher.finish()
    }

    #[inline(always)]
    pub(crate) fn planes(self) -> Planes {
        // Smears each column's highest bit, the mark, down to the floor.
        let rows_under = |rows: u32| Self::FLOOR * ((1 << (P::SIDE - rows)) - 1);
        let mut occupied = (self.0[0] >> 1) & rows_under(0);
        for rows in [1, 2, 4] {
            occupied |= (occupied >> rows) & rows_under(rows);
        }
        P::planes(occupied, Self::from_fn(|index| self.0[index] & occupied).0)
    }

    #[inline(always)]
    pub(crate) fn label(self) -> Label {
        let part =
            |index: usize| self.0[index] >> Self::PLANE_BITS << (index as u32 * Self::SPARE_BITS);
        Label((part(0) | part(1) | part(2)) as u32)
    }

    #[inline(always)]
    pub(crate) fn join<T>(self, tag: T) -> Node<P, T> {
        Stored { words: bytemuck::cast_slice(&self.0[..P::WORDS])[0], tag }
    }

    /// The inverse of [`Key::join`].
    #[inline(always)]
    pub(crate) fn split<T: Copy>(&Stored { words, tag }: &Node<P, T>) -> (Self, T) {
        (Self::from_fn(|index| words.as_ref()[index]), tag)
    }
}

/// A key and a tag, with no padding.
pub(crate) type Node<P, T = u32> = Stored<<P as Packing>::Slot, T>;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, packed)]
pub(crate) struct Stored<Words, T> {
    words: Words,
    pub(crate) tag: T,
}

#[cfg(test)]
mod tests {
    use flipull_engine::{Board, Hand, Position};

    use super::*;
    use crate::storage::packing::{Plain, Wild};

    fn assert_comes_back<P: Packing>(rows: &str) {
        let planes = Position::new(rows.parse::<Board>().unwrap(), Hand::Magic).bits().planes;
        let label = Label::start(1).with_start_index(200).after_fire(12, Label::ENDLESS - 1);
        let (key, tag) = Key::<P>::split(&Key::<P>::new(planes, label).join(u32::MAX - 77));
        let label = key.label();
        assert_eq!((key.planes(), tag), (planes, u32::MAX - 77));
        assert_eq!(
            (label.cost(), label.fires(), label.step(), label.start_index()),
            (Label::ENDLESS - 1, 1, 12, 200)
        );
    }

    #[test]
    fn a_node_loses_nothing() {
        assert_comes_back::<Plain>("X....T X...OT T..#OT O.T#OT #.TXXX XOTXO#");
        assert_comes_back::<Wild>("*....T X...*T T..#OT O.T#OT #.TXXX XOTXO*");
    }
}
