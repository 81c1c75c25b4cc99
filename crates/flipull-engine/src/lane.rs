use std::fmt;

use crate::{Column, Row};

/// Where a block goes when it is fired from a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    /// `rK`: leftward along the row, then from the wall down column 1.
    Row(Row),
    /// `cK`: down the column.
    Column(Column),
    /// `X`: it reaches no cell of the board.
    Blocked,
}

/// As in a contest file.
impl fmt::Display for Lane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => f.pad(&format!("r{row}")),
            Self::Column(column) => f.pad(&format!("c{column}")),
            Self::Blocked => f.pad("X"),
        }
    }
}
