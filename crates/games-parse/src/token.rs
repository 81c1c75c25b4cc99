use std::fmt;

use compact_str::CompactString;

use crate::chars;

/// A place in the input. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// Bytes of decoded text before this place.
    pub(crate) offset: u64,
    pub(crate) line: u64,
    pub(crate) column: u64,
}

impl Position {
    pub(crate) const START: Self = Self { offset: 0, line: 1, column: 1 };

    /// The line.
    pub fn line(self) -> u64 {
        self.line
    }

    /// The column.
    pub fn column(self) -> u64 {
        self.column
    }

    /// How many bytes of text stand before it, in UTF-8.
    pub fn offset(self) -> u64 {
        self.offset
    }

    /// The place after `text`, which holds no line end.
    pub(crate) fn after(self, text: &str) -> Self {
        Self {
            offset: self.offset + text.len() as u64,
            column: self.column + text.chars().count() as u64,
            ..self
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// A stretch of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub(crate) start: Position,
    pub(crate) end_offset: u64,
}

impl Span {
    pub(crate) fn at(start: Position) -> Self {
        Self { start, end_offset: start.offset }
    }

    /// Where it starts.
    pub fn start(self) -> Position {
        self.start
    }

    /// The stretch from the start of this one to the end of `last`.
    #[must_use]
    pub fn through(self, last: Self) -> Self {
        Self { end_offset: last.end_offset, ..self }
    }
}

/// A run of characters between blanks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// Nearly every token is short, and then needs no allocation.
    pub(crate) text: CompactString,
    pub(crate) start: Position,
    pub(crate) starts_line: bool,
    pub(crate) tabs: u8,
}

impl Token {
    /// Whether `text` would be read back as exactly one token.
    pub fn is_valid(text: &str) -> bool {
        !text.is_empty() && !text.contains(chars::ends_token)
    }

    /// Its characters.
    #[inline]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where it stands.
    #[inline]
    pub fn span(&self) -> Span {
        Span { start: self.start, end_offset: self.start.offset + self.text.len() as u64 }
    }

    /// Whether it is the first token of its line.
    pub fn starts_line(&self) -> bool {
        self.starts_line
    }

    /// How many tabs its line has before it, up to 255. From a spreadsheet, that is its column.
    pub fn tabs_before(&self) -> usize {
        self.tabs.into()
    }

    /// Its value if it is all digits. A value too big for the type gives `u64::MAX`.
    #[inline]
    pub fn number(&self) -> Option<u64> {
        self.text.bytes().try_fold(0_u64, |value, byte| {
            let digit = byte.is_ascii_digit().then(|| u64::from(byte - b'0'))?;
            Some(value.saturating_mul(10).saturating_add(digit))
        })
    }

    /// Whether it begins with a digit, after a sign if there is one.
    #[inline]
    pub fn starts_like_number(&self) -> bool {
        let mut chars = self.text.chars();
        match chars.next() {
            Some('-' | '+' | '\u{2212}') => chars.next(),
            first => first,
        }
        .is_some_and(char::is_numeric)
    }

    /// Whether it is a Markdown fence, perhaps with the name of a language.
    #[inline]
    pub fn is_fence(&self) -> bool {
        ["```", "~~~"].iter().any(|marks| {
            self.text.strip_prefix(marks).is_some_and(|rest| {
                let language = rest.trim_start_matches(['`', '~']);
                language.is_empty() || language.starts_with(char::is_alphabetic)
            })
        })
    }

    /// Splits it after `bytes` bytes, if that leaves two tokens.
    pub fn split(&self, bytes: usize) -> Option<(Self, Self)> {
        let (head, tail) = self.text.split_at_checked(bytes)?;
        (!head.is_empty() && !tail.is_empty()).then(|| {
            let rest = Self {
                text: tail.into(),
                start: self.start.after(head),
                starts_line: false,
                ..*self
            };
            (Self { text: head.into(), ..*self }, rest)
        })
    }

    /// Cuts it into pieces, from its start. `length` gives the bytes of the first piece of some text,
    /// which must be one or more whole characters.
    pub fn pieces(&self, length: impl Fn(&str) -> usize) -> impl Iterator<Item = Self> {
        let (mut rest, mut start) = (self.text(), self.start);
        std::iter::from_fn(move || {
            let text;
            (text, rest) = (!rest.is_empty()).then(|| rest.split_at(length(rest)))?;
            let starts_line = self.starts_line && start == self.start;
            let piece = Self { text: text.into(), start, starts_line, ..*self };
            start = start.after(text);
            Some(piece)
        })
    }

    /// Each character, and where it stands.
    #[inline]
    pub(crate) fn placed_chars(&self) -> impl Iterator<Item = (char, Span)> {
        (self.start.column..).zip(self.text.char_indices()).map(|(column, (index, c))| {
            let start = Position { offset: self.start.offset + index as u64, column, ..self.start };
            (c, Span { start, end_offset: start.offset + c.len_utf8() as u64 })
        })
    }

    pub(crate) fn is_one_char(&self) -> bool {
        self.text.chars().nth(1).is_none()
    }
}
