//! The positions that have been expanded: the way back from each, and a table of the latest.
//!
//! Most repeats come soon after the first visit, so a table that fits the cache catches them. It
//! grows with the work done and with nothing else, which keeps a search repeatable.

use bytemuck::Zeroable;

use crate::batch::Expander;
use crate::cost::Cost;
use crate::outcome::StopReason;
use crate::storage::list::{List, Supply};
use crate::storage::memory::{Pool, Slab};
use crate::storage::node::{Node, STEP_BITS};
use crate::storage::packing::Packing;
use crate::storage::positions::PARENTS;
use crate::storage::transposition_table::TranspositionTable;

const FIRST_SLOTS: usize = 1 << 6;
/// Up to this size the table costs little to probe, and grows ahead of the work.
const CACHED_SLOTS: usize = 1 << 16;

/// A node's tag: its parent's index in the closed list, and under that the step from there.
#[derive(Clone, Copy)]
pub(super) struct Link(pub(super) u32);

impl Link {
    /// It has no step.
    pub(super) const START: Self = Self(0);

    #[inline(always)]
    pub(super) fn new(parent: u32, step: u8) -> Self {
        Self(parent << STEP_BITS | u32::from(step))
    }

    /// Checks that links can tell this many expanded positions apart.
    fn check_room(expansions: usize) -> Result<(), StopReason> {
        (expansions <= 1 << (u32::BITS - STEP_BITS)).then_some(()).ok_or(StopReason::Expansions)
    }
}

pub(super) struct Closed<'a, 'p> {
    /// The link of each expanded position, in order.
    links: List<'p, u32>,
    supply: Supply<'p>,
    table: &'a mut Slab,
    /// Whether there was no memory to grow the table.
    is_stunted: bool,
}

impl<'a, 'p> Closed<'a, 'p> {
    pub(super) fn new(pool: &'p Pool<'p>, table: &'a mut Slab) -> Self {
        Self { links: List::default(), supply: Supply::new(pool), table, is_stunted: false }
    }

    pub(super) fn len(&self) -> usize {
        self.links.len()
    }

    /// Makes those of `batch` that are no repeats the parents of `expander`, and returns their number.
    /// The tag of each is then its own index in the list.
    pub(super) fn admit<P: Packing>(
        &mut self,
        batch: &[Node<P>],
        cost: &impl Cost,
        expander: &mut Expander,
    ) -> Result<u64, StopReason> {
        let first = self.len();
        Link::check_room(first + PARENTS)?;
        let tags = expander.parents.admit(batch, self.table::<P>()?, |old, new| {
            old.has_position_of(new) & cost.dominates(old.label(), new.label())
        });
        for (tag, index) in tags.iter_mut().zip(first as u32..) {
            self.links.push(std::mem::replace(tag, index), &mut self.supply)?;
        }
        Ok(tags.len() as u64)
    }

    /// The steps of the play that ends with `last`.
    pub(super) fn steps_to(&self, last: Link) -> Vec<u8> {
        let earlier = |link: &u32| Some(self.links.get((link >> STEP_BITS) as usize));
        let steps =
            std::iter::successors(Some(last.0), earlier).map(|link| link % (1 << STEP_BITS));
        let mut steps = Vec::from_iter(steps.take_while(|&step| step != 0).map(|step| step as u8));
        steps.reverse();
        steps
    }

    /// The table, at the size that suits the work so far.
    fn table<P: Packing>(&mut self) -> Result<TranspositionTable<'_, P>, StopReason> {
        let (old, expansions) = (self.table.bytes() / size_of::<P::Slot>(), self.len());
        let is_crowded =
            if old < CACHED_SLOTS { 4 * expansions >= old } else { expansions >= 3 * old };
        if is_crowded && !self.is_stunted {
            let new = (2 * old).max(FIRST_SLOTS);
            match self.table.grow(new * size_of::<P::Slot>(), self.supply.pool) {
                Ok(()) if old == 0 => self.table.items(new).fill(P::Slot::zeroed()),
                // A position's new slot is its old one, in one half or the other. So both halves get a
                // copy, and that in the wrong half is harmless.
                Ok(()) => self.table.items::<P::Slot>(new).copy_within(..old, old),
                Err(reason) if old == 0 => return Err(reason),
                // It is only a cache, so any table will do.
                Err(_) => self.is_stunted = true,
            }
        }
        Ok(TranspositionTable(self.table.items(self.table.bytes() / size_of::<P::Slot>())))
    }
}

#[test]
fn the_cap_on_expansions_is_named() {
    assert_eq!(Link::check_room(1 << 28), Ok(()));
    assert!(Link::check_room((1 << 28) + 1).unwrap_err().to_string().contains("2^28 expansions"));
}
