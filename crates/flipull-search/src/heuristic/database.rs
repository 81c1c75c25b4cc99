//! Finding patterns in the databases of `flipull-tables`. A pattern is the cells of one kind.

use flipull_tables::{Place, Table, narrow};

use crate::cpu::{self, InstructionSet};
use crate::storage::packing::Packing;
use crate::storage::positions::{CHILDREN, Positions};

/// For each position: the keys of its kinds, the hand's first, and last that of its wildcards.
pub(super) type Keys = [[u64; CHILDREN]; WILDCARDS + 1];
pub(super) const WILDCARDS: usize = 8;

#[derive(Debug)]
pub(crate) struct Database {
    pub(super) table: &'static Table,
    /// Its distances may count in parts of a fire.
    pub(super) parts_per_fire_log2: u32,
    /// Finds the places of the patterns with some keys, which it overwrites. The flag asks for their
    /// places by their counts alone.
    pub(super) find: fn(InstructionSet, &Table, &mut [u64], bool, &mut [Place]),
}

pub(crate) static SIX_BY_SIX: Database =
    Database { table: &narrow::TABLE, parts_per_fire_log2: 0, find: find_narrow };

/// It is only for wins without a spare block or a wildcard.
pub(crate) static WITH_TOLLS: Option<Database> = cfg_select! {
    feature = "tolls" => Some(Database {
        table: &flipull_tables::tolled::TABLE,
        parts_per_fire_log2: flipull_tables::tolled::PARTS_PER_FIRE.ilog2(),
        find: find_narrow,
    }),
    _ => None,
};

/// It is for the packings with a side of 7.
pub(crate) static SEVEN_BY_SEVEN: Option<Database> = cfg_select! {
    feature = "large-grids" => Some(Database {
        table: &flipull_tables::wide::TABLE,
        parts_per_fire_log2: 0,
        find: find_wide,
    }),
    _ => None,
};

#[inline(always)]
fn key<P: Packing>(plane: u64) -> u64 {
    #[cfg(feature = "large-grids")]
    if P::SIDE == 7 {
        return flipull_tables::wide::key(plane);
    }
    narrow::key(plane)
}

/// For the first `count` positions, which have at most so many `kinds`.
pub(super) fn find_keys<P: Packing>(
    set: InstructionSet,
    positions: &Positions<CHILDREN>,
    count: usize,
    kinds: usize,
    keys: &mut Keys,
) {
    set.run(
        keys,
        #[inline(always)]
        |_, keys| {
            for index in 0..count.min(CHILDREN) {
                // A key only moves bits, so the planes are made keys before they are taken apart.
                let planes = positions.planes::<P>(index);
                let [first, second, third] = P::words(planes);
                let words = [key::<P>(first), key::<P>(second), key::<P>(third)];
                let planes = P::planes(key::<P>(planes.occupied), words);
                for (kind, keys) in keys.iter_mut().enumerate().take(P::LABELS) {
                    keys[index] = planes.cells_of(kind);
                }
                if P::HAS_WILDCARDS {
                    keys[WILDCARDS][index] = planes.wildcards;
                }
            }
            // With fewer kinds than labels, the last labels' kinds move to those that are not in use.
            let (used, others) = keys[1..kinds.next_power_of_two().max(4)].split_at_mut(kinds - 1);
            for other in others {
                for used in &mut *used {
                    for (used, other) in used.iter_mut().zip(&mut other[..count]) {
                        let moved = *other & u64::from(*used == 0).wrapping_neg();
                        (*used, *other) = (*used + moved, *other - moved);
                    }
                }
            }
        },
    );
}

fn find_narrow(
    set: InstructionSet,
    &table: &Table,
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

/// Grids have no wildcards, so nothing is looked up by its counts.
#[cfg(feature = "large-grids")]
fn find_wide(set: InstructionSet, _: &Table, keys: &mut [u64], _: bool, places: &mut [Place]) {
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
