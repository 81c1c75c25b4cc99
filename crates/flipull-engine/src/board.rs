use std::fmt;

use crate::planes::Planes;
use crate::{Block, Cell, Column, Kind, Row};

/// A pile of blocks within 6 by 6 cells. None of them floats.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Board(pub(crate) Planes);

/// Why [`Board::from_fn`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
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
        Self::from_blocks(|cell| block(cell).map(Block::Plain))
    }

    /// As [`Board::from_fn`], for a board that may have wildcards.
    ///
    /// # Errors
    /// If a block would float.
    pub fn from_blocks(mut block: impl FnMut(Cell) -> Option<Block>) -> Result<Self, InvalidBoard> {
        let mut board = Self::default();
        for cell in Cell::all() {
            let Some(block) = block(cell) else { continue };
            if cell.row != Row::FIRST && board.0.occupied & (cell.bit() >> 1) == 0 {
                return Err(InvalidBoard::Floating(cell));
            }
            board.put(cell, block);
        }
        Ok(board)
    }

    /// Puts `block` in `cell`, which is empty. The caller sees to it that nothing is left floating.
    #[inline]
    pub(crate) fn put(&mut self, cell: Cell, block: Block) {
        match block {
            Block::Plain(kind) => self.0.put(cell.bit(), kind as usize),
            Block::Wildcard => {
                self.0.occupied |= cell.bit();
                self.0.wildcards |= cell.bit();
            }
        }
    }

    /// The kind of the block in `cell`. A wildcard has none; [`Board::block`] tells it from an
    /// empty cell.
    pub fn get(&self, cell: Cell) -> Option<Kind> {
        Kind::ALL.into_iter().find(|&kind| self.0.cells_of(kind as usize) & cell.bit() != 0)
    }

    /// The block in `cell`.
    pub fn block(&self, cell: Cell) -> Option<Block> {
        let is_wildcard = self.0.wildcards & cell.bit() != 0;
        if is_wildcard { Some(Block::Wildcard) } else { self.get(cell).map(Block::Plain) }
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

/// A line for each row, top first, with `.` for an empty cell and `*` for a wildcard.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (columns, rows) = self.extent();
        for row in Row::all().rev().filter(|row| row.index() < rows) {
            let letter = |column| {
                self.block(Cell { column, row }).map_or(".".into(), |block| block.to_string())
            };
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
