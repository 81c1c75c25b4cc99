//! A screen of the real game, as a player has copied it.

use std::fmt::{self, Write};
use std::str::FromStr;

use flipull_engine::{Block, Board, Cell, InvalidBoard, Kind, Playfield, Puzzle, Row, Step, Tile};
use games_view::flipull::Point;

use super::terms::Terms;
use super::words;

/// What stands at one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Block(Block),
    Tile(Tile),
}

impl Content {
    pub(super) const EMPTY: Self = Self::Tile(Tile::Empty);

    /// Each with the key that puts it, which is also how a link writes it.
    pub(super) const ALL: [(Self, char); 8] = [
        (Self::Block(Block::Plain(Kind::Triangle)), 't'),
        (Self::Block(Block::Plain(Kind::Circle)), 'o'),
        (Self::Block(Block::Plain(Kind::Square)), '#'),
        (Self::Block(Block::Plain(Kind::Cross)), 'x'),
        (Self::Block(Block::Wildcard), '*'),
        (Self::Tile(Tile::Wall), 'w'),
        (Self::Tile(Tile::Pipe), 'p'),
        (Self::EMPTY, '.'),
    ];

    pub(super) fn of_key(key: char) -> Option<Self> {
        Self::ALL.into_iter().find_map(|(content, its_key)| (its_key == key).then_some(content))
    }

    pub(super) fn shape(self) -> &'static str {
        match self {
            Self::Block(block) => words::shape(block),
            Self::Tile(Tile::Wall) => "wall",
            Self::Tile(Tile::Pipe) => "pipe",
            Self::Tile(_) => "eraser",
        }
    }
}

/// The contents of a playfield, in rows from the floor. Its text has a word for each row from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Places([[Content; Playfield::WIDTH]; Step::COUNT]);

impl Places {
    fn from_fn(content: impl Fn(Point) -> Content) -> Self {
        Self(std::array::from_fn(|y| std::array::from_fn(|x| content(Point { x, y }))))
    }

    pub(super) fn get(&self, Point { x, y }: Point) -> Content {
        self.0[y][x]
    }

    /// Tells whether `content` can stand there.
    pub(super) fn put(&mut self, point: Point, content: Content) -> bool {
        let fits = matches!(content, Content::Tile(_)) || cell_at(point).is_some();
        if fits {
            self.0[point.y][point.x] = content;
        }
        fits
    }
}

/// No block, and a wall that slopes as in most stages.
impl Default for Places {
    fn default() -> Self {
        Self::from_fn(
            |Point { x, y }| {
                if x + Row::COUNT < y { Content::Tile(Tile::Wall) } else { Content::EMPTY }
            },
        )
    }
}

impl fmt::Display for Places {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (y, row) in self.0.iter().enumerate().rev() {
            let keys = row
                .iter()
                .flat_map(|content| Content::ALL.iter().find(|(listed, _)| listed == content));
            keys.map(|&(_, key)| key)
                .chain((y > 0).then_some(' '))
                .try_for_each(|key| f.write_char(key))?;
        }
        Ok(())
    }
}

impl FromStr for Places {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (mut places, mut keys) = (Self::default(), text.chars().filter(|&key| key != ' '));
        let is_whole = points().all(|point| {
            keys.next().and_then(Content::of_key).is_some_and(|content| places.put(point, content))
        });
        (is_whole && keys.next().is_none()).then_some(places).ok_or("the playfield is not whole")
    }
}

/// Every place, in the order of reading.
pub(super) fn points() -> impl Iterator<Item = Point> {
    (0..Step::COUNT).rev().flat_map(|y| (0..Playfield::WIDTH).map(move |x| Point { x, y }))
}

pub(super) fn cell_at(point: Point) -> Option<Cell> {
    Cell::all().find(|&cell| Point::from(cell) == point)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sketch {
    pub(super) places: Places,
    pub(super) terms: Terms,
}

impl Sketch {
    /// That of `puzzle`. A contest case has no playfield, so it gives only its terms.
    pub(super) fn copying(self, puzzle: &Puzzle) -> Self {
        let places = puzzle.playfield().map_or(self.places, |playfield| {
            let tiles = Vec::from_iter(Step::all().map(|step| playfield.tiles(step)));
            Places::from_fn(|point| {
                let block = cell_at(point).and_then(|cell| puzzle.start().board().block(cell));
                block.map_or(Content::Tile(tiles[point.y][point.x]), Content::Block)
            })
        });
        Self { places, terms: Terms::of(puzzle) }
    }

    fn playfield(&self) -> Playfield {
        let tile = |content| if let Content::Tile(tile) = content { tile } else { Tile::Empty };
        Playfield::new(self.places.0.map(|row| row.map(tile)))
    }

    /// A warning, if a lane goes through a wall, and that wall's place.
    pub(super) fn crossed_wall(&self) -> Option<(String, Point)> {
        let playfield = self.playfield();
        Step::all().find_map(|step| {
            let (column, level) = playfield.crossed_wall(step)?;
            let warning = format!("The block from step {step} is taken to fall through the wall in column {column}, row {level}.");
            Some((warning, Point { x: column.index(), y: level.index() }))
        })
    }

    pub(super) fn puzzle(&self) -> Result<Puzzle, InvalidBoard> {
        let block = |cell: Cell| {
            if let Content::Block(block) = self.places.get(cell.into()) {
                Some(block)
            } else {
                None
            }
        };
        let stage = Puzzle::normal_stage(Board::from_blocks(block)?, self.playfield(), 0);
        Ok(self.terms.apply(&stage).with_name("Your board"))
    }
}
