//! The fire, as a few operations on bit planes. This is the only copy of the rule:
//! [`Puzzle::fire`](crate::Puzzle::fire) calls it for one position, and the search for batches.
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
//! A Plotting grid may also use row 7 and column 7.
//!
//! A block flies leftward or downward, so along any path the bit numbers fall. "The first block
//! that it meets" is then "the highest bit".

use crate::{Lane, Row};

pub(crate) const COLUMN_BITS: usize = 8;
const COLUMN_1: u64 = 0xFF;
const KIND_BITS: usize = 3;

/// The masks of a lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Path {
    /// The cells that a block flies through if nothing stops it.
    pub cells: u64,
    /// The cells over a row lane past column 1. They fall one row at most.
    over_row: u64,
    /// The cells over a row lane in column 1. They may fall farther.
    over_turn: u64,
}

impl Path {
    /// The masks of `lane`.
    pub fn new(lane: Lane) -> Self {
        match lane {
            Lane::Row(row) => Self::row(row.index(), Row::COUNT),
            Lane::Column(column) => Self::column(column.index(), Row::COUNT),
            Lane::Blocked => Self::default(),
        }
    }

    /// Along the row with this index, on a board of `side` by `side`.
    pub(crate) fn row(index: usize, side: usize) -> Self {
        let floor = u64::MAX / COLUMN_1 % (1 << (side * COLUMN_BITS));
        let up_to_row = (2 << index) - 1;
        let over_turn = ((1 << side) - 1) & !up_to_row;
        Self {
            cells: (floor << index) | up_to_row,
            over_row: (floor * over_turn) & !COLUMN_1,
            over_turn,
        }
    }

    /// Down the column with this index, likewise.
    pub(crate) fn column(index: usize, side: usize) -> Self {
        Self { cells: ((1 << side) - 1) << (index * COLUMN_BITS), ..Self::default() }
    }
}

/// The blocks of a board: which cells are occupied, and by what.
///
/// To fire, the kinds are relabelled so that the hand's is 0. The rules treat all kinds alike, so
/// the planes are then a whole position. A wildcard is always of kind 0, since any block removes it.
///
/// Every method is inlined, so a plane that the caller knows to be empty costs nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Planes {
    /// The cells with a block.
    pub occupied: u64,
    /// Each bit of each block's kind, from the lowest. They are 0 in empty cells.
    pub kinds: [u64; KIND_BITS],
    /// The cells with a wildcard.
    pub wildcards: u64,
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
    /// Puts a block of `kind` in `cell`, which is empty.
    #[inline(always)]
    pub(crate) fn put(&mut self, cell: u64, kind: usize) {
        self.occupied |= cell;
        for (bit, plane) in self.kinds.iter_mut().enumerate() {
            *plane |= cell * (kind as u64 >> bit & 1);
        }
    }

    /// Swaps the labels of `kind` and kind 0, and the others in pairs. It is its own inverse.
    #[inline(always)]
    pub fn relative_to(self, kind: usize) -> Self {
        self.relabelled(|bit| kind >> bit & 1 != 0)
    }

    /// Makes kind 0 of the kind that `labels` has in `cell`. With no cell, nothing changes.
    #[inline(always)]
    fn relabelled_as(self, cell: u64, labels: Self) -> Self {
        self.relabelled(|bit| labels.kinds[bit] & cell != 0)
    }

    #[inline(always)]
    fn relabelled(self, flips: impl Fn(usize) -> bool) -> Self {
        let plain = self.occupied & !self.wildcards;
        let plane = |bit: usize| self.kinds[bit] ^ if flips(bit) { plain } else { 0 };
        Self { kinds: [plane(0), plane(1), plane(2)], ..self }
    }

    /// The position once a magic block has taken the kind of the first block on `path`, if there is
    /// one and it has a kind.
    #[inline(always)]
    pub(crate) fn with_magic_along(self, path: &Path) -> Option<Self> {
        let first = 1 << (path.cells & self.occupied).checked_ilog2()?;
        (first & self.wildcards == 0).then(|| self.relabelled_as(first, self))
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

    /// The cells of `kind`, without the wildcards.
    #[inline(always)]
    pub fn cells_of(self, kind: usize) -> u64 {
        self.occupied & !(self.wildcards | self.relative_to(kind).others())
    }

    /// The kind of the blocks in `cells`, which have at most one beside wildcards.
    #[inline(always)]
    pub fn kind_at(self, cells: u64) -> usize {
        (0..KIND_BITS).map(|bit| usize::from(self.kinds[bit] & cells != 0) << bit).sum()
    }

    /// The cells of every kind but 0.
    #[inline(always)]
    fn others(self) -> u64 {
        self.kinds[0] | self.kinds[1] | self.kinds[2]
    }

    /// Whether the first block on `path` is in one of `cells`.
    #[inline(always)]
    fn first_is_in(self, path: &Path, cells: u64) -> bool {
        // Of two disjoint sets, the one with the highest bit is the greater number. No plane has
        // the sign bit, and AVX2 compares only signed numbers.
        (path.cells & cells) as i64 > (path.cells & self.occupied & !cells) as i64
    }

    /// Whether the first block on `path` is of kind 0 or a wildcard.
    #[inline(always)]
    pub(crate) fn can_fire(self, path: &Path) -> bool {
        self.first_is_in(path, self.occupied & !self.others())
    }

    /// Whether the first block on `path` is of kind 0, and no wildcard.
    #[inline(always)]
    pub(crate) fn meets_own_kind(self, path: &Path) -> bool {
        self.first_is_in(path, self.occupied & !self.others() & !self.wildcards)
    }

    /// Fires kind 0 along `path`. The result means nothing unless that removes a block.
    #[inline(always)]
    pub fn fire(self, path: &Path) -> Flight {
        // The highest bit of another kind stops the block. It reaches no bit from there down.
        let unreached = up_to_highest(path.cells & self.others());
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

        let plane = |bit: usize| settle(self.kinds[bit] & !swapped);
        let kinds = [plane(0), plane(1), plane(2)];
        let settled =
            Self { occupied: settle(self.occupied), kinds, wildcards: settle(self.wildcards) };
        Flight { after: settled.relabelled_as(swapped, self), passed, swapped }
    }
}

/// The highest of some cells of one lane, and every bit under it.
///
/// AVX2 cannot count leading zeros, but it can make floats, whose exponent is the number of the highest
/// bit. A lane has no long run of bits, so rounding never carries into that.
#[inline(always)]
fn up_to_highest(cells: u64) -> u64 {
    const EXPONENT_OF_BIT_63: u64 = f64::MAX_EXP as u64 - 1 + 63;
    let exponent = (cells as f64).to_bits() >> (f64::MANTISSA_DIGITS - 1);
    let shift = EXPONENT_OF_BIT_63 - exponent;
    if shift < 64 { u64::MAX >> shift } else { 0 }
}
