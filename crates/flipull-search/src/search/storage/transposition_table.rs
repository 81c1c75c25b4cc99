//! The transposition table: the positions expanded lately.
//!
//! Each position has one slot, and takes it from whichever was there. A position is dropped only
//! if its slot holds that very position, reached at least as well, and that one was expanded. So
//! a collision repeats work and never loses a win. The search still ends, since every fire removes
//! a block.
//!
//! Most repeats come soon after the first visit, so a table that fits the cache catches them. It
//! grows with the work done and with nothing else, which keeps a search repeatable.

use std::hint::select_unpredictable;
use std::slice;

use bytemuck::Pod;

use super::memory::{self, Memory, OutOfMemory};
use super::node::Key;
use super::packing::{Packing, Words};
use super::platform::Region;

const FIRST_SLOTS: usize = 1 << 6;
/// Up to this size the table costs little to probe, and grows ahead of the work.
const CACHED_SLOTS: usize = 1 << 16;
/// What that many take at most. A region of this size is kept from one search to the next.
const KEPT_BYTES: usize = CACHED_SLOTS * size_of::<Words>();

#[derive(Debug, Default)]
pub(crate) struct TranspositionTable {
    region: Option<Region>,
    len: usize,
    /// Whether there was no memory to grow it.
    is_stunted: bool,
}

impl TranspositionTable {
    pub(crate) fn restart(&mut self) {
        (self.len, self.is_stunted) = (0, false);
        self.region.take_if(|region| region.len() > KEPT_BYTES);
    }

    /// The slots, as many as suit so many `expansions`.
    pub(crate) fn slots<P: Packing>(
        &mut self,
        expansions: usize,
        memory: &mut Memory,
    ) -> Result<Slots<'_, P>, OutOfMemory> {
        let is_crowded = if self.len < CACHED_SLOTS {
            4 * expansions >= self.len
        } else {
            expansions >= 3 * self.len
        };
        if is_crowded
            && !self.is_stunted
            && let Err(cause) = self.grow::<P::Slot>(memory)
        {
            // It is only a cache, so any table will do.
            self.is_stunted = true;
            if self.len == 0 {
                return Err(cause);
            }
        }
        let len = self.len;
        Ok(Slots(&mut self.all_slots()[..len]))
    }

    fn all_slots<Slot: Pod>(&mut self) -> &mut [Slot] {
        self.region.as_mut().map_or(&mut [], |region| bytemuck::cast_slice_mut(region))
    }

    /// A position's slot in the doubled table is its old one, in one half or the other. So both
    /// halves get a copy, and the copy in the wrong half is harmless.
    #[cold]
    fn grow<Slot: Pod>(&mut self, memory: &mut Memory) -> Result<(), OutOfMemory> {
        let (old, new) = (self.len, (2 * self.len).max(FIRST_SLOTS));
        let bytes = |slots: usize| slots * size_of::<Slot>();
        if new > self.all_slots::<Slot>().len() {
            // The old and the new table exist side by side for a moment.
            memory.budget.check(bytes(new))?;
            memory.trim();
            let mut region = memory::map(bytes(new).max(KEPT_BYTES))?;
            bytemuck::cast_slice_mut::<_, Slot>(&mut region)[..old]
                .copy_from_slice(&self.all_slots()[..old]);
            self.region = Some(region);
        }
        memory.budget.charge(bytes(new))?;
        memory.budget.refund(bytes(old));
        match old {
            0 => self.all_slots()[..new].fill(Slot::zeroed()),
            _ => self.all_slots::<Slot>().copy_within(..old, old),
        }
        self.len = new;
        Ok(())
    }
}

/// The table at its present size, which is a power of two.
pub(crate) struct Slots<'a, P: Packing>(pub(crate) &'a mut [P::Slot]);

impl<P: Packing> Slots<'_, P> {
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
