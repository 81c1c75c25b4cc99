//! A cursor over a sliding window of the decoded text.

use std::io::Read;

use crate::decode::Decoder;
use crate::{Error, Excerpt, Mode, Position, Span, chars};

/// Text kept before the anchor, so that a message can show the lines just read.
const HISTORY_BYTES: u64 = 1 << 12;

/// All that looking ahead must put back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor {
    pub(crate) at: Position,
    /// The end of the last token, where something that is missing should have stood.
    pub(crate) token_end: Position,
    pub(crate) line_has_token: bool,
    /// How many tabs this line has before the cursor.
    pub(crate) tabs: u8,
    after_cr: bool,
}

#[derive(Debug)]
pub(crate) struct Scanner<R: ?Sized> {
    pub(crate) cursor: Cursor,
    window: String,
    window_offset: u64,
    /// While looking ahead, the offset to return to.
    pub(crate) pin: Option<u64>,
    /// Kept, so that a failure met while looking ahead is met again.
    failure: Option<Error>,
    is_reading: bool,
    decoder: Decoder<R>,
}

impl<R> Scanner<R> {
    pub(crate) fn new(source: R, mode: Mode) -> Self {
        let at = Position::START;
        Self {
            decoder: Decoder::new(source, mode),
            cursor: Cursor { at, token_end: at, line_has_token: false, tabs: 0, after_cr: false },
            window: String::new(),
            window_offset: 0,
            pin: None,
            failure: None,
            is_reading: true,
        }
    }
}

impl<R: Read + ?Sized> Scanner<R> {
    /// Makes the input end with the text that has arrived, so that nothing waits for more.
    pub(crate) fn stop_reading(&mut self) {
        self.is_reading = false;
    }

    pub(crate) fn is_utf16(&self) -> bool {
        self.decoder.is_utf16()
    }

    /// The text from `offset` to the end of the window.
    pub(crate) fn text_from(&self, offset: u64) -> &str {
        &self.window[(offset - self.window_offset) as usize..]
    }

    /// The text that is decoded and not yet passed.
    pub(crate) fn ahead(&self) -> &str {
        self.text_from(self.cursor.at.offset)
    }

    /// The next character, or `None` at the end of the input.
    #[inline]
    pub(crate) fn peek(&mut self) -> Result<Option<char>, Error> {
        match self.window.as_bytes().get((self.cursor.at.offset - self.window_offset) as usize) {
            Some(&byte) if byte.is_ascii() => Ok(Some(char::from(byte))),
            _ => self.peek_beyond_ascii(),
        }
    }

    /// For a longer character, or the end of the window.
    #[cold]
    fn peek_beyond_ascii(&mut self) -> Result<Option<char>, Error> {
        if self.ahead().is_empty() && self.is_reading {
            self.refill()?;
        }
        Ok(self.ahead().chars().next())
    }

    /// Passes `c`, which `peek` returned.
    pub(crate) fn pass(&mut self, c: char) {
        let cursor = &mut self.cursor;
        cursor.at.offset += c.len_utf8() as u64;
        if chars::is_line_end(c) {
            cursor.at.line += u64::from(!(c == '\n' && cursor.after_cr));
            cursor.at.column = 1;
            (cursor.line_has_token, cursor.tabs) = (false, 0);
        } else {
            cursor.tabs = cursor.tabs.saturating_add(u8::from(c == '\t'));
            cursor.at.column += 1;
        }
        cursor.after_cr = c == '\r';
    }

    /// Passes the printable ASCII ahead that is no comma, which is nearly all of any token.
    pub(crate) fn pass_plain(&mut self) {
        let plain = |byte: &u8| byte.is_ascii_graphic() && *byte != b',';
        let count = self.ahead().bytes().take_while(plain).count() as u64;
        self.cursor.at.offset += count;
        self.cursor.at.column += count;
        self.cursor.after_cr &= count == 0;
    }

    #[cold]
    fn refill(&mut self) -> Result<(), Error> {
        let anchor = self.pin.unwrap_or(self.cursor.token_end.offset);
        let stale = anchor.saturating_sub(HISTORY_BYTES).saturating_sub(self.window_offset);
        let stale = self.window.floor_char_boundary(stale as usize);
        self.window.drain(..stale);
        self.window_offset += stale as u64;
        if self.failure.is_none()
            && let Err(cause) = self.decoder.append_to(&mut self.window)
        {
            self.failure = Some(Error::of_source(cause, self.cursor.at));
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// The text of `span`, if it is still in the window.
    pub(crate) fn text(&self, span: Span) -> Option<&str> {
        self.window.get(self.index(span.start.offset)?..self.index(span.end_offset)?)
    }

    /// The line around `span`, if it is still in the window.
    pub(crate) fn excerpt(&self, span: Span) -> Option<Excerpt> {
        Excerpt::new(&self.window, self.index(span.start.offset)?, self.index(span.end_offset)?)
    }

    fn index(&self, offset: u64) -> Option<usize> {
        Some(offset.checked_sub(self.window_offset)? as usize)
    }
}
