use std::fmt;

/// The four kinds of block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Kind {
    /// The blue triangle, `T`.
    #[cfg_attr(feature = "serde", serde(rename = "T"))]
    Triangle,
    /// The pink circle, `O`.
    #[cfg_attr(feature = "serde", serde(rename = "O"))]
    Circle,
    /// The green square, `#`.
    #[cfg_attr(feature = "serde", serde(rename = "#"))]
    Square,
    /// The cross, `X`.
    #[cfg_attr(feature = "serde", serde(rename = "X"))]
    Cross,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Triangle, Self::Circle, Self::Square, Self::Cross];

    /// The kinds that the cartridge and stage files number from 1.
    pub(crate) const BY_NUMBER: [Self; 4] =
        [Self::Circle, Self::Cross, Self::Triangle, Self::Square];

    /// The kind that a contest file writes as `letter`.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter() == letter)
    }

    /// How a contest file writes it.
    pub fn letter(self) -> char {
        match self {
            Self::Triangle => 'T',
            Self::Circle => 'O',
            Self::Square => '#',
            Self::Cross => 'X',
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}
