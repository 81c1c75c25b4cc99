use crate::{Cell, Kind, Position};

/// A legal fire, and all that it did. Cells are those before anything fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub(crate) before: Position,
    pub(crate) after: Position,
    pub(crate) kind: Kind,
    pub(crate) passed: u64,
    pub(crate) swap: Option<Swap>,
}

/// The block that stopped a fire and became the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swap {
    /// Its cell, which the fired block took.
    pub cell: Cell,
    /// Its kind.
    pub kind: Kind,
}

impl Shot {
    /// The position that it was fired in.
    pub fn before(&self) -> Position {
        self.before
    }

    /// The position after the blocks fell.
    pub fn after(&self) -> Position {
        self.after
    }

    /// The kind that was fired. For a magic block, the kind that it became.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The cells that the block flew through, in order, empty ones too. The cell of the swap is
    /// not one of them.
    pub fn path(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell::each_of(self.passed)
    }

    /// The number of blocks removed.
    pub fn removed(&self) -> usize {
        self.before.board().blocks() - self.after.board().blocks()
    }

    /// The cells of the removed blocks, in order.
    pub fn removed_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell::each_of(self.passed & self.before.board().0.occupied)
    }

    /// The swap, or `None` if the block returned from the floor.
    pub fn swap(&self) -> Option<Swap> {
        self.swap
    }
}
