use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::{fmt, io};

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
    is_another_format: bool,
    is_of_encoding: bool,
    cause: Option<IoCause>,
}

/// An [`io::Error`] that can be cloned and compared, as the rest of an [`Error`] can.
#[derive(Clone, Debug)]
struct IoCause(Arc<AssertUnwindSafe<io::Error>>);

impl PartialEq for IoCause {
    fn eq(&self, other: &Self) -> bool {
        self.0.kind() == other.0.kind()
    }
}

impl Eq for IoCause {}

impl Error {
    /// An error that has no place until [`Tokens::locate`](crate::Tokens::locate) gives it one.
    /// Pass text from the input through [`quote`](crate::quote).
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let diagnostic = Box::new(Diagnostic::new(message.into()));
        Self { kind, diagnostic, is_another_format: false, is_of_encoding: false, cause: None }
    }

    /// The failure of the source, at `position`.
    pub(crate) fn of_source(cause: io::Error, position: Position) -> Self {
        let mut error = Self::new(ErrorKind::Io, format!("cannot read the input: {cause}"));
        error.diagnostic.position = position;
        Self { cause: Some(IoCause(Arc::new(AssertUnwindSafe(cause)))), ..error }
    }

    /// Short for [`Error::new`] with [`ErrorKind::Syntax`].
    pub fn syntax(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Syntax, message)
    }

    /// Adds the likely fix. Where the text could not be decoded, no fix of the format would help.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        if !self.is_of_encoding {
            self.diagnostic.help = Some(help.into());
        }
        self
    }

    pub(crate) fn of_encoding(self) -> Self {
        Self { is_of_encoding: true, ..self }
    }

    /// Marks the input as one for another reader, so that a program that has one can point to it.
    #[must_use]
    pub fn in_another_format(self) -> Self {
        Self { is_another_format: true, ..self }
    }

    /// With `other_reader` as its help, if it is [for another reader](Error::in_another_format).
    #[must_use]
    pub fn pointing_to(self, other_reader: &str) -> Self {
        if self.is_another_format { self.with_help(other_reader) } else { self }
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

/// If the input could not be read, the source is that [`io::Error`].
impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&self.cause.as_ref()?.0.0)
    }
}
