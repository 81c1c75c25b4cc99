//! The board, and finding the next square of a colour.
//!
//! A move scans forward from the piece, to the end of its stretch of the board at most. A table
//! gives the first square of each colour after that. So a move takes bounded time, however long
//! the board is and however many pieces cross it.

use std::fmt;

use crate::{Card, Color};

/// Squares in a stretch. A contest board is one stretch, and needs no table.
const STRETCH: usize = 512;
const NOWHERE: u32 = u32::MAX;

/// A line of coloured squares, numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    letters: Vec<u8>,
    /// For each stretch but the last, the index of the first square of each colour after it.
    first_after: Vec<[u32; Color::COUNT]>,
}

impl Board {
    pub(crate) fn new(colors: Vec<Color>) -> Self {
        let letters: Vec<u8> = colors.into_iter().map(|color| color.0).collect();
        let mut first = [NOWHERE; Color::COUNT];
        let mut first_after = Vec::new();
        for index in (STRETCH..letters.len()).rev() {
            first[Color(letters[index]).index()] = index as u32;
            if index % STRETCH == 0 {
                first_after.push(first);
            }
        }
        first_after.reverse();
        Self { letters, first_after }
    }

    /// The number of squares, which is also the number of the winning square.
    #[inline]
    pub fn squares(&self) -> usize {
        self.letters.len()
    }

    /// The colours of the squares, in order.
    pub fn colors(&self) -> impl ExactSizeIterator<Item = Color> {
        self.letters.iter().map(|&letter| Color(letter))
    }

    /// The square that `card` names for a piece on square `from`, if the board has it.
    #[inline]
    pub(crate) fn target(&self, from: usize, card: Card) -> Option<usize> {
        let next = self.next(from, card.color())?;
        if card.is_double() { self.next(next, card.color()) } else { Some(next) }
    }

    #[inline]
    fn next(&self, from: usize, color: Color) -> Option<usize> {
        let stretch = from / STRETCH;
        let end = self.squares().min((stretch + 1) * STRETCH);
        let index = match memchr::memchr(color.0, &self.letters[from..end]) {
            Some(distance) => from + distance,
            None => match self.first_after.get(stretch)?[color.index()] {
                NOWHERE => return None,
                index => index as usize,
            },
        };
        Some(index + 1)
    }
}

/// As in a contest file: one letter a square.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.colors().try_for_each(|color| color.fmt(f))
    }
}
