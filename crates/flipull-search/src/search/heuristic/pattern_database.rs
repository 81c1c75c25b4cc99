//! Finding patterns in the databases of `flipull-tables`. A pattern is the cells of one kind.

use flipull_tables::{Place, Table, narrow};

use crate::search::cpu::{self, InstructionSet};

pub(crate) trait PatternDatabase: Send + 'static {
    /// How many units of its distances make a fire.
    const PARTS_PER_FIRE: u8 = 1;

    fn table() -> Table;

    /// It only moves the bits of a plane.
    fn key(plane: u64) -> u64;

    /// Finds the places of the patterns with these `keys`, which it overwrites.
    fn find(set: InstructionSet, keys: &mut [u64], by_counts: bool, places: &mut [Place]);
}

#[derive(Debug)]
pub(crate) enum SixBySix {}

impl PatternDatabase for SixBySix {
    fn table() -> Table {
        narrow::TABLE
    }

    #[inline(always)]
    fn key(plane: u64) -> u64 {
        narrow::key(plane)
    }

    fn find(set: InstructionSet, keys: &mut [u64], by_counts: bool, places: &mut [Place]) {
        find_narrow(set, Self::table(), keys, by_counts, places);
    }
}

/// It is only for wins without a spare block or a wildcard.
#[cfg(feature = "tolls")]
#[derive(Debug)]
pub(crate) enum WithTolls {}

#[cfg(feature = "tolls")]
impl PatternDatabase for WithTolls {
    const PARTS_PER_FIRE: u8 = flipull_tables::tolled::PARTS_PER_FIRE;

    fn table() -> Table {
        flipull_tables::tolled::TABLE
    }

    #[inline(always)]
    fn key(plane: u64) -> u64 {
        narrow::key(plane)
    }

    fn find(set: InstructionSet, keys: &mut [u64], _: bool, places: &mut [Place]) {
        find_narrow(set, Self::table(), keys, false, places);
    }
}

#[inline(never)]
fn find_narrow(
    set: InstructionSet,
    table: Table,
    keys: &mut [u64],
    by_counts: bool,
    places: &mut [Place],
) {
    set.run(
        keys,
        #[inline(always)]
        |_, keys| keys.iter_mut().for_each(|key| *key = narrow::code(*key, by_counts)),
    );
    for (place, &code) in places.iter_mut().zip(&*keys) {
        *place = narrow::place(code);
        cpu::prefetch(table.address(*place));
    }
}

/// It is for grids, which have no wildcards, so nothing is looked up by its counts.
#[cfg(feature = "large-grids")]
#[derive(Debug)]
pub(crate) enum SevenBySeven {}

#[cfg(feature = "large-grids")]
impl PatternDatabase for SevenBySeven {
    fn table() -> Table {
        flipull_tables::wide::TABLE
    }

    #[inline(always)]
    fn key(plane: u64) -> u64 {
        flipull_tables::wide::key(plane)
    }

    fn find(set: InstructionSet, keys: &mut [u64], _: bool, places: &mut [Place]) {
        keys.iter_mut().for_each(|key| *key = flipull_tables::wide::code(*key));
        set.run(
            places,
            #[inline(always)]
            |_, places| {
                for (place, &code) in places.iter_mut().zip(&*keys) {
                    *place = flipull_tables::wide::place(code);
                }
            },
        );
    }
}
