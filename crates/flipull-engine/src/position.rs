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
    /// The magic block would meet a wildcard first.
    #[error("the magic block first meets a wildcard, which has no kind to give it")]
    MagicMeetsWildcard,
    /// The first block in the lane is a wildcard, and no lane starts with the kind in hand.
    #[error("a wildcard may be met first only while some lane starts with the kind in hand")]
    OnlyWildcards,
    /// It would remove this many blocks, and [`Restrictions`](crate::Restrictions) forbid five.
    #[error("it would remove {0} blocks, and five or more are forbidden")]
    FiveOrMore(usize),
    /// It would bring the play to this many frames, which is more than
    /// [`Restrictions`](crate::Restrictions) allow.
    #[error("it would bring the play to {0} frames, which is over the limit")]
    TooSlow(u32),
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

    /// Fires the hand along `lane`, as if it were the only one. To play, use
    /// [`Puzzle::fire`](crate::Puzzle::fire), which also applies the rule on wildcards and the
    /// restrictions.
    ///
    /// # Errors
    /// If it would remove nothing, or a magic block would meet a wildcard first.
    pub fn fire(&self, lane: Lane) -> Result<Shot, IllegalFire> {
        let flight = self.bits().fire(&Path::new(lane)).ok_or_else(|| self.refusal(lane))?;
        let held = match self.hand {
            Hand::Block(kind) => kind,
            Hand::Magic => Kind::ALL[self.board.0.kind_at(flight.passed)],
        };
        let swap = Cell::first_of(flight.swapped)
            .and_then(|cell| Some(Swap { cell, kind: self.board.get(cell)? }));
        let hand = swap.map_or(held, |swap| swap.kind);
        let after = Self::new(Board(flight.after.relative_to(hand as usize)), Hand::Block(hand));
        Ok(Shot { before: *self, after, kind: held, passed: flight.passed, swap })
    }

    /// Puts into words why the rules refused a fire along `lane`.
    fn refusal(&self, lane: Lane) -> IllegalFire {
        let Some(cell) = Cell::first_of(Path::new(lane).cells & self.board.0.occupied) else {
            return if lane == Lane::Blocked {
                IllegalFire::Blocked
            } else {
                IllegalFire::Empty(lane)
            };
        };
        match (self.hand, self.board.get(cell)) {
            (Hand::Block(held), Some(met)) => IllegalFire::Mismatch { held, met, cell },
            _ => IllegalFire::MagicMeetsWildcard,
        }
    }

    /// The position on bit planes.
    #[inline]
    pub fn bits(&self) -> Start {
        match self.hand {
            Hand::Block(kind) => self.board.0.relative_to(kind as usize).into(),
            Hand::Magic => Start { planes: self.board.0, is_magic: true },
        }
    }
}
