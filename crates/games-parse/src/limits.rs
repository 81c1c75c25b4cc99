//! Limits that make endless input fail at once, in little memory.

/// The longest token, in bytes of UTF-8.
pub(crate) const TOKEN_BYTES: u64 = 1 << 20;

/// The longest run of white space, padding and fences between two tokens, in bytes of UTF-8.
pub(crate) const GAP_BYTES: u64 = 1 << 20;

/// The longest heading, in bytes of UTF-8.
pub(crate) const HEADING_BYTES: u64 = 1 << 14;
