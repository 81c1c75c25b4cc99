//! Bytes to text in a browser. That decodes a file itself, so UTF-8 is enough, and a page is spared the
//! tables of other encodings.

use std::io::{self, Read};

use crate::Mode;

#[derive(Debug)]
pub(crate) struct Decoder<R: ?Sized>(R);

impl<R> Decoder<R> {
    pub(crate) fn new(source: R, _: Mode) -> Self {
        Self(source)
    }
}

impl<R: Read + ?Sized> Decoder<R> {
    pub(crate) fn is_utf16(&self) -> bool {
        false
    }

    /// Appends all that is left to `text`, since nothing there can wait for input.
    pub(crate) fn append_to(&mut self, text: &mut String) -> io::Result<()> {
        let mut bytes = Vec::new();
        self.0.read_to_end(&mut bytes)?;
        text.push_str(&String::from_utf8_lossy(&bytes));
        Ok(())
    }
}
