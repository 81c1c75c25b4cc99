//! The part of a program's standard error that is kept.
//!
//! Node, Java and the sanitizers name the cause first, and Python and `assert` name it last.

const START_BYTES: usize = 1000;
const END_BYTES: usize = 500;

#[derive(Default)]
pub(super) struct Complaint {
    bytes: Vec<u8>,
    has_gap: bool,
}

impl Complaint {
    pub(super) fn add(&mut self, more: &[u8]) {
        self.bytes.extend(more);
        if self.bytes.len() > START_BYTES + END_BYTES {
            self.bytes.drain(START_BYTES..self.bytes.len() - END_BYTES);
            self.has_gap = true;
        }
    }

    /// A line of dots stands for the gap, and for the lines that it cuts.
    pub(super) fn into_bytes(self) -> Vec<u8> {
        if !self.has_gap {
            return self.bytes;
        }
        let (start, end) = self.bytes.split_at(START_BYTES);
        let is_line_end = |&byte: &u8| byte == b'\n';
        let start = &start[..start.iter().rposition(is_line_end).unwrap_or(start.len())];
        let end = &end[end.trim_ascii_end().iter().position(is_line_end).map_or(0, |at| at + 1)..];
        [start, b"\n...\n", end].concat()
    }
}
