//! The tokenizer.

use std::io::Read;

use crate::limits::{GAP_BYTES, TOKEN_BYTES};
use crate::scanner::Scanner;
use crate::{Diagnostic, Error, ErrorKind, Mode, Position, Span, Token, chars, lookalike};

/// What the statement puts before a token. Only a strict [`Mode`] insists on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// One space.
    Space,
    /// A line end, or the start of the input.
    Line,
    /// A line end before an item of a list. A forgiving mode also takes a comma, and ends the
    /// token at one.
    Item,
    /// A line end before text that counts as it stands: neither a fence nor padding is skipped.
    Verbatim,
}

/// A streaming tokenizer. It holds a window of the input, whatever the input's length.
///
/// A reference to any tokenizer coerces to one to a `Tokens<dyn Read>`. A parser that takes that is
/// compiled once, and not for each type of source.
#[derive(Debug)]
pub struct Tokens<R: ?Sized> {
    pub(crate) mode: Mode,
    pub(crate) case: Option<u64>,
    warnings: Vec<Diagnostic>,
    /// Whether the last token was an item, which a comma may follow.
    after_item: bool,
    pub(crate) scanner: Scanner<R>,
}

impl<R: Read> Tokens<R> {
    /// Reads `source` in large pieces, so it needs no buffer of its own.
    pub fn new(source: R, mode: Mode) -> Self {
        let scanner = Scanner::new(source, mode);
        Self { scanner, mode, case: None, warnings: Vec::new(), after_item: false }
    }
}

// What is `inline(never)` is compiled in this crate for `dyn Read`, and the others share that copy.
impl<R: Read + ?Sized> Tokens<R> {
    /// How much is forgiven.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The next token, or `None` at the end of the input. `what` names it in messages.
    ///
    /// # Errors
    /// If the source fails, a limit is passed, or a strict mode does not find `gap`.
    #[inline(never)]
    pub fn read(&mut self, gap: Gap, what: &str) -> Result<Option<Token>, Error> {
        if self.mode.is_strict() {
            return self.read_strictly(gap, what);
        }
        let gap_offset = self.scanner.cursor.at.offset;
        let mut takes_comma = self.after_item || gap == Gap::Item;
        while self.pass_blanks(gap, gap_offset, &mut takes_comma)? {
            let token = self.scan_token(gap == Gap::Item)?;
            if gap == Gap::Verbatim || !token.is_fence() {
                self.after_item = gap == Gap::Item;
                self.scanner.cursor.token_end = self.scanner.cursor.at;
                self.scanner.cursor.line_has_token = true;
                return Ok(Some(token));
            }
        }
        Ok(None)
    }

    /// The next token, which must exist.
    ///
    /// # Errors
    /// As [`Tokens::read`], and at the end of the input.
    #[inline]
    pub fn require(&mut self, gap: Gap, what: &str) -> Result<Token, Error> {
        self.read(gap, what)?.ok_or_else(|| self.truncated(what))
    }

    /// The error for an input that ends where `what` should stand.
    #[inline(never)]
    pub fn truncated(&self, what: &str) -> Error {
        let inside = self.case.map(|case| format!(" inside case {case}")).unwrap_or_default();
        let error =
            Error::new(ErrorKind::Truncated, format!("input ends{inside}; expected {what}"));
        self.locate(self.here(), error)
    }

    /// Up to `count` tokens ahead, which stay unread. A fault ends the list.
    #[inline(never)]
    pub fn peek(&mut self, count: usize) -> Vec<Token> {
        self.looking_ahead(|tokens| {
            (0..count).map_while(|_| tokens.read(Gap::Space, "").ok().flatten()).collect()
        })
    }

    /// Like [`Tokens::peek`], but never looks, or waits, past the end of this line.
    pub fn peek_line(&mut self, count: usize) -> Vec<Token> {
        self.looking_ahead(|tokens| {
            let next = |_| tokens.line_goes_on().then(|| tokens.read(Gap::Space, "").ok()?)?;
            (0..count).map_while(next).filter(|token| !token.starts_line).collect()
        })
    }

    /// The fast path for files of very many short lines. `take` sees the text that is already
    /// decoded, from the end of the last token. It returns how many bytes and lines it took: each
    /// line must be a line end and then ASCII text that ends with a whole token.
    pub fn take_lines(&mut self, take: impl FnOnce(&[u8]) -> (usize, usize)) {
        let ahead = self.scanner.ahead().as_bytes();
        let (bytes, lines) = take(ahead);
        if let Some(last_token) = ahead[..bytes].iter().rev().position(|&byte| byte == b'\n') {
            let cursor = &mut self.scanner.cursor;
            cursor.at.offset += bytes as u64;
            cursor.at.line += lines as u64;
            cursor.at.column = last_token as u64 + 1;
            cursor.token_end = cursor.at;
            self.after_item = true;
        }
    }

    /// The place just after the last token.
    pub fn here(&self) -> Span {
        Span::at(self.scanner.cursor.token_end)
    }

    /// Gives `error` its place, its case and an excerpt. If the text there could not be decoded, that is
    /// the cause, and the error says so instead.
    #[cold]
    #[inline(never)]
    pub fn locate(&self, span: Span, error: Error) -> Error {
        let mut error = self
            .scanner
            .text(span)
            .and_then(|text| lookalike::other_encoding(text, self.scanner.is_utf16()))
            .unwrap_or(error);
        self.place(span, &mut error.diagnostic);
        error
    }

    /// Checks a `token` that may be any text, such as a name.
    ///
    /// # Errors
    /// If it could not be decoded.
    pub fn check_decoded(&self, token: &Token) -> Result<(), Error> {
        lookalike::other_encoding(token.text(), self.scanner.is_utf16())
            .map_or(Ok(()), |error| Err(self.locate(token.span(), error)))
    }

    /// Like [`Tokens::locate`], for text that turns out to belong to the case before this one.
    pub fn locate_in_previous_case(&self, span: Span, error: Error) -> Error {
        let mut error = self.locate(span, error);
        error.diagnostic.case = self.case.map(|case| case - 1).filter(|&case| case > 0);
        error
    }

    /// Takes the warnings so far.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }

    /// Records a warning about the text at `span`.
    #[inline(never)]
    pub fn warn(&mut self, span: Span, message: &str) {
        let mut warning = Diagnostic::new(message.into());
        self.place(span, &mut warning);
        self.warnings.push(warning);
    }

    fn place(&self, span: Span, diagnostic: &mut Diagnostic) {
        diagnostic.position = span.start;
        diagnostic.case = self.case;
        diagnostic.excerpt = self.scanner.excerpt(span);
    }

    fn looking_ahead<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let saved = (self.scanner.cursor, self.mode, self.after_item);
        self.scanner.pin = Some(self.scanner.cursor.token_end.offset);
        self.mode = Mode::Forgiving;
        let seen = look(self);
        self.scanner.pin = None;
        (self.scanner.cursor, self.mode, self.after_item) = saved;
        seen
    }

    /// Passes blanks within the line, and tells whether the line has more.
    fn line_goes_on(&mut self) -> bool {
        for _ in 0..GAP_BYTES {
            match self.scanner.peek() {
                Ok(Some(c)) if chars::is_line_end(c) => break,
                Ok(Some(c)) if chars::is_blank(c) => self.scanner.pass(c),
                other => return matches!(other, Ok(Some(_))),
            }
        }
        false
    }

    /// Passes what may stand between tokens, and tells whether a token follows.
    fn pass_blanks(
        &mut self,
        gap: Gap,
        gap_offset: u64,
        takes_comma: &mut bool,
    ) -> Result<bool, Error> {
        let mut padding = None;
        let token_follows = loop {
            let Some(c) = self.scanner.peek()? else { break false };
            let at = self.scanner.cursor.at;
            if at.offset - gap_offset > GAP_BYTES {
                let message = "more than 1 MiB of white space or padding in a row";
                return Err(self.locate(self.here(), Error::new(ErrorKind::Limit, message)));
            }
            if chars::is_padding(c) {
                padding.get_or_insert(Span { start: at, end_offset: at.offset + 1 });
            } else if c == ',' && *takes_comma {
                *takes_comma = false;
            } else if !chars::is_blank(c) {
                break true;
            }
            self.scanner.pass(c);
        };
        match padding {
            Some(span) if token_follows || gap == Gap::Verbatim => {
                let start = self.scanner.text(Span::at(Position::START).through(span));
                Err(self.locate(span, lookalike::binary(start.unwrap_or_default())))
            }
            _ => Ok(token_follows),
        }
    }

    /// Reads the token that starts at the cursor.
    pub(crate) fn scan_token(&mut self, ends_at_comma: bool) -> Result<Token, Error> {
        let start = self.scanner.cursor.at;
        let length = loop {
            self.scanner.pass_plain();
            let end_offset = self.scanner.cursor.at.offset;
            let length = end_offset - start.offset;
            if length > TOKEN_BYTES {
                let error = Error::new(ErrorKind::Limit, "a token is longer than 1 MiB");
                return Err(self.locate(Span { start, end_offset }, error));
            }
            match self.scanner.peek()? {
                Some(',') if ends_at_comma && length > 0 => break length,
                Some(c) if !chars::ends_token(c) => self.scanner.pass(c),
                _ => break length,
            }
        };
        let text = self.scanner.text_from(start.offset)[..length as usize].into();
        let cursor = &self.scanner.cursor;
        Ok(Token { text, start, starts_line: !cursor.line_has_token, tabs: cursor.tabs })
    }
}
