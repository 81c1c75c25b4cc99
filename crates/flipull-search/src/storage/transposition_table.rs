//! The transposition table: the positions expanded lately.
//!
//! Each position has one slot, and takes it from whichever was there. A position is dropped only
//! if its slot holds that very position, reached at least as well, and that one was expanded. So
//! a collision repeats work and never loses a win. The search still ends, since every fire removes
//! a block.

use std::hint::select_unpredictable;
use std::slice;

use super::node::Key;
use super::packing::Packing;

/// The number of its slots is a power of two.
pub(crate) struct TranspositionTable<'a, P: Packing>(pub(crate) &'a mut [P::Slot]);

impl<P: Packing> TranspositionTable<'_, P> {
    #[inline(always)]
    pub(crate) fn index(&self, key: Key<P>) -> u32 {
        (key.position().hash() as usize & (self.0.len() - 1)) as u32
    }

    #[inline(always)]
    pub(crate) fn slot(&self, index: u32) -> &P::Slot {
        &self.0[index as usize]
    }

    /// Puts `key` in its slot, `index`, unless the key there `covers` it. Tells whether it did.
    #[inline(always)]
    pub(crate) fn visit(
        &mut self,
        index: u32,
        key: Key<P>,
        covers: impl Fn(Key<P>, Key<P>) -> bool,
    ) -> bool {
        let slot: &mut [u64] =
            bytemuck::cast_slice_mut(slice::from_mut(&mut self.0[index as usize]));
        let is_repeat = covers(Key::from_fn(|word| slot[word]), key);
        for (word, new) in slot.iter_mut().zip(key.0) {
            *word = select_unpredictable(is_repeat, *word, new);
        }
        !is_repeat
    }
}
