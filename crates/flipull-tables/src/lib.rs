//! The pattern databases of `flipull-search`. The build script solves them, so nothing is built at
//! start-up, and only the pages that a search touches are ever loaded.
//!
//! A pattern is the cells of one kind, as a plane with one byte a column. Its list of distances has
//! lower bounds on the fires of that kind that leave at most 1, 2, 3, ... of its blocks, the hand
//! included. Patterns with the same lists make a class.
//!
//! ```
//! use flipull_tables::narrow::{TABLE, code, key, place};
//!
//! let three_on_the_floor = 0x01_01_01;
//! let class = TABLE.class(place(code(key(three_on_the_floor), false)));
//! let (_, [_, held]) = TABLE.classes().find(|&(number, _)| number == class).unwrap();
//! assert_eq!(held[..4], [1, 1, 1, 0]);
//! ```
//!
//! A pattern's place is found in three steps, so that a batch can vectorise those that read no memory.
//! Keys, codes, places and the numbers of classes mean nothing outside one version of this crate.

mod layout;

use std::fmt;

pub use layout::Place;
use layout::{LIST_LENGTH, STATE_BITS};

macro_rules! generated {
    ($file:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $file))
    };
}

/// The database for boards of up to 6 by 6.
pub mod narrow {
    use crate::layout::halves::{self, ENTRIES};
    use crate::{Place, Table};

    static INDEX: &[u8; 4 * ENTRIES] = generated!("narrow.index");

    /// Its classes.
    pub static TABLE: Table =
        Table { bytes: generated!("narrow.bytes"), distances: generated!("narrow.distances") };

    /// It only moves bits, so the key of a union of patterns is the union of their keys.
    #[inline(always)]
    pub fn key(pattern: u64) -> u64 {
        halves::key(pattern)
    }

    /// The lists for a code `by_counts` know only the blocks in each column. They are weaker, but they
    /// also hold for any pattern with more blocks.
    #[inline(always)]
    pub fn code(key: u64, by_counts: bool) -> u64 {
        halves::code(key, by_counts)
    }

    /// This step reads memory.
    #[inline(always)]
    pub fn place(code: u64) -> Place {
        halves::place(code, |entry| u32::from_le_bytes(INDEX.as_chunks().0[entry]))
    }
}

/// A second database for the places of [`narrow`], in which a kind pays a toll when a block of it is
/// picked up, and gets it back when one lands. Only the first entry of each list is of use.
#[cfg(feature = "tolls")]
pub mod tolled {
    use crate::Table;
    pub use crate::layout::PARTS_PER_FIRE;

    /// Its classes.
    pub static TABLE: Table =
        Table { bytes: generated!("tolled.bytes"), distances: generated!("tolled.distances") };
}

/// The database for grids of up to 7 by 7.
#[cfg(feature = "wide")]
pub mod wide {
    use crate::layout::bands::{self, ENTRIES};
    use crate::{Place, Table};

    static INDEX: &[u8; 8 * ENTRIES] = generated!("wide.index");

    /// Its classes.
    pub static TABLE: Table =
        Table { bytes: generated!("wide.bytes"), distances: generated!("wide.distances") };

    /// It only moves bits, so the key of a union of patterns is the union of their keys.
    #[inline(always)]
    pub fn key(pattern: u64) -> u64 {
        bands::key(pattern)
    }

    /// This step reads memory.
    #[inline(always)]
    pub fn code(key: u64) -> u64 {
        bands::code(key, |entry| u64::from_le_bytes(INDEX.as_chunks().0[entry]))
    }

    /// The last step.
    #[inline(always)]
    pub fn place(code: u64) -> Place {
        bands::place(code)
    }
}

/// The classes of all the patterns of one size of board.
#[derive(Clone, Copy)]
pub struct Table {
    bytes: &'static [u8],
    distances: &'static [u8],
}

impl Table {
    /// The number of every class is less than this.
    pub const CLASSES: usize = 1 << (Place::BITS - STATE_BITS + u8::BITS);

    /// The class of the pattern at `place`.
    #[inline(always)]
    pub fn class(&self, place: Place) -> usize {
        layout::class(place, self.bytes[layout::state(place)])
    }

    /// The memory that [`Table::class`] will read, for a prefetch.
    #[inline(always)]
    pub fn address(&self, place: Place) -> *const u8 {
        self.bytes.as_ptr().wrapping_add(layout::state(place))
    }

    /// Every class, with its distances when the hand is of another kind and when it is of this one.
    pub fn classes(&self) -> impl Iterator<Item = (usize, [&'static [u8]; 2])> + use<> {
        self.distances.chunks_exact(2 + 2 * LIST_LENGTH).map(|record| {
            let (loose, held) = record[2..].split_at(LIST_LENGTH);
            (usize::from(u16::from_le_bytes([record[0], record[1]])), [loose, held])
        })
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("patterns", &self.bytes.len()).finish_non_exhaustive()
    }
}
