//! Bytes to text: UTF-8, or UTF-16 with its byte-order mark. Any other byte becomes U+FFFD.

use std::io::{self, Read};

use encoding_rs::UTF_8;

use crate::Mode;

/// The first read is small, since most inputs are.
const FIRST_CHUNK_BYTES: usize = 1 << 12;
const CHUNK_BYTES: usize = 1 << 16;

#[derive(Debug)]
pub(crate) struct Decoder<R: ?Sized> {
    /// `None` once the input has ended.
    decoder: Option<encoding_rs::Decoder>,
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
        Self { decoder: Some(decoder), chunk: vec![0; FIRST_CHUNK_BYTES], source }
    }
}

impl<R: Read + ?Sized> Decoder<R> {
    /// Appends at least one character to `text`, unless the input has ended.
    pub(crate) fn append_to(&mut self, text: &mut String) -> io::Result<()> {
        let start = text.len();
        while let Some(decoder) = self.decoder.as_mut().filter(|_| text.len() == start) {
            let count = match self.source.read(&mut self.chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                count => count?,
            };
            text.reserve(decoder.max_utf8_buffer_length(count).expect("a chunk is small"));
            let _ = decoder.decode_to_string(&self.chunk[..count], text, count == 0);
            if count == 0 {
                self.decoder = None;
            } else if count == self.chunk.len() {
                self.chunk.resize(CHUNK_BYTES, 0);
            }
        }
        Ok(())
    }
}
