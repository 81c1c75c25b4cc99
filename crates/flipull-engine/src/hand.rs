use std::fmt;

use crate::Kind;

/// The block that the player holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hand {
    /// An ordinary block.
    Block(Kind),
    /// The magic block, `M`, which becomes the kind of the first block that it meets.
    Magic,
}

impl Hand {
    /// The hands that the cartridge and stage files number from 1.
    pub(crate) const BY_NUMBER: [Self; 5] = {
        let [a, b, c, d] = Kind::BY_NUMBER;
        [Self::Block(a), Self::Block(b), Self::Block(c), Self::Block(d), Self::Magic]
    };

    /// The hand that a contest file writes as `letter`.
    pub fn from_letter(letter: char) -> Option<Self> {
        if letter == 'M' { Some(Self::Magic) } else { Kind::from_letter(letter).map(Self::Block) }
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Block(kind) => kind.fmt(f),
            Self::Magic => 'M'.fmt(f),
        }
    }
}
