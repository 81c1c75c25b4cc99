//! The index for 7 by 7: see `layout::bands`.

use crate::count_game;
use crate::index::{ByBlocks, Index, Mask, count_state, share, subsets};
use crate::layout::Place;
use crate::layout::bands::{self, Band, COUNT_SHIFT, EXCESS_SHIFT, ROOM_SHIFT, ROOMS, TOO_MANY};

const FLOOR: Mask = 0x01_01_01_01_01_01_01;
const LOW: Mask = 0b11 * FLOOR;
const MIDDLE: Mask = LOW << 2;
const HIGH: Mask = LOW << 4;
const TOP: Mask = FLOOR << 6;

pub struct Bands {
    /// The most blocks of a mask that reaches row 1, 2, ... 6. No move lifts a block or adds one, so as
    /// long as these never rise, no move leaves the game.
    most_blocks: [u32; 6],
    lows: ByBlocks,
    entries: Box<[u64; bands::ENTRIES]>,
}

impl Bands {
    pub fn new(most_blocks: [u32; 6]) -> Self {
        let entries = vec![0; bands::ENTRIES].try_into().expect("it has that length");
        let mut index = Self { most_blocks, lows: ByBlocks::new(LOW), entries };
        for (rank, low) in index.lows.all.clone().into_iter().enumerate() {
            index.set(Band::Low, low, rank, low.count_ones());
        }
        let mut states_by_room = [0; ROOMS];
        for (room, states) in states_by_room.iter_mut().enumerate() {
            for middle in subsets(MIDDLE) {
                let left = index.left_under(room, middle);
                let (first, excess) =
                    left.map_or((0, TOO_MANY), |left| (*states, TOO_MANY - 1 - left));
                index.set(Band::Middle { room }, middle, first, excess);
                *states += index.lows.within(left).len();
            }
        }
        let mut states = count_game::states(Self::SIDE);
        for high in subsets(HIGH) {
            let room = index.room_under(high);
            let (first, excess) = room.map_or((0, TOO_MANY), |_| (states, 0));
            *index.set(Band::High, high, first, excess) |= (room.unwrap_or(1) as u64) << ROOM_SHIFT;
            states += room.map_or(0, |room| states_by_room[room]);
        }
        for top in subsets(TOP).skip(1) {
            index.set(Band::Top, top, 0, TOO_MANY);
        }
        index
    }

    /// How many blocks may be added under `mask`, unless it has too many itself.
    fn blocks_left(&self, mask: Mask) -> Option<u32> {
        let rows = mask.to_le_bytes().into_iter().fold(1, |rows, column| rows | column);
        self.most_blocks[rows.ilog2() as usize].checked_sub(mask.count_ones())
    }

    fn room_under(&self, high: Mask) -> Option<usize> {
        if high == 0 { Some(0) } else { Some(1 + self.blocks_left(high)? as usize) }
    }

    /// How many blocks the low band may have.
    fn left_under(&self, room: usize, middle: Mask) -> Option<u32> {
        if room == 0 {
            self.blocks_left(middle)
        } else {
            (room as u32 - 1).checked_sub(middle.count_ones())
        }
    }

    fn set(&mut self, band: Band, piece: Mask, mask_state: usize, excess: u32) -> &mut u64 {
        let entry = &mut self.entries[bands::entry(band, bands::key(piece))];
        *entry = u64::from(excess) << EXCESS_SHIFT
            | (count_state(Self::SIDE, piece) as u64) << COUNT_SHIFT
            | u64::from(share(piece, mask_state));
        entry
    }
}

impl Index for Bands {
    const SIDE: usize = 7;

    #[inline(always)]
    fn place(&self, pattern: Mask) -> Place {
        bands::place(bands::code(bands::key(pattern), |entry| self.entries[entry]))
    }

    /// In the highest band that a move changes, and there in the rightmost column, a block goes or sinks.
    fn for_each_mask(&self, mut visit: impl FnMut(Mask)) {
        for high in subsets(HIGH) {
            let Some(room) = self.room_under(high) else { continue };
            for middle in subsets(MIDDLE) {
                let lows = self.lows.within(self.left_under(room, middle));
                lows.iter().for_each(|low| visit(high | middle | low));
            }
        }
    }

    fn bytes(&self) -> Vec<u8> {
        self.entries.iter().flat_map(|entry| entry.to_le_bytes()).collect()
    }
}
