use std::fmt;

use crate::planes::COLUMN_BITS;
use crate::{Column, Row};

/// A place on the 6 by 6 board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// Its column.
    pub column: Column,
    /// Its row.
    pub row: Row,
}

impl Cell {
    /// Every cell, column by column from the wall, and upward within each.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        Column::all().flat_map(|column| Row::all().map(move |row| Self { column, row }))
    }

    /// Its bit in a plane.
    #[inline]
    pub fn bit(self) -> u64 {
        1 << (self.column.index() * COLUMN_BITS + self.row.index())
    }

    /// The cell of the highest bit of a plane: the first that a block flies through.
    pub(crate) fn first_of(plane: u64) -> Option<Self> {
        let bit = plane.checked_ilog2()? as usize;
        let [column, row] = [bit / COLUMN_BITS, bit % COLUMN_BITS].map(|index| index as u8 + 1);
        Some(Self { column: Column::new(column).ok()?, row: Row::new(row).ok()? })
    }

    /// The cells of a plane, in the order in which a block flies through them.
    pub(crate) fn each_of(plane: u64) -> impl Iterator<Item = Self> {
        Self::all().rev().filter(move |cell| plane & cell.bit() != 0)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "column {}, row {}", self.column, self.row)
    }
}
