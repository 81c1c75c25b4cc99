//! Merging the nodes of one part that have the same key.

use std::hint::select_unpredictable;

use super::layer::Tag;
use crate::cpu;
use crate::outcome::StopReason;
use crate::storage::list::List;
use crate::storage::memory::{PAGE_BYTES, Pool, Slab};
use crate::storage::node::{Key, Node};
use crate::storage::packing::Packing;

pub(super) struct Merger<'p> {
    pool: &'p Pool<'p>,
    /// A hash table with linear probing, and then the distinct nodes. The table has indices into those,
    /// and index 0 is no node.
    slab: Slab,
}

impl<'p> Merger<'p> {
    pub(super) fn new(pool: &'p Pool<'p>) -> Self {
        Self { pool, slab: Slab::default() }
    }

    /// The distinct nodes of `part`, whose pages go back to the pool.
    #[inline(never)]
    pub(super) fn merge<P: Packing, T: Tag>(
        &mut self,
        part: Vec<List<'p, Node<P, T>>>,
    ) -> Result<&mut [Node<P, T>], StopReason> {
        // A second probe cannot be predicted. So the table is sparse, and the first slot nearly always decides.
        let nodes = part.iter().map(List::len).sum::<usize>() + 1;
        let size = (3 * nodes).next_power_of_two();
        let words = size + nodes * size_of::<Node<P, T>>() / size_of::<u32>();
        self.slab.grow(words * size_of::<u32>(), self.pool)?;
        let (slots, distinct) = self.slab.items::<u32>(words).split_at_mut(size);
        let (distinct, mut count): (&mut [Node<P, T>], _) = (bytemuck::cast_slice_mut(distinct), 1);
        slots.fill(0);

        let mut homes = [0; PAGE_BYTES / size_of::<u128>()];
        let mut pages = part.iter().flat_map(List::pages).peekable();
        while let Some(page) = pages.next() {
            // Two short passes start the loads that the third would wait for.
            for (home, node) in homes.iter_mut().zip(page) {
                *home = Key::<P>::split(node).0.hash() as u32 & (size - 1) as u32;
                cpu::prefetch(slots.as_ptr().wrapping_add(*home as usize));
            }
            for &home in &homes[..page.len()] {
                cpu::prefetch(distinct.as_ptr().wrapping_add(slots[home as usize] as usize));
            }
            let next_page = pages.peek().unwrap_or(&page).as_ptr();
            count = insert::<P, T>(page, &homes, slots, distinct, count, next_page);
        }
        drop(pages);
        part.into_iter().for_each(|list| list.give_back(self.pool));
        Ok(&mut distinct[1..count])
    }
}

impl Drop for Merger<'_> {
    fn drop(&mut self) {
        self.pool.refund(self.slab.bytes());
    }
}

/// Adds `nodes`, whose first slots to try are `homes`, to the `count` that are `distinct`. Meanwhile it
/// loads the `next_page`, which was written long ago and has left the cache.
#[inline(never)]
fn insert<P: Packing, T: Tag>(
    nodes: &[Node<P, T>],
    homes: &[u32],
    slots: &mut [u32],
    distinct: &mut [Node<P, T>],
    mut count: usize,
    next_page: *const Node<P, T>,
) -> usize {
    for (nth, (node, &home)) in nodes.iter().zip(homes).enumerate() {
        cpu::prefetch(next_page.wrapping_add(nth));
        // A node is written after the last, and an empty slot leads there. So a new node finds itself,
        // and needs no branch of its own, which could not be predicted.
        let ((key, tag), mut slot) = (Key::<P>::split(node), home as usize);
        distinct[count] = key.join(T::NONE);
        loop {
            let index = select_unpredictable(slots[slot] == 0, count, slots[slot] as usize);
            let (old, old_tag) = Key::<P>::split(&distinct[index]);
            if old.differences(key) == 0 {
                distinct[index].tag = tag.merged(old_tag);
                (slots[slot], count) = (index as u32, count + usize::from(index == count));
                break;
            }
            slot = (slot + 1) & (slots.len() - 1);
        }
    }
    count
}
