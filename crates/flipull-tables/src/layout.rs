//! Where a pattern is in its database. The build script shares this file.
//!
//! A pattern is cut into pieces. Each piece has an entry in an index, and the sum of the entries is
//! the pattern's place, in fields that never carry into each other.

/// Where a pattern is: whether in the count game, its number of blocks, and its state.
pub type Place = u32;

pub const STATE_BITS: u32 = 25;
pub const IN_COUNT_GAME: Place = 1 << 31;

/// The length of a list of distances: one for each number of blocks that a kind can have, and the hand.
pub const LIST_LENGTH: usize = 7 * 7 + 1;

/// A database with tolls counts in parts of a fire.
#[cfg_attr(not(feature = "tolls"), allow(dead_code, reason = "the build script shares it"))]
pub const PARTS_PER_FIRE: u8 = 8;

/// Where the byte of the pattern at `place` is.
#[inline(always)]
pub fn state(place: Place) -> usize {
    (place % (1 << STATE_BITS)) as usize
}

/// The number of a class. Its `byte` names it among those of one game with as many blocks.
#[inline(always)]
pub fn class(place: Place, byte: u8) -> usize {
    ((place >> STATE_BITS) as usize) << u8::BITS | usize::from(byte)
}

/// For 6 by 6 the pieces are the left and the right three columns, and each game has entries of its own.
pub mod halves {
    use super::Place;

    /// A kind with at most this many blocks plays the mask game, and any other the count game.
    pub const MOST_BLOCKS: u32 = 7;
    pub const HALF_BITS: u32 = 3 * 6;
    pub const ENTRIES: usize = 4 << HALF_BITS;
    /// The bit of a plane at which column 4 starts.
    const RIGHT_HALF: u32 = 3 * u8::BITS;

    /// The bit of a code at which the right entry starts. At the top of the word it needs no mask.
    const RIGHT_ENTRY: u32 = u64::BITS - ENTRIES.ilog2();

    /// Squeezes each half of a plane from three bytes into 18 bits. A column uses 6 bits of its byte,
    /// so the second column of a half moves down by 2, and the third by 4:
    ///
    /// ```text
    /// ..cccccc ..bbbbbb ..aaaaaa   becomes   ......cc ccccbbbb bbaaaaaa
    /// ```
    #[inline(always)]
    pub fn key(plane: u64) -> u64 {
        const COLUMNS_1_AND_4: u64 = 0x3F | 0x3F << RIGHT_HALF;
        let column = |nth: u32| (plane >> (8 * nth) & COLUMNS_1_AND_4) << (6 * nth);
        column(0) | column(1) | column(2)
    }

    /// The numbers of the two entries of the pattern with this key, one at each end of the word. They are
    /// those of the count game if it is `by_counts` or has too many blocks.
    #[inline(always)]
    pub fn code(key: u64, by_counts: bool) -> u64 {
        const RIGHT_ENTRIES: u64 = 1 << (HALF_BITS + RIGHT_ENTRY);
        const COUNT_GAME: u64 = (2 << HALF_BITS) | (2 * RIGHT_ENTRIES);
        let game = if by_counts | (key.count_ones() > MOST_BLOCKS) { COUNT_GAME } else { 0 };
        game | RIGHT_ENTRIES | (key >> RIGHT_HALF) << RIGHT_ENTRY | (key % (1 << HALF_BITS))
    }

    /// The numbers of the left and the right entry.
    #[inline(always)]
    pub fn entries(code: u64) -> [usize; 2] {
        [code as usize % ENTRIES, (code >> RIGHT_ENTRY) as usize]
    }

    /// `read` reads the index.
    #[inline(always)]
    pub fn place(code: u64, read: impl Fn(usize) -> u32) -> Place {
        let [left, right] = entries(code);
        read(left) + read(right)
    }
}

/// For 7 by 7 the pieces are bands of two rows, and an entry serves both games:
///
/// ```text
///  63    61 60    53 52           32 30     25 24           0
/// | room   | excess | count state   | blocks  | mask state   |
/// ```
///
/// The mask game has a pattern only if it has few enough blocks for its height. If not, `excess` adds
/// up to `TOO_MANY`, and the count game answers. The states under a high band depend on the `room` for
/// blocks that it leaves, so the middle band has entries for each room.
#[cfg_attr(not(feature = "wide"), allow(dead_code, reason = "the build script shares it"))]
pub mod bands {
    use super::{IN_COUNT_GAME, Place, STATE_BITS};

    pub const COUNT_SHIFT: u32 = 32;
    pub const EXCESS_SHIFT: u32 = 53;
    pub const ROOM_SHIFT: u32 = 61;
    pub const TOO_MANY: u32 = 32;
    /// Room 0 is that under an empty high band. Any other is for one block fewer than its number.
    pub const ROOMS: usize = 8;
    const VALUES: usize = 1 << (2 * 7);
    /// Any quarter of a key leads to an entry, which spares a mask and a check.
    pub const ENTRIES: usize = (2 + ROOMS) * VALUES + (1 << u16::BITS);

    /// Rows 1 and 2, 3 and 4, 5 and 6, and 7.
    #[derive(Clone, Copy)]
    pub enum Band {
        Low,
        Middle { room: usize },
        High,
        Top,
    }

    /// Moves each band of a plane to a quarter of the word. A bit's number is its column and then its
    /// row, in three bits each. The upper two bits of the column change places with those of the row.
    #[inline(always)]
    pub fn key(plane: u64) -> u64 {
        let swap = |bits: u64, mask: u64, distance: u32| {
            let differ = (bits ^ bits >> distance) & mask;
            bits ^ differ ^ differ << distance
        };
        swap(swap(plane, 0x0000_0000_F0F0_F0F0, 32 - 4), 0x0000_CCCC_0000_CCCC, 16 - 2)
    }

    /// The number of the entry for one `band` of the pattern with this key.
    #[inline(always)]
    pub fn entry(band: Band, key: u64) -> usize {
        let (start, quarter) = match band {
            Band::Low => (0, 0),
            Band::Middle { room } => (1 + room, 1),
            Band::High => (1 + ROOMS, 2),
            Band::Top => (2 + ROOMS, 3),
        };
        start * VALUES + usize::from((key >> (16 * quarter)) as u16)
    }

    /// The sum of the entries of the pattern with this key. `read` reads the index.
    #[inline(always)]
    pub fn code(key: u64, read: impl Fn(usize) -> u64) -> u64 {
        let of = |band| read(entry(band, key));
        let high = of(Band::High);
        of(Band::Low)
            + of(Band::Middle { room: (high >> ROOM_SHIFT) as usize })
            + high
            + of(Band::Top)
    }

    #[inline(always)]
    pub fn place(code: u64) -> Place {
        let (mask_place, upper) = (code as Place, (code >> COUNT_SHIFT) as u32);
        let blocks = mask_place >> STATE_BITS << STATE_BITS;
        let count_state = upper % (1 << (EXCESS_SHIFT - COUNT_SHIFT));
        let excess = (upper >> (EXCESS_SHIFT - COUNT_SHIFT)) % (1 << (ROOM_SHIFT - EXCESS_SHIFT));
        if excess < TOO_MANY { mask_place } else { IN_COUNT_GAME | blocks | count_state }
    }
}
