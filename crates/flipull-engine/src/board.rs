use std::fmt;

use crate::planes::Planes;
use crate::{Cell, Column, Kind, Row};

/// A pile of blocks within 6 by 6 cells. None of them floats.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde_with::SerializeDisplay, serde_with::DeserializeFromStr))]
pub struct Board(pub(crate) Planes);

/// Why [`Board::from_fn`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidBoard {
    /// The block in this cell has none under it.
    #[error("the block at {0} floats")]
    Floating(Cell),
}

impl Board {
    /// The board whose cells hold what `block` says. It is asked in the order of [`Cell::all`].
    ///
    /// # Errors
    /// If a block would float.
    pub fn from_fn(mut block: impl FnMut(Cell) -> Option<Kind>) -> Result<Self, InvalidBoard> {
        let mut planes = Planes::default();
        for cell in Cell::all() {
            let Some(kind) = block(cell) else { continue };
            if cell.row != Row::FIRST && planes.occupied & (cell.bit() >> 1) == 0 {
                return Err(InvalidBoard::Floating(cell));
            }
            planes.occupied |= cell.bit();
            planes.low |= cell.bit() * (kind as u64 & 1);
            planes.high |= cell.bit() * (kind as u64 >> 1);
        }
        Ok(Self(planes))
    }

    /// The block in `cell`.
    pub fn get(&self, cell: Cell) -> Option<Kind> {
        let kind = self.0.by_kind().iter().position(|cells| cells & cell.bit() != 0)?;
        Some(Kind::ALL[kind])
    }

    /// The number of blocks.
    pub fn blocks(&self) -> usize {
        self.0.blocks() as usize
    }

    /// The columns and the rows that the pile spans, from the wall and the floor.
    pub fn extent(&self) -> (usize, usize) {
        self.0.extent()
    }
}

/// A line for each row, top first, with `.` for an empty cell.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (columns, rows) = self.extent();
        for row in Row::all().rev().filter(|row| row.index() < rows) {
            let letter = |column| self.get(Cell { column, row }).map_or('.', Kind::letter);
            writeln!(f, "{}", Column::all().take(columns).map(letter).collect::<String>())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({})", self.to_string().trim_end().replace('\n', "/"))
    }
}
