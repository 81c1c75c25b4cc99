//! Bytes to text. The first bytes tell UTF-16 from UTF-8, and a byte that is not UTF-8 is Latin-1.

use std::io::{self, Read};

const CHUNK_BYTES: usize = 1 << 16;
/// The first read is small, since most inputs are.
const FIRST_CHUNK_BYTES: usize = 1 << 12;

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

#[derive(Debug)]
pub(crate) struct Decoder<R: ?Sized> {
    raw: Vec<u8>,
    /// The bytes at the start of `raw` that are read and not yet decoded.
    pending: usize,
    encoding: Option<Encoding>,
    ended: bool,
    decoded_bytes: u64,
    /// The offset in the text of the first character that was not plain UTF-8.
    pub(crate) first_foreign: Option<u64>,
    source: R,
}

impl<R> Decoder<R> {
    pub(crate) fn new(source: R) -> Self {
        Self {
            source,
            raw: vec![0; FIRST_CHUNK_BYTES],
            pending: 0,
            encoding: None,
            ended: false,
            decoded_bytes: 0,
            first_foreign: None,
        }
    }
}

impl<R: Read + ?Sized> Decoder<R> {
    /// Appends at least one character to `text`, or returns false at the end of the input.
    pub(crate) fn append_to(&mut self, text: &mut String) -> io::Result<bool> {
        let start = text.len();
        while text.len() == start && !self.ended {
            self.read()?;
            let used = match self.encoding {
                Some(Encoding::Utf8) => self.decode_utf8(text, start),
                Some(Encoding::Utf16(unit)) => self.decode_utf16(text, unit),
                None => 0,
            };
            self.discard(used);
        }
        self.decoded_bytes += (text.len() - start) as u64;
        Ok(text.len() > start)
    }

    fn read(&mut self) -> io::Result<()> {
        if self.encoding.is_some() {
            self.raw.resize(CHUNK_BYTES, 0);
        }
        match self.source.read(&mut self.raw[self.pending..]) {
            Ok(0) => self.ended = true,
            Ok(count) => self.pending += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        if self.encoding.is_none() { self.detect() } else { Ok(()) }
    }

    fn discard(&mut self, bytes: usize) {
        self.raw.copy_within(bytes..self.pending, 0);
        self.pending -= bytes;
    }

    fn detect(&mut self) -> io::Result<()> {
        let little = Encoding::Utf16(u16::from_le_bytes);
        let big = Encoding::Utf16(u16::from_be_bytes);
        let (encoding, mark_bytes) = match self.raw[..self.pending] {
            [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
                return Err(io::Error::new(
                    io::ErrorKind::InvalidData,
                    "it is UTF-32; save it as UTF-8",
                ));
            }
            [] | [_] | [0 | 0x80.., _] | [0 | 0x80.., _, _] if !self.ended => return Ok(()),
            [0xEF, 0xBB, 0xBF, ..] => (Encoding::Utf8, 3),
            [0xFF, 0xFE, ..] => (little, 2),
            [0xFE, 0xFF, ..] => (big, 2),
            [1..=0xFF, 0, ..] => (little, 0),
            [0, 1..=0xFF, ..] => (big, 0),
            _ => (Encoding::Utf8, 0),
        };
        if mark_bytes > 0 || matches!(encoding, Encoding::Utf16(_)) {
            self.first_foreign = Some(0);
        }
        self.encoding = Some(encoding);
        self.discard(mark_bytes);
        Ok(())
    }

    /// Returns the bytes used. A character that the read cut in two waits for the next one.
    fn decode_utf8(&mut self, text: &mut String, start: usize) -> usize {
        let raw = &self.raw[..self.pending];
        if let Ok(valid) = str::from_utf8(raw) {
            text.push_str(valid);
            return raw.len();
        }
        let mut used = 0;
        for chunk in raw.utf8_chunks() {
            text.push_str(chunk.valid());
            used += chunk.valid().len();
            let invalid = chunk.invalid();
            let incomplete = str::from_utf8(invalid).is_err_and(|e| e.error_len().is_none());
            if invalid.is_empty()
                || (incomplete && used + invalid.len() == raw.len() && !self.ended)
            {
                break;
            }
            self.first_foreign.get_or_insert(self.decoded_bytes + (text.len() - start) as u64);
            text.extend(invalid.iter().map(|&byte| char::from(byte)));
            used += invalid.len();
        }
        used
    }

    /// Returns the bytes used, as `decode_utf8` does.
    fn decode_utf16(&self, text: &mut String, unit: fn([u8; 2]) -> u16) -> usize {
        let (mut pairs, odd_byte) = self.raw[..self.pending].as_chunks::<2>();
        if let Some((&last, whole)) = pairs.split_last()
            && (0xD800..0xDC00).contains(&unit(last))
            && !self.ended
        {
            pairs = whole;
        }
        let decoded = char::decode_utf16(pairs.iter().map(|&pair| unit(pair)));
        text.extend(decoded.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
        if self.ended {
            // A lone last byte is a line end or padding that a tool for bytes appended.
            text.extend(odd_byte.iter().map(|&byte| char::from(byte)));
            return self.pending;
        }
        2 * pairs.len()
    }
}
