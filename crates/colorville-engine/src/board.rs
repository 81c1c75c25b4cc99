//! The board, and finding the next square of a colour.
//!
//! A move scans forward from the piece, to the end of its stretch of the board at most. A table
//! gives the first square of each colour after that. So a move takes bounded time, however long
//! the board is and however many pieces cross it.

use std::fmt;

use crate::{Card, Color};

/// Squares in a stretch. A contest board is one stretch, and needs no table.
const STRETCH: usize = 128;
/// Squares that are scanned at once.
const WORD: usize = size_of::<u64>();
const EACH_BYTE: u64 = u64::MAX / 0xFF;
const NOWHERE: u32 = u32::MAX;

/// A line of coloured squares, numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The letters, and a word of zeros so that a scan can start at any square.
    letters: Vec<u8>,
    /// For each stretch but the last, the index of the first square of each colour after it.
    first_after: Vec<[u32; Color::COUNT]>,
}

impl Board {
    #[inline]
    pub(crate) fn new(colors: impl ExactSizeIterator<Item = Color>) -> Self {
        let squares = colors.len();
        let mut letters = Vec::with_capacity(squares + WORD);
        letters.extend(colors.map(|color| color.0));
        letters.extend([0; WORD]);
        let mut first = [NOWHERE; Color::COUNT];
        let mut first_after = Vec::new();
        for index in (STRETCH..squares).rev() {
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
        self.letters.len() - WORD
    }

    /// The colours of the squares, in order.
    pub fn colors(&self) -> impl ExactSizeIterator<Item = Color> {
        self.letters[..self.squares()].iter().map(|&letter| Color(letter))
    }

    /// The square that `card` names for a piece on square `from`, if the board has it.
    #[inline(always)]
    pub(crate) fn target(&self, from: usize, card: Card) -> Option<usize> {
        let next = self.next(from, card.color())?;
        if card.is_double() { self.next(next, card.color()) } else { Some(next) }
    }

    #[inline(always)]
    fn next(&self, from: usize, color: Color) -> Option<usize> {
        let stretch = from / STRETCH;
        let mut at = from;
        while at < self.squares().min((stretch + 1) * STRETCH) {
            let word = u64::from_le_bytes(*self.letters[at..].first_chunk()?);
            // A matching letter becomes 0, and the first 0 is the first byte that borrows.
            let matches = (word ^ (EACH_BYTE * u64::from(color.0))).wrapping_sub(EACH_BYTE)
                & (EACH_BYTE << 7);
            if matches != 0 {
                return Some(at + matches.trailing_zeros() as usize / 8 + 1);
            }
            at += WORD;
        }
        let index = self.first_after.get(stretch)?[color.index()];
        (index != NOWHERE).then(|| index as usize + 1)
    }
}

/// As in a contest file: one letter a square.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.colors().try_for_each(|color| color.fmt(f))
    }
}
