//! How normal mode deals a pile. It reads its own program as a source of chance.

use std::hint::select_unpredictable;

use super::{Cartridge, CartridgeError, NORMAL_FORMS};
use crate::planes::COLUMN_BITS;
use crate::{Board, Kind};

/// The generator reads this much of the program.
const WINDOW: usize = 0x2000;
/// Its counters repeat after 256 draws, in which its place moves back by 128. So its whole state
/// repeats after this many, and a block that has not come by then never will.
const PERIOD: usize = 256 * (WINDOW / 128);
/// Column 2, row 2.
const WILDCARD_CELL: u64 = 1 << (COLUMN_BITS + 1);

/// How many of blocks 1 to 4 a part of the pile gets.
type Quota = [u8; 4];

/// The rim is the top row and the rightmost column, and the core is the rest. The seed picks one of
/// the four quotas of each.
struct Shape {
    columns: usize,
    rows: usize,
    rim: [Quota; 4],
    core: [Quota; 4],
}

const SMALL: Shape = Shape {
    columns: 5,
    rows: 5,
    rim: [[3, 2, 2, 2], [2, 3, 2, 2], [2, 2, 3, 2], [2, 2, 2, 3]],
    core: [[4; 4]; 4],
};
const MEDIUM: Shape = Shape {
    columns: 5,
    rows: 6,
    rim: [[2, 2, 3, 3], [3, 3, 2, 2], [2, 3, 2, 3], [3, 2, 3, 2]],
    core: [[5; 4]; 4],
};
const LARGE: Shape = Shape {
    columns: 6,
    rows: 6,
    rim: [[2, 3, 3, 3], [3, 2, 3, 3], [3, 3, 2, 3], [3, 3, 3, 2]],
    core: [[7, 6, 6, 6], [6, 7, 6, 6], [6, 6, 7, 6], [6, 6, 6, 7]],
};

impl Cartridge {
    /// The pile that normal mode deals from `seed`. With `wild`, the block in column 2, row 2 is a
    /// wildcard.
    ///
    /// # Errors
    /// If the program is not that of version 1.0, or never yields a block that the pile needs.
    pub fn deal(&self, stage: u8, seed: u16, wild: bool) -> Result<Board, CartridgeError> {
        self.targets()?;
        let Shape { columns, rows, rim, core } = match stage % NORMAL_FORMS {
            0..=2 | 29 => SMALL,
            3..=6 | 11 | 15..=22 | 30 | 31 => MEDIUM,
            _ => LARGE,
        };
        let mut generator = Generator::new(&self.program, stage, seed);
        let choice = usize::from(seed >> 10 & 3);
        let (mut rim, mut core) = generator
            .draw(rim[choice])
            .zip(generator.draw(core[choice]))
            .ok_or(CartridgeError::EndlessDeal(seed))?;

        let mut board = Board::default();
        let mut put = |x: usize, y: usize, kind: Option<Kind>| {
            board.0.put(1 << (x * COLUMN_BITS + y), kind.map_or(0, |kind| kind as usize));
        };
        (0..columns).for_each(|x| put(x, rows - 1, rim.next()));
        (0..rows - 1).rev().for_each(|y| put(columns - 1, y, rim.next()));
        (0..rows - 1).rev().for_each(|y| (0..columns - 1).for_each(|x| put(x, y, core.next())));
        if wild {
            board.0.kinds = board.0.kinds.map(|plane| plane & !WILDCARD_CELL);
            board.0.wildcards = WILDCARD_CELL;
        }
        Ok(board)
    }
}

struct Generator<'a> {
    program: &'a [u8; WINDOW],
    rising: u8,
    falling: u8,
    place: usize,
}

impl<'a> Generator<'a> {
    fn new(program: &'a [u8], stage: u8, seed: u16) -> Self {
        let [rising, falling] = seed.to_be_bytes();
        let low = falling >> 4 | (falling & 7) << 5 | (stage & 2) << 3;
        let place = u16::from_be_bytes([rising & 31, low]).into();
        let program = program.first_chunk().expect("the window is a part of the program");
        Self { program, rising, falling, place }
    }

    /// The number of the next block, from 0.
    fn next(&mut self) -> usize {
        (self.rising, self.falling) = (self.rising.wrapping_add(1), self.falling.wrapping_sub(1));
        let counters = [self.rising, self.falling];
        let four_blocks = self.program[self.place];
        self.place = (self.place + usize::from(u16::from_le_bytes(counters))) % WINDOW;
        let selector = self.program
            [usize::from(u16::from_be_bytes(counters)).wrapping_sub(self.place) % WINDOW];
        usize::from(four_blocks >> (selector & 6) & 3)
    }

    /// Draws until `quota` is used up, and drops the blocks that it has no room for.
    fn draw(&mut self, quota: Quota) -> Option<impl Iterator<Item = Kind> + use<>> {
        let wanted = usize::from(quota.iter().sum::<u8>());
        // A byte for each count, and two bits for each block that is kept, stay in registers.
        let (mut quota, mut blocks) = (u32::from_le_bytes(quota), 0);
        let mut draws = 0..wanted * PERIOD;
        while quota != 0 {
            draws.next()?;
            // Whether a block is kept cannot be predicted, so nothing branches on it.
            let block = self.next();
            let has_room = (quota >> (8 * block)) as u8 > 0;
            blocks = select_unpredictable(has_room, blocks << 2 | block as u64, blocks);
            quota -= u32::from(has_room) << (8 * block);
        }
        Some((0..wanted).rev().map(move |nth| Kind::BY_NUMBER[(blocks >> (2 * nth) & 3) as usize]))
    }
}

#[test]
fn a_draw_ends_if_a_wanted_block_never_comes() {
    let only_block_1 = [0; WINDOW];
    let draw = |quota| Generator::new(&only_block_1, 0, 0).draw(quota).map(Iterator::count);
    assert_eq!([draw([3, 0, 0, 0]), draw([3, 1, 0, 0])], [Some(3), None]);
}
