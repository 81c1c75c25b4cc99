//! The rules of Flipull, Taito's block puzzle (UVa 11213), and its file formats.
//!
//! List the steps that a block can be fired from:
//!
//! ```
//! use flipull_engine::Puzzle;
//!
//! let puzzle: Puzzle = "2 1 O Tiny  OO XO  r1 r2 c1 c2 X X X X X X X X".parse()?;
//! let steps: Vec<u8> = puzzle.legal_fires(puzzle.start()).map(|(step, _)| step.get()).collect();
//! assert_eq!(steps, [1, 2, 3, 4]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Fire one:
//!
//! ```
//! use flipull_engine::{Hand, Kind, Puzzle, Step};
//!
//! # let puzzle: Puzzle = "2 1 O Tiny  OO XO  r1 r2 c1 c2 X X X X X X X X".parse()?;
//! let shot = puzzle.fire(puzzle.start(), Step::new(2)?)?;
//! assert_eq!((shot.removed(), shot.after().hand()), (2, Hand::Block(Kind::Cross)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Play to the end:
//!
//! ```
//! use flipull_engine::{Puzzle, Replay, Step};
//!
//! # let puzzle: Puzzle = "2 1 O Tiny  OO XO  r1 r2 c1 c2 X X X X X X X X".parse()?;
//! let mut replay = Replay::new(&puzzle);
//! replay.fire(Step::new(4)?)?;
//! replay.fire(Step::new(3)?)?;
//! assert!(replay.is_won());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod block;
mod board;
mod cartridge;
mod cell;
mod format;
mod goal;
mod hand;
mod input_log;
mod kind;
mod ladder;
mod lane;
mod ordinal;
mod planes;
mod playfield;
pub mod plotting;
mod position;
mod puzzle;
mod replay;
mod restrictions;
mod rules;
mod screen;
#[cfg(feature = "serde")]
mod serialized;
mod shot;
mod timing;

pub use block::Block;
pub use board::{Board, InvalidBoard};
pub use cartridge::{Cartridge, CartridgeError};
pub use cell::Cell;
pub use format::{CLOSING_LINE, Format, PuzzleGrammar, Reader};
pub use games_parse::{Diagnostic, Error as ReadError, ErrorKind as ReadErrorKind, Mode, Verdict};
pub use goal::Goal;
pub use hand::Hand;
pub use input_log::Input;
pub use kind::Kind;
pub use ladder::Ladder;
pub use lane::Lane;
pub use ordinal::{Column, OutOfRange, Row, Step};
pub use playfield::{Playfield, Tile};
pub use position::{IllegalFire, Position};
pub use puzzle::Puzzle;
pub use replay::Replay;
pub use restrictions::Restrictions;
pub use screen::{Content, Screen};
pub use shot::{Shot, Swap};
pub use timing::Timing;

/// The rules on bitboards, for a search of your own. A plane is a `u64` with a byte for each column
/// from the wall, and in it a bit for each row from the floor.
///
/// ```
/// use flipull_engine::Puzzle;
///
/// let puzzle: Puzzle = "2 1 O Tiny  OO XO  r1 r2 c1 c2 X X X X X X X X".parse()?;
/// let (rules, start) = (puzzle.rules(), puzzle.start().bits());
/// assert_eq!(start.planes.occupied, 0x03_03);
/// let left: Vec<u32> = rules.first_fires(start).map(|(_, flight)| flight.after.blocks()).collect();
/// assert_eq!(left, [3, 2, 3, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod bits {
    pub use crate::planes::{Flight, Path, Planes};
    pub use crate::rules::{Move, Rules, Start};
    pub use crate::timing::climb_frames;
}

/// The contest's output, and the limits of its statement.
pub mod contest {
    pub use crate::format::{Answers, Claim, contest_limits as limits};
}
