//! The files of the pattern database. The build script shares this file.
//!
//! The cells of one kind are split into a left and a right half of three columns, 18 bits each.
//! `parts.bin` has a little-endian `u32` for each value of each half, and the two add up to the
//! kind's index in `classes.bin`. The byte there, with the number of blocks, names a class.
//! `distances.bin` has, for each class, its number as a little-endian `u16` and then what the kind
//! needs when it is not held and when it is.

/// A kind with at most this many blocks on the board plays the mask game, and any other the count
/// game. One more would make the table four times as big, and save 18% of the expansions.
pub const MASK_BLOCKS: usize = 7;

/// The cells of the board.
pub const CELLS: usize = 36;

/// The bits of one half.
pub const HALF_BITS: usize = CELLS / 2;

/// The length of a list of distances. Entry `spare` is the fewest fires that leave at most
/// `spare + 1` blocks of the kind, the hand included.
pub const LIST_LENGTH: usize = CELLS + 1;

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

/// The database for grids of 7 by 7. `wide_classes.bin` has the count game, by the counts in base 8,
/// and then the mask game. `wide_distances.bin` is like `distances.bin`, with longer lists.
pub mod wide {
    pub const SIDE: usize = 7;
    pub const LIST_LENGTH: usize = SIDE * SIDE + 1;

    /// As for the narrow database. One more would take 16 MB.
    pub const MASK_BLOCKS: usize = 5;

    const COUNT_STATES: u32 = 1 << (3 * SIDE);

    /// For the `nth` block of a mask from the lowest, in the cell with this number. The sum over the
    /// blocks is the mask's place among those of its size: the combinatorial number system.
    pub const fn rank(nth: usize, cell: usize) -> u32 {
        choose(cell, nth + 1)
    }

    /// Where the masks with this many blocks start.
    pub const fn masks_start(blocks: usize) -> u32 {
        if blocks == 0 {
            COUNT_STATES
        } else {
            masks_start(blocks - 1) + choose(SIDE * SIDE, blocks - 1)
        }
    }

    const fn choose(n: usize, k: usize) -> u32 {
        match (n, k) {
            (_, 0) => 1,
            (0, _) => 0,
            _ => choose(n - 1, k - 1) * n as u32 / k as u32,
        }
    }
}
