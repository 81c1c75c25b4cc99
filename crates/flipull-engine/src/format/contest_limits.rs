//! The limits of the contest's statement.

use std::ops::RangeInclusive;

/// The most cases in a file.
pub const CASES: usize = 50;
/// The most fires that a case may need.
pub const FIRES: usize = 20;
/// The most characters in a name.
pub const NAME_CHARS: usize = 100;
/// The sizes of a board.
pub const SIZES: RangeInclusive<usize> = 4..=6;

/// The targets for a board of `size` by `size`.
pub fn targets(size: usize) -> RangeInclusive<usize> {
    3..=size * size - 1
}
