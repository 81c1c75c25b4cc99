//! The stages in an image of the NES cartridge, version 1.0. taotao54321 worked out its layout.
//!
//! Version 1.1 has the same banks, and so the same advance stages. Its program is laid out otherwise.

mod deal;
mod error;

use std::fmt;
use std::ops::RangeInclusive;

pub use self::error::CartridgeError;
use crate::{Board, Cell, Hand, Kind, Playfield, Position, Puzzle, Row, Step, Tile};

const HEADER_BYTES: usize = 16;
/// Some dumps have this after the header, and a flag in it says so.
const TRAINER_BYTES: usize = 512;
const PROGRAM_BYTES: usize = 0x8000;
const BANK_BYTES: usize = 0x2000;
const BANKS: usize = 4;

/// The CRC-32 of the program of version 1.1, by MAME's list of software.
const CHECKSUM_OF_1_1: u32 = 0x3DE1_9B75;

const ADVANCE_STAGES: u8 = 50;
/// After this many, normal stages repeat their playfields, shapes and targets.
const NORMAL_FORMS: u8 = 32;
/// Each mode has its first stages in one bank, and the rest in another.
const FIRST_STAGES: u8 = 25;
/// Where the program has the target of each normal stage.
const TARGETS: usize = 0x298D;
/// The smallest pile has 25 blocks.
const PLAUSIBLE_TARGETS: RangeInclusive<u8> = 1..=24;

/// A place in the banks of pictures, which also hold the stages.
#[derive(Clone, Copy)]
struct Place {
    bank: usize,
    offset: usize,
}

/// An image of the cartridge. Its stages count from 0.
#[derive(Clone)]
pub struct Cartridge {
    /// Where the program starts in the file.
    start: usize,
    program: Vec<u8>,
    banks: Vec<u8>,
    is_version_1_1: bool,
}

impl Cartridge {
    /// The length of an iNES file with no trainer, and nothing after its data.
    pub const BYTES: usize = HEADER_BYTES + PROGRAM_BYTES + BANKS * BANK_BYTES;

    /// Takes an iNES file, or its data with no header. A title or padding at the end is ignored.
    ///
    /// # Errors
    /// If it is cut off, or is not laid out as version 1.0 of this game is.
    pub fn new(image: &[u8]) -> Result<Self, CartridgeError> {
        let start = match *image {
            // The sizes of the program and the banks, in units of 16 and 8 KiB, and the flags.
            [b'N', b'E', b'S', 0x1A, 2, 4, flags, ..] => {
                HEADER_BYTES + if flags & 4 == 0 { 0 } else { TRAINER_BYTES }
            }
            [b'N', b'E', b'S', 0x1A, _, _, _, ..] => {
                return Err(CartridgeError::AnotherGame("its header gives other sizes"));
            }
            [b'N', b'E', b'S', 0x1A, ..] => HEADER_BYTES,
            [b'P', b'K', 3, 4, ..]
            | [0x1F, 0x8B, 8, ..]
            | [b'7', b'z', 0xBC, ..]
            | [b'R', b'a', b'r', b'!', ..] => {
                return Err(CartridgeError::Archive);
            }
            _ => 0,
        };
        let fault = |with_header| if start == 0 { CartridgeError::NotAnImage } else { with_header };
        let data = image.get(start..start + Self::BYTES - HEADER_BYTES);
        let data = data.ok_or(fault(CartridgeError::CutOff(image.len())))?;
        let (program, banks) = data.split_at(PROGRAM_BYTES);
        let is_version_1_1 = crc32fast::hash(program) == CHECKSUM_OF_1_1;
        let cartridge =
            Self { start, program: program.into(), banks: banks.into(), is_version_1_1 };
        if (0..ADVANCE_STAGES).all(|stage| cartridge.advance_stage(stage).is_err()) {
            return Err(fault(CartridgeError::AnotherGame("it has no stages where they belong")));
        }
        Ok(cartridge)
    }

    /// A stage of advance mode, from 0 to 49.
    ///
    /// # Errors
    /// If there is no such stage, or its data is damaged.
    pub fn advance_stage(&self, stage: u8) -> Result<Puzzle, CartridgeError> {
        let (bank, offset) = match stage {
            ..FIRST_STAGES => (0, 0x0A00 + 4 * usize::from(stage)),
            FIRST_STAGES..ADVANCE_STAGES => (2, 0x1A00 + 4 * usize::from(stage - FIRST_STAGES)),
            _ => return Err(CartridgeError::NoSuchStage(stage)),
        };
        let [pile @ .., fire_limit, hand] =
            self.follow::<{ Row::COUNT * Playfield::WIDTH + 2 }>(Place { bank, offset })?;
        let board = board(pile).ok_or(CartridgeError::Damaged("its pile is no pile of blocks"))?;
        let hand = numbered(&Hand::BY_NUMBER, *hand)
            .ok_or(CartridgeError::Damaged("its hand is no block"))?;
        let playfield = self.playfield(Place { bank, offset: offset + 2 }, board)?;
        Ok(Puzzle::advance_stage(Position::new(board, hand), playfield, usize::from(*fire_limit)))
    }

    /// A stage of normal mode, with the pile of [`Cartridge::deal`].
    ///
    /// # Errors
    /// If its data is damaged, or the image is not of version 1.0.
    pub fn normal_stage(&self, stage: u8, seed: u16, wild: bool) -> Result<Puzzle, CartridgeError> {
        let form = stage % NORMAL_FORMS;
        let pointer = match form.checked_sub(FIRST_STAGES) {
            None => Place { bank: 2, offset: 0x0C00 + 2 * usize::from(form) },
            Some(later) => Place { bank: 0, offset: 0x1C00 + 2 * usize::from(later) },
        };
        let (board, target) = (self.deal(stage, seed, wild)?, self.targets()?[usize::from(form)]);
        Ok(Puzzle::normal_stage(board, self.playfield(pointer, board)?, target.into()))
    }

    /// A patched program has a checksum of its own, so this table is the test that it is laid out as
    /// that of version 1.0.
    fn targets(&self) -> Result<&[u8], CartridgeError> {
        if self.is_version_1_1 {
            return Err(CartridgeError::Version1_1);
        }
        let targets = &self.program[TARGETS..][..NORMAL_FORMS.into()];
        let is_plausible = targets.iter().all(|target| PLAUSIBLE_TARGETS.contains(target));
        let fault = CartridgeError::AnotherGame("it has no targets where they belong");
        is_plausible.then_some(targets).ok_or(fault)
    }

    /// The bytes that the pointer at `place` leads to, in its own bank.
    fn follow<const BYTES: usize>(&self, place: Place) -> Result<&[u8; BYTES], CartridgeError> {
        let bank = &self.banks[place.bank * BANK_BYTES..][..BANK_BYTES];
        let pointer = u16::from_le_bytes([bank[place.offset], bank[place.offset + 1]]);
        let bytes = bank.get(usize::from(pointer & 0x3FFF)..).and_then(<[u8]>::first_chunk);
        let at = self.start + PROGRAM_BYTES + place.bank * BANK_BYTES + place.offset;
        bytes.ok_or(CartridgeError::Pointer { at, pointer })
    }

    /// A byte for each row of walls from the top, with column 1 in bit 7, and then those of pipes.
    fn playfield(&self, pointer: Place, pile: Board) -> Result<Playfield, CartridgeError> {
        let (walls, pipes) = self.follow::<{ 2 * Step::COUNT }>(pointer)?.split_at(Step::COUNT);
        let tile = |x: usize, y: usize| match [walls, pipes]
            .map(|rows| rows[Step::COUNT - 1 - y] << x & 0x80 != 0)
        {
            [_, true] => Tile::Pipe,
            [true, false] => Tile::Wall,
            [false, false] => Tile::Empty,
        };
        let is_free = |cell: Cell| tile(cell.column.index(), cell.row.index()) == Tile::Empty;
        if Cell::all().any(|cell| pile.block(cell).is_some() && !is_free(cell)) {
            return Err(CartridgeError::Damaged("a wall or a pipe stands in its pile"));
        }
        Ok(Playfield::new(std::array::from_fn(|y| std::array::from_fn(|x| tile(x, y)))))
    }
}

/// `rows` has a byte for each tile, top row first.
fn board(rows: &[u8]) -> Option<Board> {
    let byte = |cell: Cell| {
        rows[(Row::COUNT - 1 - cell.row.index()) * Playfield::WIDTH + cell.column.index()]
    };
    let board = Board::from_fn(|cell| numbered(&Kind::BY_NUMBER, byte(cell))).ok()?;
    let blocks = rows.iter().filter(|&&byte| byte != 0).count();
    (blocks > 0 && blocks == board.blocks()).then_some(board)
}

fn numbered<T: Copy>(from_one: &[T], number: u8) -> Option<T> {
    from_one.get(usize::from(number.checked_sub(1)?)).copied()
}

impl fmt::Debug for Cartridge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cartridge").finish_non_exhaustive()
    }
}
