//! Pages of nodes that several threads draw on, within one budget.
//!
//! A page is a slice that is borrowed from a region, so it can pass from thread to thread with no copy,
//! and no lock is held while it is used.

use std::iter;
use std::slice::IterMut;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytemuck::Pod;

use super::memory::{self, Budget, Memory, OutOfMemory, PAGE_BYTES};
use super::platform::{HUGE_PAGE_BYTES, Region};

/// Each region is as big as the one before, or a huge page bigger, so these hold a terabyte.
const MOST_REGIONS: usize = 1 << 12;
const REGIONS_OF_ONE_SIZE: usize = 16;

pub(crate) type Page<'a, Node> = &'a mut [Node];

/// Owns the memory of a [`PagePool`].
pub(crate) struct Regions(Vec<Option<Region>>);

impl Regions {
    /// It starts with those of `memory`, since a new region must be zeroed.
    pub(crate) fn taken_from(memory: &mut Memory) -> Self {
        let mapped = memory.lend(REGIONS_OF_ONE_SIZE).map(Some);
        Self(mapped.chain(iter::repeat_with(|| None)).take(MOST_REGIONS).collect())
    }

    /// Leaves the smallest for the next search.
    pub(crate) fn give_to(self, memory: &mut Memory) {
        memory.keep(self.0.into_iter().take(REGIONS_OF_ONE_SIZE).flatten());
    }
}

pub(crate) struct PagePool<'a, Node>(Mutex<Stock<'a, Node>>);

struct Stock<'a, Node> {
    budget: Budget,
    free: Vec<Page<'a, Node>>,
    /// What no page has had yet of the last region.
    fresh: &'a mut [u8],
    unused: IterMut<'a, Option<Region>>,
}

impl<'a, Node: Pod> PagePool<'a, Node> {
    pub(crate) fn new(regions: &'a mut Regions, limit: u64) -> Self {
        let (budget, unused) = (Budget::new(limit), regions.0.iter_mut());
        Self(Mutex::new(Stock { budget, free: Vec::new(), fresh: &mut [], unused }))
    }

    fn stock(&self) -> MutexGuard<'_, Stock<'a, Node>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Uses the budget for something else than pages.
    pub(crate) fn with_budget<T>(&self, change: impl FnOnce(&mut Budget) -> T) -> T {
        change(&mut self.stock().budget)
    }

    /// Adds `count` pages to `pages`.
    pub(crate) fn take(
        &self,
        count: usize,
        pages: &mut Vec<Page<'a, Node>>,
    ) -> Result<(), OutOfMemory> {
        let mut stock = self.stock();
        for _ in 0..count {
            pages.push(stock.free.pop().map_or_else(|| stock.fresh_page(), Ok)?);
        }
        Ok(())
    }

    pub(crate) fn give_back(&self, pages: impl Iterator<Item = Page<'a, Node>>) {
        self.stock().free.extend(pages);
    }
}

impl<'a, Node: Pod> Stock<'a, Node> {
    fn fresh_page(&mut self) -> Result<Page<'a, Node>, OutOfMemory> {
        self.budget.charge(PAGE_BYTES)?;
        if self.fresh.is_empty() {
            let huge_pages = 1 + (MOST_REGIONS - self.unused.len()) / REGIONS_OF_ONE_SIZE;
            self.fresh = match self.unused.next().ok_or(OutOfMemory::Refused)? {
                Some(region) => region,
                unmapped => unmapped.insert(memory::map(huge_pages * HUGE_PAGE_BYTES)?),
            };
        }
        let (page, rest) = std::mem::take(&mut self.fresh).split_at_mut(PAGE_BYTES);
        self.fresh = rest;
        Ok(bytemuck::cast_slice_mut(&mut page[..PAGE_BYTES - PAGE_BYTES % size_of::<Node>()]))
    }
}
