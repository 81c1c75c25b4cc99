use std::fmt;

use crate::Kind;

/// What a cell of the board can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Block {
    /// An ordinary block.
    Plain(Kind),
    /// The wildcard, `*`. A fired block of any kind removes it, and flies on.
    Wildcard,
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(kind) => kind.fmt(f),
            Self::Wildcard => '*'.fmt(f),
        }
    }
}
