use std::fmt;

use crate::{Diagnostic, Position};

/// The kinds of unreadable input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The source could not be read.
    Io,
    /// The input holds no case.
    Empty,
    /// The input ends inside a case.
    Truncated,
    /// A token is not what the format has at that place.
    Syntax,
    /// A count or a length is out of range.
    Limit,
    /// The spacing, case or encoding is one that only a forgiving mode accepts.
    Layout,
}

/// Input that cannot be read, with its place and cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    pub(crate) diagnostic: Box<Diagnostic>,
}

impl Error {
    /// An error that has no place until [`Tokens::locate`](crate::Tokens::locate) gives it one.
    /// Pass text from the input through [`quote`](crate::quote).
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, diagnostic: Box::new(Diagnostic::new(message.into())) }
    }

    /// Short for [`Error::new`] with [`ErrorKind::Syntax`].
    pub fn syntax(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Syntax, message)
    }

    /// Adds the likely fix.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.diagnostic.help = Some(help.into());
        self
    }

    /// The kind of fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Where the cause stands.
    pub fn position(&self) -> Position {
        self.diagnostic.position
    }

    /// The parts of the message.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostic.fmt(f)
    }
}

impl std::error::Error for Error {}
