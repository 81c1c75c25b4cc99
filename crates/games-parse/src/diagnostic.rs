use std::fmt;

use crate::{Position, chars, escape, shorten};

/// Characters shown on each side of the marked text, and of the marked text itself.
const WINDOW_CHARS: usize = 36;

/// What an error or a warning says, and where. Its text holds no control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub(crate) position: Position,
    pub(crate) case: Option<u64>,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    pub(crate) excerpt: Option<Excerpt>,
}

impl Diagnostic {
    pub(crate) fn new(message: String) -> Self {
        Self { position: Position::START, case: None, message, help: None, excerpt: None }
    }

    /// Where the cause stands.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The case that was being read, from 1.
    pub fn case(&self) -> Option<u64> {
        self.case
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The likely fix.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The text around the cause.
    pub fn excerpt(&self) -> Option<&Excerpt> {
        self.excerpt.as_ref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.position)?;
        if let Some(case) = self.case {
            write!(f, "case {case}: ")?;
        }
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

/// A window of one line of the input, escaped, in three parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The text before the cause.
    pub before: String,
    /// The cause. It is empty when something is missing.
    pub marked: String,
    /// The text after the cause.
    pub after: String,
}

impl Excerpt {
    /// The window around `text[start..end]`.
    pub(crate) fn new(text: &str, start: usize, end: usize) -> Option<Self> {
        let before = text.get(..start)?.rsplit(chars::is_line_end).next()?;
        let rest = text[start..].split(chars::is_line_end).next()?;
        let (marked, after) = rest.split_at_checked((end - start).min(rest.len()))?;
        let before = match before.char_indices().nth_back(WINDOW_CHARS) {
            Some((cut, _)) => format!("...{}", show(&before[cut..])),
            None => show(before),
        };
        let after = if marked.chars().nth(WINDOW_CHARS).is_some() { "" } else { after };
        let [marked, after] = [marked, after].map(|text| show(&shorten(text, WINDOW_CHARS)));
        Some(Self { before, marked, after })
    }
}

fn show(text: &str) -> String {
    escape(&text.replace(chars::is_blank, " ")).into_owned()
}
