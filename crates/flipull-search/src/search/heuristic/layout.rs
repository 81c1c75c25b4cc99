//! The files of the pattern database. The build script shares this file.
//!
//! The cells of one kind are split into a left and a right half of three columns, 18 bits each.
//! `parts.bin` has a little-endian `u32` for each value of each half, and the two add up to the
//! kind's index in `classes.bin`. The byte there, with the number of blocks, names a class.
//! `needs.bin` has, for each class, its number as a little-endian `u16` and then what the kind
//! needs when it is not held and when it is.

/// A kind with at most this many blocks on the board plays the mask game, and any other the count
/// game. One more would make the table four times as big, and save 18% of the expansions.
pub const MASK_BLOCKS: usize = 7;

/// The cells of the board.
pub const CELLS: usize = 36;

/// The bits of one half.
pub const HALF_BITS: usize = CELLS / 2;

/// The length of a list of needs. Entry `spare` is the fewest fires that leave at most
/// `spare + 1` blocks of the kind, the hand included.
pub const NEEDS: usize = CELLS + 1;

/// Where the parts of one half start in `parts.bin`.
#[inline(always)]
pub const fn parts_start(count_game: bool, right: bool) -> usize {
    (2 * count_game as usize + right as usize) << HALF_BITS
}

/// The number of a class.
#[inline(always)]
pub const fn class(blocks: usize, byte: u8) -> usize {
    (blocks << u8::BITS) | byte as usize
}
