//! What the search takes from the system: regions of memory. A browser has no mappings.

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::mapped::{Region, zeroed};
#[cfg(target_family = "wasm")]
pub(crate) use self::on_heap::{Region, zeroed};

pub(crate) const HUGE_PAGE_BYTES: usize = 1 << 21;

/// Only a hint: without huge pages the search is slower, and as right.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub(crate) fn ask_for_huge_pages(region: &Region) {
    #[cfg(target_os = "linux")]
    let _ = region.advise(memmap2::Advice::HugePage);
}

#[cfg(not(target_family = "wasm"))]
mod mapped {
    pub(crate) use memmap2::MmapMut as Region;

    /// It costs nothing until it is touched.
    pub(crate) fn zeroed(bytes: usize) -> Option<Region> {
        Region::map_anon(bytes).ok()
    }
}

#[cfg(target_family = "wasm")]
mod on_heap {
    use std::ops::{Deref, DerefMut};

    /// Bytes that are aligned for words.
    #[derive(Debug)]
    pub(crate) struct Region(Box<[u64]>);

    pub(crate) fn zeroed(bytes: usize) -> Option<Region> {
        bytemuck::try_zeroed_slice_box(bytes.div_ceil(size_of::<u64>())).ok().map(Region)
    }

    impl Deref for Region {
        type Target = [u8];

        fn deref(&self) -> &[u8] {
            bytemuck::cast_slice(&self.0)
        }
    }

    impl DerefMut for Region {
        fn deref_mut(&mut self) -> &mut [u8] {
            bytemuck::cast_slice_mut(&mut self.0)
        }
    }
}
