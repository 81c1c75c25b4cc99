//! The nodes that one thread has queued for a layered search, and the merging of those of all threads.

use std::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable};

use super::memory::{self, OutOfMemory, PAGE_BYTES};
use super::node::Key;
use super::packing::Packing;
use super::page_pool::{Page, PagePool};
use crate::search::cpu;

/// So many pages are taken from the pool at once, since that takes a lock.
const PAGES_AT_ONCE: usize = 8;

/// Nodes in no order.
#[derive(Default)]
pub(crate) struct Bucket<'a, Node> {
    open: Page<'a, Node>,
    /// How much of that is in use.
    filled: usize,
    full: Vec<Page<'a, Node>>,
}

impl<'a, Node> Bucket<'a, Node> {
    pub(crate) fn len(&self) -> usize {
        self.full.len() * self.open.len() + self.filled
    }

    fn pages(&self) -> impl Iterator<Item = &[Node]> {
        self.full.iter().map(|page| &**page).chain([&self.open[..self.filled]])
    }

    pub(crate) fn into_pages(self) -> impl Iterator<Item = Page<'a, Node>> {
        self.full.into_iter().chain([self.open]).filter(|page| !page.is_empty())
    }
}

pub(crate) struct Buckets<'a, Node> {
    pub(crate) all: Vec<Bucket<'a, Node>>,
    pub(crate) spare_pages: Vec<Page<'a, Node>>,
}

impl<'a, Node: Pod + Default> Buckets<'a, Node> {
    pub(crate) fn new(count: usize) -> Self {
        Self { all: (0..count).map(|_| Bucket::default()).collect(), spare_pages: Vec::new() }
    }

    /// Adds each node to its bucket.
    #[inline(never)]
    pub(crate) fn extend(
        &mut self,
        nodes: impl Iterator<Item = (u32, Node)>,
        pool: &PagePool<'a, Node>,
    ) -> Result<(), OutOfMemory> {
        let all = &mut self.all[..];
        for (bucket, node) in nodes {
            let bucket = &mut all[bucket as usize];
            if bucket.filled >= bucket.open.len() {
                turn_page(bucket, &mut self.spare_pages, pool)?;
            }
            let place = &mut bucket.open[bucket.filled];
            (bucket.filled, *place) = (bucket.filled + 1, node);
            // Hundreds of pages fill at once, too many for the processor to foresee.
            cpu::prefetch(std::ptr::from_ref(place).wrapping_add(7));
        }
        Ok(())
    }
}

#[cold]
fn turn_page<'a, Node: Pod>(
    bucket: &mut Bucket<'a, Node>,
    spare: &mut Vec<Page<'a, Node>>,
    pool: &PagePool<'a, Node>,
) -> Result<(), OutOfMemory> {
    if spare.is_empty() {
        pool.take(PAGES_AT_ONCE, spare)?;
    }
    let full = std::mem::replace(&mut bucket.open, spare.pop().ok_or(OutOfMemory::Limit)?);
    bucket.full.extend((!full.is_empty()).then_some(full));
    bucket.filled = 0;
    Ok(())
}

/// Drops repeats. Of the nodes with one key it keeps the least tag, so their order does not matter.
#[derive(Default)]
pub(crate) struct Merger<P: Packing> {
    /// A hash table with linear probing, of indices into `distinct`. Index 0 is no node.
    slots: Vec<u32>,
    distinct: Vec<P::Node>,
    /// How many bytes of the budget those have.
    pub(crate) charged: usize,
}

impl<P: Packing> Merger<P> {
    /// Puts the distinct nodes of `buckets` into [`Merger::nodes`], from index 1 up to the one returned.
    #[inline(never)]
    pub(crate) fn merge(
        &mut self,
        buckets: &[Bucket<'_, P::Node>],
        pool: &PagePool<'_, P::Node>,
    ) -> Result<usize, OutOfMemory> {
        // A second probe cannot be predicted. So the table is sparse, and the first slot nearly always decides.
        let nodes = buckets.iter().map(Bucket::len).sum::<usize>() + 1;
        let size = (4 * nodes).next_power_of_two();
        let bytes = nodes * size_of::<P::Node>() + size * size_of::<u32>();
        if bytes > self.charged {
            pool.with_budget(|budget| budget.charge(bytes - self.charged))?;
            self.charged = bytes;
            memory::check_room(bytes)?;
            grow(&mut self.slots, size).and(grow(&mut self.distinct, nodes))?;
        }
        let (slots, distinct, mut count) =
            (&mut self.slots[..size], &mut self.distinct[..nodes], 1);
        slots.fill(0);
        let mut homes = [0; PAGE_BYTES / size_of::<u64>()];
        let mut pages = buckets.iter().flat_map(Bucket::pages).peekable();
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
            count = insert::<P>(page, &homes, slots, distinct, count, next_page);
        }
        Ok(count)
    }

    pub(crate) fn nodes(&mut self) -> &mut [P::Node] {
        &mut self.distinct
    }
}

/// Adds `nodes`, whose first slots to try are `homes`, to the `count` that are `distinct`. Meanwhile it
/// loads the `next_page`, which was written long ago and has left the cache.
#[inline(never)]
fn insert<P: Packing>(
    nodes: &[P::Node],
    homes: &[u32],
    slots: &mut [u32],
    distinct: &mut [P::Node],
    mut count: usize,
    next_page: *const P::Node,
) -> usize {
    for (nth, (node, &home)) in nodes.iter().zip(homes).enumerate() {
        cpu::prefetch(next_page.wrapping_add(nth));
        // A node is written after the last, and an empty slot leads there. So a new node finds itself,
        // and needs no branch of its own, which could not be predicted.
        distinct[count] = *node;
        let ((key, tag), mut slot) = (Key::<P>::split(node), home as usize);
        loop {
            let index = select_unpredictable(slots[slot] == 0, count, slots[slot] as usize);
            let (old, old_tag) = Key::<P>::split(&distinct[index]);
            if old.differences(key) == 0 {
                distinct[index].as_mut()[2 * P::WORDS] = tag.min(old_tag);
                (slots[slot], count) = (index as u32, count + usize::from(index == count));
                break;
            }
            slot = (slot + 1) & (slots.len() - 1);
        }
    }
    count
}

fn grow<T: Zeroable>(items: &mut Vec<T>, length: usize) -> Result<(), OutOfMemory> {
    items
        .try_reserve_exact(length.saturating_sub(items.len()))
        .map_err(|_| OutOfMemory::Refused)?;
    items.resize_with(length.max(items.len()), T::zeroed);
    Ok(())
}
