//! The fire, as a few operations on bit planes. This is the only copy of the rule:
//! [`Position::fire`](crate::Position::fire) calls it for one position, and the search for batches.
//! It has no branch, so that a loop over it compiles to vector instructions.
//!
//! A plane has one byte a column:
//!
//! ```text
//!  row 6 |  5 13 21 29 37 45
//!  row 5 |  4 12 20 28 36 44
//!  row 4 |  3 11 19 27 35 43
//!  row 3 |  2 10 18 26 34 42
//!  row 2 |  1  9 17 25 33 41
//!  row 1 |  0  8 16 24 32 40
//!        +------------------
//!  column   1  2  3  4  5  6
//! ```
//!
//! A block flies leftward or downward, so along any path the bit numbers fall. "The first block
//! that it meets" is then "the highest bit".

use crate::{Column, Kind, Lane, Row};

pub(crate) const COLUMN_BITS: usize = 8;
const FLOOR: u64 = 0x0101_0101_0101;
const COLUMN_1: u64 = 0x3F;
const ALL_CELLS: u64 = FLOOR * COLUMN_1;

/// The masks of a lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Path {
    /// The cells that a block flies through if nothing stops it.
    pub cells: u64,
    /// The cells over a row lane in columns 2 to 6. They fall one row at most.
    over_row: u64,
    /// The cells over a row lane in column 1. They may fall farther.
    over_turn: u64,
}

impl Path {
    /// The masks of `lane`.
    pub fn new(lane: Lane) -> Self {
        match lane {
            Lane::Row(row) => {
                let up_to_row = (1 << row.get()) - 1;
                let over_turn = COLUMN_1 & !up_to_row;
                let cells = (FLOOR << row.index()) | up_to_row;
                Self { cells, over_row: (FLOOR * over_turn) & !COLUMN_1, over_turn }
            }
            Lane::Column(column) => {
                Self { cells: COLUMN_1 << (column.index() * COLUMN_BITS), ..Self::default() }
            }
            Lane::Blocked => Self::default(),
        }
    }
}

/// The blocks of a board: which cells are occupied, and a two-bit kind for each.
///
/// To fire, the kinds are relabelled so that the hand's is 0. The rules treat all kinds alike, so
/// the planes are then a whole position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Planes {
    /// The cells with a block.
    pub occupied: u64,
    /// The low bit of each block's kind, and 0 in empty cells.
    pub low: u64,
    /// The high bit likewise.
    pub high: u64,
}

/// The result of [`Planes::fire`].
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    /// The position afterwards, relabelled for the new hand.
    pub after: Planes,
    /// The cells that the block flew through, empty or emptied.
    pub passed: u64,
    /// The cell of the swap, or 0 if the block returned from the floor.
    pub swapped: u64,
}

impl Planes {
    /// Swaps the labels of `kind` and kind 0, and those of the other two. It is its own inverse.
    pub(crate) fn relative_to(self, kind: Kind) -> Self {
        self.relabelled(kind as u8 & 1 != 0, kind as u8 & 2 != 0)
    }

    #[inline(always)]
    fn relabelled(self, flip_low: bool, flip_high: bool) -> Self {
        let flip = |wanted| if wanted { self.occupied } else { 0 };
        Self { low: self.low ^ flip(flip_low), high: self.high ^ flip(flip_high), ..self }
    }

    /// Makes kind 0 of the kind that `labels` has in `cell`. With no cell, nothing changes.
    #[inline(always)]
    fn relabelled_as(self, cell: u64, labels: Self) -> Self {
        self.relabelled(labels.low & cell != 0, labels.high & cell != 0)
    }

    /// The position once a magic block has taken the kind of the first block on `path`, if any.
    #[inline]
    pub(crate) fn with_magic_along(self, path: &Path) -> Option<Self> {
        let first = 1 << (path.cells & self.occupied).checked_ilog2()?;
        Some(self.relabelled_as(first, self))
    }

    /// The number of blocks.
    #[inline(always)]
    pub fn blocks(self) -> u32 {
        self.occupied.count_ones()
    }

    /// The columns and the rows that the pile spans, from the wall and the floor.
    #[inline(always)]
    pub fn extent(self) -> (usize, usize) {
        let columns = (u64::BITS - self.occupied.leading_zeros()).div_ceil(COLUMN_BITS as u32);
        let rows = self.occupied.to_le_bytes().into_iter().fold(0, |rows, column| rows | column);
        (columns as usize, rows.count_ones() as usize)
    }

    /// The cells of each kind.
    #[inline(always)]
    pub fn by_kind(self) -> [u64; 4] {
        let Self { occupied, low, high } = self;
        [occupied & !(low | high), low & !high, high & !low, low & high]
    }

    /// Whether the first block on `path` is of kind 0.
    #[inline(always)]
    pub fn can_fire(self, path: &Path) -> bool {
        let others = self.low | self.high;
        // Of two disjoint sets, the one with the highest bit is the greater number.
        (path.cells & self.occupied & !others) > (path.cells & others)
    }

    /// Fires kind 0 along `path`. The result means nothing unless [`Planes::can_fire`] holds.
    #[inline(always)]
    pub fn fire(self, path: &Path) -> Flight {
        let others = path.cells & (self.low | self.high);
        // The highest bit of `others` stops the block. It reaches no bit from there down.
        let unreached = u64::MAX.unbounded_shr(others.leading_zeros());
        let swapped = unreached ^ (unreached >> 1);
        let passed = path.cells & !unreached;

        // Blocks fall in the columns that were passed: those from the lowest passed bit up. (Where
        // a passed cell was empty already, nothing stands over it.) Negating a number keeps its
        // lowest set bit and flips all higher ones, so one of the two has each of those:
        //
        //    passed      0010100
        //   -passed      1101100
        //   either       1111100
        let from_last_passed = passed | passed.wrapping_neg();
        let falls_one = path.over_row & from_last_passed;
        let turn_depth = (passed & COLUMN_1).count_ones();
        let stays = !(passed | falls_one | path.over_turn);
        let settle = |plane: u64| {
            (plane & stays) | ((plane & falls_one) >> 1) | ((plane & path.over_turn) >> turn_depth)
        };

        let settled = Self {
            occupied: settle(self.occupied),
            low: settle(self.low & !swapped),
            high: settle(self.high & !swapped),
        };
        let after = settled.relabelled_as(swapped, self);
        Flight { after, passed, swapped }
    }

    /// The bits that [`Planes::pack`] uses in each word.
    pub const PACKED_BITS: u32 = (Column::COUNT * COLUMN_BITS) as u32;

    /// The position in two words. Adding the floor to the occupied plane carries each column into
    /// one bit just over its top block, and that mark shares a word with the low plane.
    #[inline(always)]
    pub fn pack(self) -> [u64; 2] {
        [(self.occupied + FLOOR) | self.low, self.high]
    }

    /// The inverse of [`Planes::pack`]. Bits past [`Planes::PACKED_BITS`] are ignored.
    #[inline(always)]
    pub fn unpack([marked_low, high]: [u64; 2]) -> Self {
        let rows_under = |rows: usize| FLOOR * ((1 << (Row::COUNT - rows)) - 1);
        let mut occupied = (marked_low >> 1) & ALL_CELLS;
        for rows in [1, 2, 4] {
            occupied |= (occupied >> rows) & rows_under(rows);
        }
        Self { occupied, low: marked_low & occupied, high: high & occupied }
    }
}
