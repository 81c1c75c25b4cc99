use std::fmt;

/// The colour of a square or a card, named by a letter from A to Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub(crate) u8);

impl Color {
    pub(crate) const COUNT: usize = 26;

    /// The colour of a capital letter.
    #[inline]
    pub fn from_letter(letter: char) -> Option<Self> {
        letter.is_ascii_uppercase().then_some(Self(letter as u8))
    }

    /// Its capital letter.
    pub fn letter(self) -> char {
        char::from(self.0)
    }

    /// Its place in the alphabet, from 0.
    pub(crate) fn index(self) -> usize {
        usize::from(self.0 - b'A')
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}
