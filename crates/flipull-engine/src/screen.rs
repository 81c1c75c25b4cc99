use std::fmt;

use crate::{Block, Board, Cell, Column, InvalidBoard, Kind, Playfield, Row, Step, Tile};

/// What stands at one place of a [`Screen`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A block of the pile.
    Block(Block),
    /// A wall, a pipe or nothing.
    Tile(Tile),
}

impl Content {
    /// Nothing.
    pub const EMPTY: Self = Self::Tile(Tile::Empty);

    /// The blocks, and then the tiles.
    pub const ALL: [Self; 8] = [
        Self::Block(Block::Plain(Kind::Triangle)),
        Self::Block(Block::Plain(Kind::Circle)),
        Self::Block(Block::Plain(Kind::Square)),
        Self::Block(Block::Plain(Kind::Cross)),
        Self::Block(Block::Wildcard),
        Self::Tile(Tile::Wall),
        Self::Tile(Tile::Pipe),
        Self::EMPTY,
    ];

    /// How a screen writes it.
    pub fn letter(self) -> char {
        match self {
            Self::Block(Block::Plain(kind)) => kind.letter(),
            Self::Block(Block::Wildcard) => '*',
            Self::Tile(Tile::Wall) => 'w',
            Self::Tile(Tile::Pipe) => 'p',
            Self::Tile(Tile::Empty) => '.',
        }
    }

    /// What `letter` stands for, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|content| content.letter().eq_ignore_ascii_case(&letter))
    }

    /// The block, if it is one.
    pub fn block(self) -> Option<Block> {
        if let Self::Block(block) = self { Some(block) } else { None }
    }

    /// The tile, which is empty behind a block.
    pub fn tile(self) -> Tile {
        if let Self::Tile(tile) = self { tile } else { Tile::Empty }
    }
}

/// All that a player sees left of the ladder: the walls, the pipes and the pile. A place is given by its
/// distance `x` from the left wall, and the step that it is level with.
///
/// Blocks may float, as they do while a screen is being copied. [`Screen::board`] refuses that.
///
/// ```
/// use flipull_engine::Screen;
///
/// let screen: Screen = "wwww www ww w . . . . #O #OX TOOX..p #TOX".parse()?;
/// assert_eq!(screen.playfield().ladder().to_string(), "r1 X r3 r4 r5 r6 c1 c1 c2 c3 c4 c5");
/// assert_eq!(screen.board()?.blocks(), 13);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen([[Content; Playfield::WIDTH]; Step::COUNT]);

impl Screen {
    /// `board` in `playfield`. A block hides any tile in its cell.
    pub fn new(playfield: &Playfield, board: Board) -> Self {
        let mut screen = Self([[Content::EMPTY; Playfield::WIDTH]; Step::COUNT]);
        for (x, step) in Self::places() {
            let block = Self::cell(x, step).and_then(|cell| board.block(cell));
            screen.0[step.index()][x] =
                block.map_or(Content::Tile(playfield.tiles(step)[x]), Content::Block);
        }
        screen
    }

    /// Every place, in the order of reading.
    pub fn places() -> impl Iterator<Item = (usize, Step)> {
        Step::all().rev().flat_map(|step| (0..Playfield::WIDTH).map(move |x| (x, step)))
    }

    /// The cell of the board at a place, if a block can stand there.
    pub fn cell(x: usize, step: Step) -> Option<Cell> {
        Some(Cell { column: Column::all().nth(x)?, row: Row::new(step.get()).ok()? })
    }

    /// The places level with `step`, from the left wall.
    pub fn row(&self, step: Step) -> &[Content; Playfield::WIDTH] {
        &self.0[step.index()]
    }

    /// Puts `content` at a place, and tells whether it can stand there.
    #[must_use]
    pub fn put(&mut self, x: usize, step: Step, content: Content) -> bool {
        let fits = match content {
            Content::Block(_) => Self::cell(x, step).is_some(),
            Content::Tile(_) => x < Playfield::WIDTH,
        };
        if fits {
            self.0[step.index()][x] = content;
        }
        fits
    }

    /// Its walls and pipes.
    pub fn playfield(&self) -> Playfield {
        Playfield::new(self.0.map(|row| row.map(Content::tile)))
    }

    /// Its pile.
    ///
    /// # Errors
    /// If a block floats.
    pub fn board(&self) -> Result<Board, InvalidBoard> {
        Board::from_blocks(|cell| self.0[cell.row.index()][cell.column.index()].block())
    }
}

/// On one line, with a word for each row from the top. Empty places at the end of a row are left out.
impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |row: &[Content; Playfield::WIDTH]| {
            let last = row.iter().rposition(|&content| content != Content::EMPTY).unwrap_or(0);
            row[..=last].iter().map(|content| content.letter()).collect::<String>()
        };
        f.write_str(&Vec::from_iter(self.0.iter().rev().map(word)).join(" "))
    }
}
