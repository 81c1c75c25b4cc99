//! The one allocator. It maps memory from the system, counts it against the limit, and keeps some from
//! one search to the next.
//!
//! A page fault costs as much as dozens of expansions, hence huge pages and reuse. Unlike the heap, a
//! mapping goes back to the system when it is dropped, so the limit holds for the process and not only on
//! paper. And a mapping can be refused without an abort.

use std::mem;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytemuck::Pod;

use crate::outcome::StopReason;

pub(crate) const PAGE_BYTES: usize = 1 << 12;
/// One huge page.
const REGION_BYTES: usize = 2 << 20;
/// Zeroing a huge page takes longer than solving a small board, so the first region has small ones.
const FIRST_REGION_BYTES: usize = 256 << 10;
/// The most that is kept for the next search.
const KEPT_BYTES: u64 = 32 << 20;
/// A refusal on the heap could not be a clean stop. So each mapping leaves it what one search may need,
/// and what is kept leaves it what a solver may ever need.
const HEAP_FOR_A_SEARCH: usize = 2 << 20;
const HEAP_FOR_A_SOLVER: usize = 8 << 20;

cfg_select! {
    target_family = "wasm" => {
        type Region = Box<[u64]>;

        fn zeroed(bytes: usize) -> Option<Region> {
            bytemuck::try_zeroed_slice_box(bytes.div_ceil(size_of::<u64>())).ok()
        }
    }
    _ => {
        type Region = memmap2::MmapMut;

        /// It costs nothing until it is touched.
        fn zeroed(bytes: usize) -> Option<Region> {
            Region::map_anon(bytes).ok()
        }
    }
}

/// Checks that the system would give `bytes` more. In a browser, trying would cost as much as using them.
pub(crate) fn check_room(bytes: usize) -> Result<(), StopReason> {
    let has_room = cfg!(target_family = "wasm") || zeroed(bytes + HEAP_FOR_A_SEARCH).is_some();
    if has_room { Ok(()) } else { Err(StopReason::SystemMemory) }
}

fn map(bytes: usize) -> Result<Region, StopReason> {
    check_room(bytes)?;
    let region = zeroed(bytes).ok_or(StopReason::SystemMemory)?;
    // Without huge pages the search is slower, and as right.
    #[cfg(target_os = "linux")]
    let _ = region.advise(memmap2::Advice::HugePage);
    Ok(region)
}

/// What is kept from one search to the next.
#[derive(Debug, Default)]
pub(crate) struct Memory {
    pub(crate) regions: Regions,
    pub(crate) table: Slab,
    /// So many regions were kept last, and left the heap its room.
    kept: u64,
}

impl Memory {
    /// Between two searches: keeps no more than suits one with this `limit`.
    pub(crate) fn trim(&mut self, limit: u64) {
        self.table.clear();
        let before = self.kept;
        self.kept = self.regions.truncate(1 + KEPT_BYTES.min(limit / 2) / REGION_BYTES as u64);
        if self.kept > before.max(1) && check_room(HEAP_FOR_A_SOLVER).is_err() {
            self.kept = self.regions.truncate(1);
        }
    }
}

/// A linked list, since that can grow while its regions are lent out.
#[derive(Debug, Default)]
pub(crate) struct Regions(Option<Box<(Region, Regions)>>);

impl Regions {
    /// Keeps at `most` so many, and returns their number.
    fn truncate(&mut self, most: u64) -> u64 {
        let mut rest = self;
        for count in 0..most {
            let Some(link) = &mut rest.0 else { return count };
            rest = &mut link.1;
        }
        *rest = Self::default();
        most
    }
}

impl Drop for Regions {
    /// A long list would overflow the stack.
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take() {
            self.0 = link.1.0.take();
        }
    }
}

/// It is borrowed from a region, so it passes from thread to thread with no copy, and is used with no lock.
pub(crate) type Page<'p> = &'p mut [u8];

/// The memory of one search, which its threads share.
pub(crate) struct Pool<'p>(Mutex<Stock<'p>>);

struct Stock<'p> {
    limit: u64,
    used: u64,
    peak: u64,
    free: Vec<Page<'p>>,
    /// What no page has had yet of the last region.
    fresh: &'p mut [u8],
    /// The regions after that.
    unused: Option<&'p mut Regions>,
    has_regions: bool,
}

impl<'p> Pool<'p> {
    pub(crate) fn new(regions: &'p mut Regions, limit: u64) -> Self {
        let (free, unused) = (Vec::new(), Some(regions));
        Self(Mutex::new(Stock {
            limit,
            used: 0,
            peak: 0,
            free,
            fresh: &mut [],
            unused,
            has_regions: false,
        }))
    }

    fn stock(&self) -> MutexGuard<'_, Stock<'p>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The most bytes in use so far.
    pub(crate) fn peak(&self) -> u64 {
        self.stock().peak
    }

    /// Counts `bytes` that are not pages against the limit.
    pub(crate) fn charge(&self, bytes: usize) -> Result<(), StopReason> {
        self.stock().charge(bytes)
    }

    pub(crate) fn refund(&self, bytes: usize) {
        self.stock().used -= bytes as u64;
    }

    /// A page, and up to `more` for the `spare` ones.
    pub(crate) fn take(
        &self,
        more: usize,
        spare: &mut Vec<Page<'p>>,
    ) -> Result<Page<'p>, StopReason> {
        let mut stock = self.stock();
        let mut next = || stock.free.pop().map_or_else(|| stock.fresh_page(), Ok);
        let page = next()?;
        spare.extend((0..more).map_while(|_| next().ok()));
        Ok(page)
    }

    pub(crate) fn give_back(&self, pages: impl IntoIterator<Item = Page<'p>>) {
        self.stock().free.extend(pages);
    }
}

impl<'p> Stock<'p> {
    fn charge(&mut self, bytes: usize) -> Result<(), StopReason> {
        let used = self.used + bytes as u64;
        if used > self.limit {
            return Err(StopReason::Memory);
        }
        (self.used, self.peak) = (used, self.peak.max(used));
        Ok(())
    }

    fn fresh_page(&mut self) -> Result<Page<'p>, StopReason> {
        self.charge(PAGE_BYTES)?;
        if self.fresh.is_empty() {
            let bytes = if self.has_regions { REGION_BYTES } else { FIRST_REGION_BYTES };
            // After one refusal there are no more.
            let Regions(next) = self.unused.take().ok_or(StopReason::SystemMemory)?;
            let (region, later) = match next {
                Some(kept) => &mut **kept,
                None => &mut **next.insert(Box::new((map(bytes)?, Regions::default()))),
            };
            (self.fresh, self.unused) = (bytemuck::cast_slice_mut(region), Some(later));
            self.has_regions = true;
        }
        let page;
        (page, self.fresh) = mem::take(&mut self.fresh).split_at_mut(PAGE_BYTES);
        Ok(page)
    }
}

/// Memory in one piece, for a hash table.
#[derive(Debug, Default)]
pub(crate) struct Slab {
    region: Option<Region>,
    /// How much of it is in use, and counts against the limit.
    bytes: usize,
}

impl Slab {
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// The first `count` items, which must fit.
    pub(crate) fn items<T: Pod>(&mut self, count: usize) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.all()[..count * size_of::<T>()])
    }

    fn all(&mut self) -> &mut [u8] {
        self.region.as_mut().map_or(&mut [], |region| bytemuck::cast_slice_mut(region))
    }

    /// Makes it at least `bytes` long. It keeps its content, and what is new may be junk.
    pub(crate) fn grow(&mut self, bytes: usize, pool: &Pool<'_>) -> Result<(), StopReason> {
        let old = self.bytes;
        if bytes <= old {
            return Ok(());
        }
        // The old and the new may exist side by side for a moment.
        pool.charge(bytes)?;
        if bytes > self.all().len() {
            if bytes > REGION_BYTES
                && let Some(unused) = &mut pool.stock().unused
            {
                // Those are resident, and are not counted.
                **unused = Regions::default();
            }
            // What is not touched costs nothing, and each new mapping costs as much as a small search.
            let ample = bytes.next_power_of_two().max(FIRST_REGION_BYTES);
            let region = map(ample.min(bytes.next_multiple_of(REGION_BYTES)));
            let mut grown =
                Self { region: Some(region.inspect_err(|_| pool.refund(bytes))?), bytes };
            grown.all()[..old].copy_from_slice(&self.all()[..old]);
            *self = grown;
        }
        pool.refund(old);
        self.bytes = bytes;
        Ok(())
    }

    fn clear(&mut self) {
        self.bytes = 0;
        if self.all().len() > REGION_BYTES {
            self.region = None;
        }
    }
}
