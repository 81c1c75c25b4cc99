use std::fmt;

use crate::Row;
use crate::planes::{COLUMN_BITS, Path, Planes};
use crate::rules::{Move, Rules, Start};

/// A grid, and the most blocks that a win leaves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    /// Mirrored, with the colours numbered in the order in which they first stand in the grid.
    planes: Planes,
    goal: usize,
}

/// Why [`Instance::new`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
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

/// A lane, in the grid's own coordinates. It displays as `R3` or `C1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shot {
    /// Rightward along this row, from 1 at the top, and then down the last column.
    Row(u8),
    /// Down this column, from 1 at the left.
    Column(u8),
}

impl Instance {
    /// The most rows, columns and colours.
    pub const MOST: usize = 7;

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
        let (mut planes, mut colors) = (Planes::default(), Vec::new());
        for (row, y) in rows.iter().zip((0..rows.len()).rev()) {
            for (color, x) in row.as_ref().iter().zip((0..width).rev()) {
                if !colors.contains(color) {
                    colors.push(*color);
                }
                let kind = colors.iter().take_while(|&other| other != color).count();
                planes.put(1 << (x * COLUMN_BITS + y), kind);
            }
        }
        if colors.len() > Self::MOST {
            Err(InvalidInstance::TooManyColors)
        } else {
            Ok(Self { planes, goal })
        }
    }

    /// The most blocks that a win leaves.
    pub fn goal(&self) -> usize {
        self.goal
    }

    /// Every lane: the rows from the top, then the columns from the left.
    pub fn shots(&self) -> impl Iterator<Item = Shot> + use<> {
        let (columns, rows) = self.planes.extent();
        (1..=rows as u8).map(Shot::Row).chain((1..=columns as u8).map(Shot::Column))
    }

    /// Whether each of `shots` is legal in turn, and they leave few enough blocks.
    pub fn is_won_by(&self, shots: &[Shot]) -> bool {
        let rules = self.rules();
        let after = |position: Start, shot: &Shot| {
            let step = self.shots().position(|other| other == *shot)? as u8 + 1;
            Some(rules.fire(position, step)?.after.into())
        };
        shots.iter().try_fold(self.start(), after).is_some_and(|end| rules.is_won(end))
    }

    /// Its position on bit planes.
    pub fn start(&self) -> Start {
        Start { planes: self.planes, is_magic: true }
    }

    /// Its terms on bit planes. The steps are the [`Instance::shots`], numbered from 1.
    pub fn rules(&self) -> Rules {
        let (columns, rows) = self.planes.extent();
        let side = columns.max(rows).max(Row::COUNT);
        let path = |shot| match shot {
            Shot::Row(row) => Path::row(rows - usize::from(row), side),
            Shot::Column(column) => Path::column(columns - usize::from(column), side),
        };
        Rules::open(
            (1..).zip(self.shots()).map(|(step, shot)| Move { step, path: path(shot) }),
            self.goal,
        )
    }
}

impl fmt::Display for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "R{row}"),
            Self::Column(column) => write!(f, "C{column}"),
        }
    }
}
