use crate::planes::Path;
use crate::rules::Start;
use crate::{Board, Cell, Hand, Kind, Lane, Shot, Swap};

/// The board and the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Position {
    board: Board,
    hand: Hand,
}

/// Why a block cannot be fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalFire {
    /// The step has no lane.
    #[error("the step has no lane, so the block would remove nothing")]
    Blocked,
    /// The lane holds no block.
    #[error("lane {0} is empty, so the block would remove nothing")]
    Empty(Lane),
    /// The first block in the lane is of another kind.
    #[error("the {held} in hand first meets {met} at {cell}, so it would remove nothing")]
    Mismatch {
        /// The kind in hand.
        held: Kind,
        /// The kind of the first block.
        met: Kind,
        /// Where that block is.
        cell: Cell,
    },
    /// The puzzle's limit on fires is used up.
    #[error("the stage allows no more fires")]
    NoFiresLeft,
}

impl Position {
    /// A position with this board and hand.
    pub fn new(board: Board, hand: Hand) -> Self {
        Self { board, hand }
    }

    /// The board.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The hand.
    pub fn hand(&self) -> Hand {
        self.hand
    }

    /// Fires the hand along `lane`.
    ///
    /// # Errors
    /// If it would remove nothing.
    pub fn fire(&self, lane: Lane) -> Result<Shot, IllegalFire> {
        let path = Path::new(lane);
        let (cell, met) = self.first_block(path.cells).ok_or(match lane {
            Lane::Blocked => IllegalFire::Blocked,
            _ => IllegalFire::Empty(lane),
        })?;
        let held = match self.hand {
            Hand::Block(kind) => kind,
            Hand::Magic => met,
        };
        let planes = self.board.0.relative_to(held);
        if !planes.can_fire(&path) {
            return Err(IllegalFire::Mismatch { held, met, cell });
        }
        let flight = planes.fire(&path);
        let swap = self.first_block(flight.swapped).map(|(cell, kind)| Swap { cell, kind });
        let hand = swap.map_or(held, |swap| swap.kind);
        let after = Self::new(Board(flight.after.relative_to(hand)), Hand::Block(hand));
        Ok(Shot { before: *self, after, kind: held, passed: flight.passed, swap })
    }

    /// The position on bit planes.
    #[doc(hidden)]
    pub fn bits(&self) -> Start {
        match self.hand {
            Hand::Block(kind) => self.board.0.relative_to(kind).into(),
            Hand::Magic => Start { planes: self.board.0, is_magic: true },
        }
    }

    fn first_block(&self, cells: u64) -> Option<(Cell, Kind)> {
        let cell = Cell::each_of(cells & self.board.0.occupied).next()?;
        Some((cell, self.board.get(cell)?))
    }
}
