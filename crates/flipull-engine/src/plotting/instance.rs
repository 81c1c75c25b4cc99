use std::hash::{Hash, Hasher};

use games_parse::counted;

use super::position::MOST;
use super::{Cell, IllegalShot, Lane, Position};
use crate::planes::Planes;
use crate::rules::{Move, Rules, Start};

/// A grid, and the most blocks that a win leaves. Two that differ only in the numbers of their
/// colours are equal. Its text is a parameter file.
#[derive(Clone, Debug)]
pub struct Instance {
    /// Its kinds are numbered in the order in which their colours first stand in the grid.
    position: Position,
    goal: usize,
}

/// Why [`Instance::new`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidInstance {
    /// The grid has no block.
    #[error("the grid is empty")]
    Empty,
    /// It has more than 7 rows or columns.
    #[error("a grid is at most 7 by 7")]
    TooBig,
    /// The row with this number, from 1, is not as long as the first.
    #[error("row {0} of the grid is not as long as the first")]
    Ragged(usize),
    /// It has more than 7 colours.
    #[error("a grid has at most 7 colours")]
    TooManyColors,
}

/// Why a plan does not win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanFault {
    /// A shot is illegal, and none before it is.
    #[error("shot {number}, {lane}, is illegal: {why}")]
    Illegal {
        /// Which shot of the plan it is, from 1.
        number: usize,
        /// Its lane.
        lane: Lane,
        /// What is wrong with it.
        why: IllegalShot,
    },
    /// Every shot is legal, but too many blocks are left.
    #[error("the plan leaves {}, {} more than the goal of {goal}", counted(*left, "block"), left - goal)]
    TooManyBlocks {
        /// The blocks that are left.
        left: usize,
        /// The most that a win leaves.
        goal: usize,
    },
}

impl Instance {
    /// The most rows, columns and colours.
    pub(super) const MOST: usize = MOST;

    /// The grid with these `rows` of colours, top first. A colour is any number.
    ///
    /// # Errors
    /// If they make no rectangle, or it is too big or has too many colours.
    pub fn new(rows: &[impl AsRef<[u32]>], goal: usize) -> Result<Self, InvalidInstance> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        if let Some(index) = rows.iter().position(|row| row.as_ref().len() != width) {
            return Err(InvalidInstance::Ragged(index + 1));
        } else if width == 0 {
            return Err(InvalidInstance::Empty);
        } else if width.max(rows.len()) > Self::MOST {
            return Err(InvalidInstance::TooBig);
        }
        let (width, height, planes) = (width as u8, rows.len() as u8, Planes::default());
        let (mut position, mut kinds) =
            (Position { planes, hand: None, colors: [0; MOST], width, height }, 0);
        for (row, colors) in (1..).zip(rows) {
            for (column, &color) in (1..).zip(colors.as_ref()) {
                let kind = position.colors[..kinds].iter().take_while(|&&old| old != color).count();
                *position.colors.get_mut(kind).ok_or(InvalidInstance::TooManyColors)? = color;
                kinds = kinds.max(kind + 1);
                position.planes.put(position.bit(Cell { row, column }), kind);
            }
        }
        Ok(Self { position, goal })
    }

    /// The colours of the grid, top row first.
    pub fn rows(&self) -> Vec<Vec<u32>> {
        self.position.rows().into_iter().map(|row| row.into_iter().flatten().collect()).collect()
    }

    /// The colours that the grid has, in rising order.
    pub fn colors(&self) -> Vec<u32> {
        let mut colors = self.rows().concat();
        colors.sort_unstable();
        colors.dedup();
        colors
    }

    /// The most blocks that a win leaves.
    pub fn goal(&self) -> usize {
        self.goal
    }

    /// The position before the first shot.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Every lane: the rows from the top, then the columns from the left.
    pub fn lanes(&self) -> impl Iterator<Item = Lane> + use<> {
        self.position.lanes()
    }

    /// Plays `shots`, and returns the position after them. A plan may go on after it has reached the goal.
    ///
    /// # Errors
    /// If one is illegal, or they leave too many blocks.
    pub fn check(&self, shots: &[Lane]) -> Result<Position, PlanFault> {
        let mut position = self.position;
        for (number, &lane) in (1..).zip(shots) {
            let fired = position.fire(lane);
            position = fired.map_err(|why| PlanFault::Illegal { number, lane, why })?.after;
        }
        if self.rules().is_won(position.bits()) {
            Ok(position)
        } else {
            Err(PlanFault::TooManyBlocks { left: position.blocks(), goal: self.goal })
        }
    }

    /// Whether [`Instance::check`] finds no fault.
    pub fn is_won_by(&self, shots: &[Lane]) -> bool {
        self.check(shots).is_ok()
    }

    /// Its position on bit planes.
    pub fn start(&self) -> Start {
        self.position.bits()
    }

    /// Its terms on bit planes. The steps are the [`Instance::lanes`], numbered from 1.
    pub fn rules(&self) -> Rules {
        let moves = (1..).zip(self.lanes());
        Rules::open(
            moves.map(|(step, lane)| Move { step, path: self.position.path(lane) }),
            self.goal,
        )
    }
}

impl PartialEq for Instance {
    fn eq(&self, other: &Self) -> bool {
        (self.position.planes, self.goal) == (other.position.planes, other.goal)
    }
}

impl Eq for Instance {}

impl Hash for Instance {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.position.planes, self.goal).hash(state);
    }
}
