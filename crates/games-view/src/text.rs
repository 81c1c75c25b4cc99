//! Text in columns of equal width, with what each piece of it shows.

use std::fmt;

use colorville_engine::Color;
use flipull_engine::Kind;

use crate::colorville::Paint;

const PAGE_WIDTH: usize = 80;

/// What a piece of text shows, for a view to colour. The text reads as well without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// Words.
    Plain,
    /// Walls, pipes and frames.
    Faint,
    /// The way of a fired block.
    Path,
    /// A Flipull block.
    Block(Kind),
    /// The magic block.
    Magic,
    /// A wildcard.
    Wildcard,
    /// A Colorville square.
    Square(Color),
    /// A block of Plotting, by which of its grid's colours it has, from 0.
    Color(u8),
}

impl Ink {
    /// The colours of its letters and its background in xterm's palette of 256, where it has any.
    pub fn colors(self) -> (Option<u8>, Option<u8>) {
        let black_on = |background| (Some(16), Some(background));
        match self {
            Self::Plain => (None, None),
            Self::Faint => (Some(244), None),
            Self::Path => (Some(208), None),
            Self::Block(Kind::Triangle) => black_on(75),
            Self::Block(Kind::Circle) => black_on(212),
            Self::Block(Kind::Square) => black_on(77),
            Self::Block(Kind::Cross) => black_on(179),
            Self::Magic => black_on(231),
            Self::Wildcard => black_on(141),
            Self::Color(index) => {
                black_on([75, 212, 77, 179, 141, 80, 250][usize::from(index) % 7])
            }
            Self::Square(color) => {
                let paint = Paint::of(color);
                (Some(paint.lettering().xterm()), Some(paint.xterm()))
            }
        }
    }
}

/// A line of text with no control characters. It displays without its colours or a line end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line(pub(crate) Vec<(String, Ink)>);

impl Line {
    /// Its pieces, from the left.
    pub fn pieces(&self) -> impl Iterator<Item = (&str, Ink)> {
        self.0.iter().map(|(text, ink)| (text.as_str(), *ink))
    }

    /// A line of words, which must be escaped already.
    pub fn plain(text: impl Into<String>) -> Self {
        Self(vec![(text.into(), Ink::Plain)])
    }

    pub(crate) fn push(&mut self, text: impl Into<String>, ink: Ink) {
        self.0.push((text.into(), ink));
    }

    /// This line, and `right` from `column` on, or after one space if this line is that long.
    pub(crate) fn beside(mut self, column: usize, right: Self) -> Self {
        let width: usize = self.pieces().map(|(text, _)| text.chars().count()).sum();
        if right.pieces().any(|(text, _)| !text.is_empty()) {
            self.push(" ".repeat(column.saturating_sub(width).max(1)), Ink::Plain);
            self.0.extend(right.0);
        }
        self
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pieces().try_for_each(|(text, _)| f.write_str(text))
    }
}

/// `text`, which is escaped already, wrapped to a page.
pub(crate) fn paragraph(text: &str) -> Vec<Line> {
    textwrap::wrap(text, PAGE_WIDTH).into_iter().map(Line::plain).collect()
}
