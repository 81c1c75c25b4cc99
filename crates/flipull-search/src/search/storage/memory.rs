//! The search's memory: mapped from the system, counted against the limit, and kept between cases.
//!
//! A page fault costs as much as dozens of expansions. So big regions ask for huge pages, and a
//! solver reuses its pages. Unlike the heap, a mapping goes back to the system when it is dropped,
//! so the limit holds for the process and not only on paper.

use bytemuck::Pod;

use super::platform::{self, HUGE_PAGE_BYTES, Region};
use crate::StopReason;

pub(crate) const PAGE_BYTES: usize = 1 << 12;
const PAGES_PER_REGION: usize = HUGE_PAGE_BYTES / PAGE_BYTES;
/// Zeroing a huge page takes longer than solving a small board. So the first region has small pages, and
/// only so many of them are used.
const SMALL_PAGES: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(crate) enum OutOfMemory {
    Limit,
    Refused,
}

impl From<OutOfMemory> for StopReason {
    fn from(cause: OutOfMemory) -> Self {
        match cause {
            OutOfMemory::Limit => Self::Memory,
            OutOfMemory::Refused => Self::SystemMemory,
        }
    }
}

pub(crate) fn map(bytes: usize) -> Result<Region, OutOfMemory> {
    map_small_pages(bytes).inspect(platform::ask_for_huge_pages)
}

fn map_small_pages(bytes: usize) -> Result<Region, OutOfMemory> {
    check_room(bytes)?;
    platform::zeroed(bytes).ok_or(OutOfMemory::Refused)
}

/// Whether the system would give `bytes` more, and still have some for the heap. A refusal there
/// could not be a clean stop.
pub(crate) fn check_room(bytes: usize) -> Result<(), OutOfMemory> {
    const HEAP_BYTES: usize = 2 << 20;
    let has_room = cfg!(target_family = "wasm") || platform::zeroed(bytes + HEAP_BYTES).is_some();
    if has_room { Ok(()) } else { Err(OutOfMemory::Refused) }
}

/// An account of the bytes in use.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget {
    used: u64,
    peak: u64,
    limit: u64,
}

impl Budget {
    pub(crate) fn new(limit: u64) -> Self {
        Self { limit, ..Self::default() }
    }

    /// The most bytes in use so far.
    pub(crate) fn peak(&self) -> u64 {
        self.peak
    }

    /// Whether the limit allows `bytes` more.
    pub(crate) fn check(&self, bytes: usize) -> Result<(), OutOfMemory> {
        if self.used + bytes as u64 <= self.limit { Ok(()) } else { Err(OutOfMemory::Limit) }
    }

    pub(crate) fn charge(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        self.check(bytes)?;
        self.used += bytes as u64;
        self.peak = self.peak.max(self.used);
        Ok(())
    }

    pub(crate) fn refund(&mut self, bytes: usize) {
        self.used -= bytes as u64;
    }

    /// Makes room in `items` for one more. Their whole capacity counts as in use.
    #[inline(always)]
    pub(crate) fn make_room<T>(&mut self, items: &mut Vec<T>) -> Result<(), OutOfMemory> {
        if items.len() == items.capacity() {
            let more = items.len().max(16);
            self.charge(more * size_of::<T>())?;
            check_room(2 * more * size_of::<T>())?;
            items.try_reserve_exact(more).map_err(|_| OutOfMemory::Refused)?;
        }
        Ok(())
    }
}

/// Names a page of a [`Memory`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Page(u32);

/// The pages of A*.
#[derive(Debug, Default)]
pub(crate) struct Memory {
    regions: Vec<Region>,
    /// Pages from this one on have not been used by this search.
    fresh: usize,
    free: Vec<Page>,
    pub(crate) budget: Budget,
}

impl Memory {
    /// Forgets the last search.
    pub(crate) fn restart(&mut self, limit: u64) {
        self.free.clear();
        self.regions.truncate(limit.div_ceil(HUGE_PAGE_BYTES as u64) as usize);
        (self.fresh, self.budget) = (0, Budget::new(limit));
    }

    /// Gives back the regions that only an earlier search used.
    pub(crate) fn trim(&mut self) {
        self.regions.truncate(self.fresh.div_ceil(PAGES_PER_REGION));
    }

    /// For when its search is over: gives up the regions that have a huge page, and returns at `most` so many.
    pub(super) fn lend(&mut self, most: usize) -> impl Iterator<Item = Region> {
        self.regions.drain(self.regions.len().min(1)..).take(most)
    }

    /// Takes `regions` of one huge page each, for the next search.
    pub(super) fn keep(&mut self, regions: impl Iterator<Item = Region>) {
        self.regions.extend(regions);
    }

    /// Copies `items`, which fit a page, to a page.
    pub(crate) fn store<T: Pod>(&mut self, items: &[T]) -> Result<Page, OutOfMemory> {
        let page = match self.free.pop() {
            Some(page) => page,
            None => self.fresh_page()?,
        };
        let (region, start) = page.place();
        let bytes = bytemuck::cast_slice(items);
        self.regions[region][start..][..bytes.len()].copy_from_slice(bytes);
        Ok(page)
    }

    /// As many items as fit `page`.
    pub(crate) fn load<T: Pod>(&self, page: Page) -> &[T] {
        let (region, start) = page.place();
        bytemuck::cast_slice(
            &self.regions[region][start..][..PAGE_BYTES - PAGE_BYTES % size_of::<T>()],
        )
    }

    pub(crate) fn release(&mut self, page: Page) {
        self.free.push(page);
    }

    fn fresh_page(&mut self) -> Result<Page, OutOfMemory> {
        self.budget.charge(PAGE_BYTES)?;
        if self.fresh == SMALL_PAGES {
            self.fresh = PAGES_PER_REGION;
        }
        if self.fresh == self.regions.len() * PAGES_PER_REGION {
            let map = if self.regions.is_empty() { map_small_pages } else { map };
            self.regions.push(map(HUGE_PAGE_BYTES)?);
        }
        self.fresh += 1;
        u32::try_from(self.fresh - 1).map(Page).map_err(|_| OutOfMemory::Refused)
    }
}

impl Page {
    fn place(self) -> (usize, usize) {
        let page = self.0 as usize;
        (page / PAGES_PER_REGION, page % PAGES_PER_REGION * PAGE_BYTES)
    }
}
