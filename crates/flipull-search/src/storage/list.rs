//! The one paged list. It never moves to grow, and gives its pages back one by one.

use std::marker::PhantomData;
use std::mem;

use bytemuck::Pod;

use super::memory::{PAGE_BYTES, Page, Pool};
use crate::cpu;
use crate::outcome::StopReason;

/// So many pages are taken from the pool at once, since that takes a lock.
const PAGES_AT_ONCE: usize = 8;

/// One thread's pages at hand. Dropping it gives them back.
pub(crate) struct Supply<'p> {
    pub(crate) pool: &'p Pool<'p>,
    spare: Vec<Page<'p>>,
}

impl<'p> Supply<'p> {
    pub(crate) fn new(pool: &'p Pool<'p>) -> Self {
        Self { pool, spare: Vec::new() }
    }
}

impl Drop for Supply<'_> {
    fn drop(&mut self) {
        self.pool.give_back(self.spare.drain(..));
    }
}

pub(crate) struct List<'p, T> {
    /// The last page, or nothing while the list is empty.
    open: Page<'p>,
    /// How many bytes of that are in use.
    filled: u32,
    full: Vec<Page<'p>>,
    items: PhantomData<T>,
}

impl<T> Default for List<'_, T> {
    fn default() -> Self {
        Self { open: &mut [], filled: 0, full: Vec::new(), items: PhantomData }
    }
}

impl<'p, T: Pod> List<'p, T> {
    pub(crate) const PER_PAGE: usize = PAGE_BYTES / size_of::<T>();
    const FULL: usize = Self::PER_PAGE * size_of::<T>();

    pub(crate) fn len(&self) -> usize {
        self.full.len() * Self::PER_PAGE + self.filled as usize / size_of::<T>()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    /// The items of each page.
    pub(crate) fn pages(&self) -> impl Iterator<Item = &[T]> {
        let full = self.full.iter().map(|page| &page[..Self::FULL]);
        full.chain([&self.open[..self.filled as usize]]).map(bytemuck::cast_slice)
    }

    pub(crate) fn get(&self, index: usize) -> T {
        let page = self.full.get(index / Self::PER_PAGE).unwrap_or(&self.open);
        bytemuck::cast_slice(&page[..Self::FULL])[index % Self::PER_PAGE]
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T, supply: &mut Supply<'p>) -> Result<(), StopReason> {
        while !self.try_push(item) {
            self.turn_page(supply)?;
        }
        Ok(())
    }

    /// It fails if the last page is full.
    #[inline(always)]
    fn try_push(&mut self, item: T) -> bool {
        let (start, end) = (self.filled as usize, self.filled as usize + size_of::<T>());
        let Some(place) = self.open.get_mut(start..end) else { return false };
        self.filled = end as u32;
        place.copy_from_slice(bytemuck::bytes_of(&item));
        // Hundreds of pages may fill at once, too many for the processor to foresee.
        cpu::prefetch(place.as_ptr().wrapping_add(7 * size_of::<T>()));
        true
    }

    #[cold]
    fn turn_page(&mut self, supply: &mut Supply<'p>) -> Result<(), StopReason> {
        let Supply { pool, spare } = supply;
        let page = spare.pop().map_or_else(|| pool.take(PAGES_AT_ONCE - 1, spare), Ok)?;
        let full = mem::replace(&mut self.open, page);
        self.full.extend((!full.is_empty()).then_some(full));
        self.filled = 0;
        Ok(())
    }

    /// Moves its last items to `out`, until that has `wanted` or the list is empty.
    pub(crate) fn pop_into(&mut self, out: &mut Vec<T>, wanted: usize, supply: &mut Supply<'p>) {
        while out.len() < wanted && !self.is_empty() {
            let kept = (self.filled as usize).saturating_sub((wanted - out.len()) * size_of::<T>());
            out.extend_from_slice(bytemuck::cast_slice(&self.open[kept..self.filled as usize]));
            self.filled = kept as u32;
            if kept == 0 {
                supply
                    .spare
                    .push(mem::replace(&mut self.open, self.full.pop().unwrap_or_default()));
                self.filled = self.open.len().min(Self::FULL) as u32;
            }
        }
    }

    pub(crate) fn give_back(self, pool: &Pool<'p>) {
        if !self.is_empty() {
            pool.give_back(self.full.into_iter().chain([self.open]));
        }
    }
}

/// Lists by number, which one thread fills.
pub(crate) struct Buckets<'p, T> {
    pub(crate) lists: Vec<List<'p, T>>,
    pub(crate) supply: Supply<'p>,
}

impl<'p, T: Pod> Buckets<'p, T> {
    pub(crate) fn new(pool: &'p Pool<'p>) -> Self {
        Self { lists: Vec::new(), supply: Supply::new(pool) }
    }

    /// Adds each item to the list with its number.
    #[inline(never)]
    pub(crate) fn extend(
        &mut self,
        items: impl IntoIterator<Item = (u32, T)>,
    ) -> Result<(), StopReason> {
        let mut lists = &mut self.lists[..];
        for (number, item) in items {
            if !lists.get_mut(number as usize).is_some_and(|list| list.try_push(item)) {
                let is_pushed = self.make_room(number as usize)?.try_push(item);
                assert!(is_pushed, "a new page has room");
                lists = &mut self.lists;
            }
        }
        Ok(())
    }

    /// The list with this `number`, with a new page.
    #[cold]
    fn make_room(&mut self, number: usize) -> Result<&mut List<'p, T>, StopReason> {
        self.lists.resize_with(self.lists.len().max(number + 1), List::default);
        let list = &mut self.lists[number];
        list.turn_page(&mut self.supply).map(|()| list)
    }
}
