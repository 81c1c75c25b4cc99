//! The pattern databases of `flipull-search`. The build script solves them, so nothing is built at
//! start-up, and only the pages that a search touches are ever loaded.
//!
//! A pattern is the cells of one kind, as a plane with one byte a column. Its list of distances has
//! lower bounds on the fires of that kind that leave at most 1, 2, 3, ... of its blocks, the hand
//! included. Patterns with the same lists make a class.
//!
//! ```
//! use flipull_tables::narrow;
//!
//! let three_on_the_floor = 0x01_01_01;
//! let class = narrow::TABLE.class(narrow::place(narrow::key(three_on_the_floor)));
//! let (_, [_, held]) = narrow::TABLE.classes().find(|&(number, _)| number == class).unwrap();
//! assert_eq!(held[..4], [1, 1, 1, 0]);
//! ```
//!
//! Keys, places and the numbers of classes mean nothing outside one version of this crate.

macro_rules! generated {
    ($file:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $file))
    };
}

#[cfg_attr(not(feature = "wide"), allow(dead_code, reason = "the build script shares it"))]
mod layout;
pub mod narrow;
#[cfg(feature = "wide")]
pub mod wide;

use std::fmt;

/// Where a pattern is in its [`Table`].
pub type Place = u32;

/// A place has the pattern's number of blocks over its index, which has this many bits.
const INDEX_BITS: u32 = 26;

/// The classes of all the patterns of one size of board.
#[derive(Clone, Copy)]
pub struct Table {
    bytes: &'static [u8],
    distances: &'static [u8],
    list_length: usize,
}

impl Table {
    /// The number of every class is less than this.
    pub const CLASSES: usize = 1 << (u32::BITS - INDEX_BITS + u8::BITS);

    /// The class of the pattern at `place`.
    #[inline(always)]
    pub fn class(&self, place: Place) -> usize {
        layout::class((place >> INDEX_BITS) as usize, self.bytes[index(place)])
    }

    /// The memory that [`Table::class`] will read, for a prefetch.
    #[inline(always)]
    pub fn address(&self, place: Place) -> *const u8 {
        self.bytes.as_ptr().wrapping_add(index(place))
    }

    /// Every class, with its distances when the hand is of another kind and when it is of this one.
    pub fn classes(&self) -> impl Iterator<Item = (usize, [&'static [u8]; 2])> + use<> {
        let length = self.list_length;
        self.distances.chunks_exact(2 + 2 * length).map(move |record| {
            let (loose, held) = record[2..].split_at(length);
            (usize::from(u16::from_le_bytes([record[0], record[1]])), [loose, held])
        })
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("patterns", &self.bytes.len()).finish_non_exhaustive()
    }
}

#[inline(always)]
fn index(place: Place) -> usize {
    (place % (1 << INDEX_BITS)) as usize
}
