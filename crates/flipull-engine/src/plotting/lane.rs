use std::fmt;
use std::str::FromStr;

use games_parse::{Error, quote};

/// Where a shot goes, in the grid's own coordinates. Its text is `R3` or `C1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    /// Rightward along this row, from 1 at the top, and then down the last column.
    Row(u8),
    /// Down this column, from 1 at the left.
    Column(u8),
}

impl fmt::Display for Lane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "R{row}"),
            Self::Column(column) => write!(f, "C{column}"),
        }
    }
}

impl FromStr for Lane {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |letters: [char; 2]| text.strip_prefix(letters)?.parse().ok();
        let shot = number(['R', 'r']).map(Self::Row).or(number(['C', 'c']).map(Self::Column));
        shot.ok_or_else(|| {
            Error::syntax(format!("expected a shot, found {}", quote(text)))
                .with_help("`R3` is row 3 from the top, and `C1` column 1 from the left")
        })
    }
}
