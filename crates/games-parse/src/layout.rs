//! What a strict mode demands between tokens.

use std::io::Read;

use crate::{Error, ErrorKind, Gap, Mode, Span, Token, Tokens, chars, quote};

impl<R: Read + ?Sized> Tokens<R> {
    pub(crate) fn read_strictly(&mut self, gap: Gap, what: &str) -> Result<Option<Token>, Error> {
        if self.scanner.peek()?.is_none() {
            return Ok(None);
        }
        if gap == Gap::Space {
            self.expect(' ', &format!("a space and then {what}"))?;
        } else if self.scanner.cursor.at.offset > 0 {
            self.expect_line_end()?;
        }
        match self.scanner.peek()? {
            None => return Ok(None),
            Some(c) if chars::ends_token(c) => return Err(self.unexpected(Some(c), what)),
            Some(_) => {}
        }
        let token = self.scan_token(false)?;
        let cursor = &mut self.scanner.cursor;
        (cursor.token_end, cursor.line_has_token) = (cursor.at, true);
        self.check_decoded(&token)?;
        Ok(Some(token))
    }

    /// Demands that the input ends with the line just read.
    pub(crate) fn expect_end(&mut self) -> Result<(), Error> {
        self.expect_line_end()?;
        match self.scanner.peek()? {
            None => Ok(()),
            found => Err(self.unexpected(found, "the end of the file after the closing line")),
        }
    }

    fn expect_line_end(&mut self) -> Result<(), Error> {
        if self.mode == Mode::StrictCrlf && self.scanner.peek()? == Some('\r') {
            self.scanner.pass('\r');
        }
        self.expect('\n', "a line end")
    }

    fn expect(&mut self, wanted: char, what: &str) -> Result<(), Error> {
        let found = self.scanner.peek()?;
        if found != Some(wanted) {
            return Err(self.unexpected(found, what));
        }
        self.scanner.pass(wanted);
        Ok(())
    }

    fn unexpected(&self, found: Option<char>, what: &str) -> Error {
        let start = self.scanner.cursor.at;
        let name = match found {
            None => "the end of the file".into(),
            Some(' ') => "a space".into(),
            Some('\u{FEFF}') => "a byte-order mark".into(),
            Some('\t') => "a tab".into(),
            Some('\r') if self.mode == Mode::Strict => "a carriage return (CRLF line ends)".into(),
            Some('\r' | '\n') if start.column == 1 => "a blank line".into(),
            Some('\r' | '\n') => "a line end".into(),
            Some(c) if chars::ends_token(c) => format!("U+{:04X}", u32::from(c)),
            Some(c) => quote(&c.to_string()),
        };
        let error = Error::new(ErrorKind::Layout, format!("expected {what}, found {name}"));
        self.locate(Span::at(start), error)
    }
}
