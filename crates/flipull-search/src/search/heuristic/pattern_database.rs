//! Finding patterns in the databases of `flipull-tables`. A pattern is the cells of one kind.

use flipull_tables::{Place, Table, narrow};

use crate::search::cpu::{self, InstructionSet};
use crate::search::storage::positions::CHILDREN;

pub(crate) trait PatternDatabase {
    fn table() -> &'static Table;

    fn place(pattern: u64) -> Place;

    /// Finds the place of each `pattern`, by its index, and starts to load the class there.
    fn place_all(
        set: InstructionSet,
        pattern: impl Fn(usize) -> u64,
        scratch: &mut [u64; CHILDREN],
        places: &mut [Place],
    );
}

/// For up to 6 by 6.
#[derive(Debug)]
pub(crate) enum SixBySix {}

impl PatternDatabase for SixBySix {
    fn table() -> &'static Table {
        &narrow::TABLE
    }

    fn place(pattern: u64) -> Place {
        narrow::place(narrow::key(pattern))
    }

    #[inline(always)]
    fn place_all(
        set: InstructionSet,
        pattern: impl Fn(usize) -> u64,
        keys: &mut [u64; CHILDREN],
        places: &mut [Place],
    ) {
        let count = places.len().min(CHILDREN);
        set.run(
            keys,
            #[inline(always)]
            |_, keys| {
                for (index, key) in keys[..count].iter_mut().enumerate() {
                    *key = narrow::key(pattern(index));
                }
            },
        );
        for (place, &key) in places.iter_mut().zip(&*keys) {
            *place = narrow::place(key);
            cpu::prefetch(narrow::TABLE.address(*place));
        }
    }
}

/// For up to 7 by 7.
#[cfg(feature = "large-grids")]
#[derive(Debug)]
pub(crate) enum SevenBySeven {}

#[cfg(feature = "large-grids")]
impl PatternDatabase for SevenBySeven {
    fn table() -> &'static Table {
        &flipull_tables::wide::TABLE
    }

    fn place(pattern: u64) -> Place {
        use flipull_tables::wide::{count_place, is_mask, mask_place};
        if is_mask(count_place(pattern)) { mask_place(pattern) } else { count_place(pattern) }
    }

    #[inline(always)]
    fn place_all(
        set: InstructionSet,
        pattern: impl Fn(usize) -> u64,
        small: &mut [u64; CHILDREN],
        places: &mut [Place],
    ) {
        use flipull_tables::wide::{TABLE, count_place, is_mask, mask_place};
        set.run(
            places,
            #[inline(always)]
            |_, places| {
                for (index, place) in places.iter_mut().enumerate().take(CHILDREN) {
                    *place = count_place(pattern(index));
                }
                // Few kinds are small enough for a mask, so those are picked out, without a branch.
                let mut picked = 0;
                for (index, &place) in (0..).zip(&*places) {
                    cpu::prefetch(TABLE.address(place));
                    small[picked] = index;
                    picked += usize::from(is_mask(place));
                }
                for index in small[..picked].iter().map(|&index| index as usize) {
                    places[index] = mask_place(pattern(index));
                    cpu::prefetch(TABLE.address(places[index]));
                }
            },
        );
    }
}
