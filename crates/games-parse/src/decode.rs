//! Bytes to text: UTF-8, or UTF-16 with its byte-order mark. Any other byte becomes U+FFFD.

use std::io::{self, Read};

use encoding_rs::UTF_8;

use crate::{Mode, chars};

/// The first read is small, since most inputs are.
const FIRST_CHUNK_BYTES: usize = 1 << 12;
const CHUNK_BYTES: usize = 1 << 16;

#[derive(Debug)]
pub(crate) struct Decoder<R: ?Sized> {
    decoder: encoding_rs::Decoder,
    has_ended: bool,
    /// Whether the last byte was padding, which may follow UTF-16 as a byte alone.
    is_padded: bool,
    chunk: Vec<u8>,
    source: R,
}

impl<R> Decoder<R> {
    /// A strict `mode` takes UTF-8 alone, and keeps its mark for the layout to refuse.
    pub(crate) fn new(source: R, mode: Mode) -> Self {
        let decoder = if mode.is_strict() {
            UTF_8.new_decoder_without_bom_handling()
        } else {
            UTF_8.new_decoder()
        };
        Self {
            decoder,
            has_ended: false,
            is_padded: false,
            chunk: vec![0; FIRST_CHUNK_BYTES],
            source,
        }
    }
}

impl<R: Read + ?Sized> Decoder<R> {
    pub(crate) fn is_utf16(&self) -> bool {
        self.decoder.encoding() != UTF_8
    }

    /// Appends at least one character to `text`, unless the input has ended.
    pub(crate) fn append_to(&mut self, text: &mut String) -> io::Result<()> {
        let start = text.len();
        while !self.has_ended && text.len() == start {
            let count = match self.source.read(&mut self.chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                count => count?,
            };
            let bytes = &self.chunk[..count];
            self.has_ended = count == 0;
            self.is_padded =
                bytes.last().map_or(self.is_padded, |&byte| chars::is_padding(byte.into()));
            text.reserve(self.decoder.max_utf8_buffer_length(count).expect("a chunk is small"));
            let _ = self.decoder.decode_to_string(bytes, text, self.has_ended && !self.is_padded);
            if count == self.chunk.len() {
                self.chunk.resize(CHUNK_BYTES, 0);
            }
        }
        Ok(())
    }
}
