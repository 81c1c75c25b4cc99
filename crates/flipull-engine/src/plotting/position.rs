//! A grid in play. Its planes are the grid's mirror image, so that Flipull's fire serves.

use super::Lane;
use crate::Row;
use crate::planes::{COLUMN_BITS, Path, Planes};
use crate::rules::Start;

/// The most rows, columns and colours.
pub(super) const MOST: usize = 7;

/// The blocks and the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) planes: Planes,
    /// The kind in hand, unless that is magic.
    pub(super) hand: Option<usize>,
    /// The colour of each kind.
    pub(super) colors: [u32; MOST],
    pub(super) width: u8,
    pub(super) height: u8,
}

/// A place in the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// From 1 at the top.
    pub row: u8,
    /// From 1 at the left.
    pub column: u8,
}

/// A legal shot, and what it did. Cells are those before anything fell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shot {
    /// Where it went.
    pub lane: Lane,
    /// The colour that was fired. For the magic block, the colour that it became.
    pub color: u32,
    /// The cells that the block flew through, in order. It removed the blocks in those.
    pub path: Vec<Cell>,
    /// The cell of the block that stopped it and became the hand, unless it returned from the floor.
    pub swap: Option<Cell>,
    /// The position that it was fired in.
    pub before: Position,
    /// The position after the blocks fell.
    pub after: Position,
}

/// Why a shot cannot be fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalShot {
    /// The grid has no such row or column.
    #[error("the grid has rows 1 to {rows} and columns 1 to {columns}")]
    NoSuchLane {
        /// How many rows it has.
        rows: u8,
        /// How many columns it has.
        columns: u8,
    },
    /// The lane holds no block.
    #[error("it meets no block")]
    Empty,
    /// The first block in the lane has another colour.
    #[error(
        "the hand has colour {held}, but it first meets colour {met} in row {}, column {}",
        cell.row,
        cell.column
    )]
    Mismatch {
        /// The colour in hand.
        held: u32,
        /// The colour of the first block.
        met: u32,
        /// Where that block is.
        cell: Cell,
    },
}

impl Position {
    /// The colour in each cell that has a block, top row first.
    pub fn rows(&self) -> Vec<Vec<Option<u32>>> {
        let row = |row| (1..=self.width).map(|column| self.color(Cell { row, column })).collect();
        (1..=self.height).map(row).collect()
    }

    /// The colour in hand, or `None` for the magic block.
    pub fn hand(&self) -> Option<u32> {
        self.hand.map(|kind| self.colors[kind])
    }

    /// The number of blocks in the grid.
    pub fn blocks(&self) -> usize {
        self.planes.blocks() as usize
    }

    /// Fires the hand.
    ///
    /// # Errors
    /// If the grid has no such lane, or the shot would remove nothing.
    pub fn fire(&self, lane: Lane) -> Result<Shot, IllegalShot> {
        if !self.lanes().any(|listed| listed == lane) {
            return Err(IllegalShot::NoSuchLane { rows: self.height, columns: self.width });
        }
        let path = self.path(lane);
        let cell =
            self.cells(path.cells & self.planes.occupied).next().ok_or(IllegalShot::Empty)?;
        let met = self.planes.kind_at(self.bit(cell));
        let held = self.hand.unwrap_or(met);
        let flight = self.bits().fire(&path).ok_or(IllegalShot::Mismatch {
            held: self.colors[held],
            met: self.colors[met],
            cell,
        })?;
        let swap = self.cells(flight.swapped).next();
        let hand = if swap.is_some() { self.planes.kind_at(flight.swapped) } else { held };
        let after = Self { planes: flight.after.relative_to(hand), hand: Some(hand), ..*self };
        let (color, path) = (self.colors[held], self.cells(flight.passed).collect());
        Ok(Shot { lane, color, path, swap, before: *self, after })
    }

    pub(super) fn lanes(&self) -> impl Iterator<Item = Lane> + use<> {
        (1..=self.height).map(Lane::Row).chain((1..=self.width).map(Lane::Column))
    }

    pub(super) fn path(&self, lane: Lane) -> Path {
        let side = usize::from(self.width.max(self.height)).max(Row::COUNT);
        match lane {
            Lane::Row(row) => Path::row((self.height - row).into(), side),
            Lane::Column(column) => Path::column((self.width - column).into(), side),
        }
    }

    pub(super) fn bits(&self) -> Start {
        let planes = self.planes.relative_to(self.hand.unwrap_or(0));
        Start { planes, is_magic: self.hand.is_none() }
    }

    pub(super) fn bit(&self, Cell { row, column }: Cell) -> u64 {
        1 << (usize::from(self.width - column) * COLUMN_BITS + usize::from(self.height - row))
    }

    fn color(&self, cell: Cell) -> Option<u32> {
        let bit = self.bit(cell) & self.planes.occupied;
        (bit != 0).then(|| self.colors[self.planes.kind_at(bit)])
    }

    /// Those of `plane` within the grid, in the order in which a block flies through them.
    fn cells(&self, plane: u64) -> impl Iterator<Item = Cell> {
        let column = |column| (1..=self.height).map(move |row| Cell { row, column });
        (1..=self.width).flat_map(column).filter(move |&cell| plane & self.bit(cell) != 0)
    }
}
