use std::fmt;

use crate::Color;

/// A card with one square, or two of one colour.
// One byte, since a deck may have millions: the letter, and a flag in the bit that ASCII leaves free.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Card(u8);

const DOUBLE: u8 = 0x80;

impl Card {
    /// The card that moves a piece to the next square of `color`.
    pub fn single(color: Color) -> Self {
        Self::new(color, false)
    }

    /// The card that moves a piece to the second next square of `color`.
    pub fn double(color: Color) -> Self {
        Self::new(color, true)
    }

    #[inline]
    pub(crate) fn new(color: Color, double: bool) -> Self {
        Self(color.0 | (u8::from(double) * DOUBLE))
    }

    /// Its colour.
    #[inline]
    pub fn color(self) -> Color {
        Color(self.0 & !DOUBLE)
    }

    /// Whether it shows two squares.
    #[inline]
    pub fn is_double(self) -> bool {
        self.0 & DOUBLE != 0
    }
}

/// As in a contest file: `R` or `RR`.
impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.color().to_string().repeat(1 + usize::from(self.is_double())))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Card({self})")
    }
}
