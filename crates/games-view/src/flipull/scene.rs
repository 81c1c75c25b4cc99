//! What one moment of play looks like. The text, the picture and the game all draw from it.

use std::fmt;

use flipull_engine::bits::Path;
use flipull_engine::{
    Block, Cell, Column, Hand, Kind, Lane, Playfield, Position, Puzzle, Row, Shot, Step, Tile,
};

const WIDTH: usize = Playfield::WIDTH;
const HEIGHT: usize = Step::COUNT;

/// Tiles from the wall and from the floor. The ladder is at the scene's width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    /// From the wall.
    pub x: usize,
    /// From the floor.
    pub y: usize,
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self { x: cell.column.index(), y: cell.row.index() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Thing {
    Nothing,
    Wall,
    Pipe,
    Block(Face, Fate),
}

/// What a block looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// A block of this kind.
    Kind(Kind),
    /// A wildcard.
    Wildcard,
    /// The magic block.
    Magic,
    /// A colour of Plotting: which of its grid's it is, from 0, and its letter.
    Color(u8, char),
}

impl From<Block> for Face {
    fn from(block: Block) -> Self {
        if let Block::Plain(kind) = block { Self::Kind(kind) } else { Self::Wildcard }
    }
}

impl From<Hand> for Face {
    fn from(hand: Hand) -> Self {
        if let Hand::Block(kind) = hand { Self::Kind(kind) } else { Self::Magic }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Kind(kind) => kind.fmt(f),
            Self::Wildcard => Block::Wildcard.fmt(f),
            Self::Magic => Hand::Magic.fmt(f),
            Self::Color(_, letter) => letter.fmt(f),
        }
    }
}

/// What the fire in the scene does to a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Nothing, though it may fall.
    Stays,
    /// It is removed.
    Removed,
    /// It becomes the hand, and the fired block takes its place.
    Swapped,
}

/// One moment of play.
#[derive(Clone, Debug)]
pub struct Scene {
    /// In rows, from the floor.
    pub(crate) things: Vec<Vec<Thing>>,
    /// The label of each row, at the ladder.
    pub(crate) rungs: Vec<String>,
    /// The label of each column, under the floor, if they have any.
    pub(crate) columns: Vec<String>,
    /// Whether the wall is on the right, as in Plotting.
    pub(crate) is_mirrored: bool,
    pub(crate) hand: Face,
    /// The row that the player stands in, if that matters.
    pub(crate) player: Option<usize>,
    /// The points that the fired block goes through, in order, with that of the swap.
    pub(crate) route: Vec<Point>,
}

impl Scene {
    /// `position`, with no fire.
    pub(crate) fn still(puzzle: &Puzzle, position: Position, player: Option<Step>) -> Self {
        let playfield = playfield(puzzle);
        let row = |step| {
            Vec::from(playfield.tiles(step).map(|tile| match tile {
                Tile::Empty => Thing::Nothing,
                Tile::Pipe => Thing::Pipe,
                Tile::Wall => Thing::Wall,
            }))
        };
        let mut scene = Self {
            things: Step::all().map(row).collect(),
            rungs: Step::all()
                .map(|step| format!("{step:>2} {}", puzzle.ladder().lane(step)))
                .collect(),
            columns: Vec::new(),
            is_mirrored: false,
            hand: position.hand().into(),
            player: player.map(Step::index),
            route: Vec::new(),
        };
        for cell in Cell::all() {
            if let Some(block) = position.board().block(cell) {
                scene.put(cell.into(), Thing::Block(block.into(), Fate::Stays));
            }
        }
        scene
    }

    /// The position before `shot`, with all that it is about to do.
    pub fn firing(puzzle: &Puzzle, step: Step, shot: &Shot) -> Self {
        let mut scene = Self::still(puzzle, shot.before(), Some(step));
        let on_board = shot.path().chain(shot.swap().map(|swap| swap.cell)).map(Point::from);
        scene.fly(route(puzzle, step, on_board), shot.swap().is_some());
        scene
    }

    /// `position`, with the way of a refused fire from `step`, up to the first thing that it meets.
    pub fn refused(puzzle: &Puzzle, position: Position, step: Step) -> Self {
        let mut scene = Self::still(puzzle, position, Some(step));
        let lane = puzzle.ladder().lane(step);
        let cells = Cell::all().rev().filter(|cell| Path::new(lane).cells & cell.bit() != 0);
        let mut route = match lane {
            Lane::Blocked => (0..WIDTH).rev().map(|x| Point { x, y: step.index() }).collect(),
            _ => route(puzzle, step, cells.map(Point::from)),
        };
        let stops = |point: &Point| match scene.thing(*point) {
            Thing::Nothing => false,
            Thing::Block(..) => true,
            Thing::Wall | Thing::Pipe => lane == Lane::Blocked,
        };
        route.truncate(route.iter().position(stops).map_or(route.len(), |last| last + 1));
        scene.route = route;
        scene
    }

    /// Sends the hand along `route`. It removes the blocks on it, but for a last that it `swaps` with.
    pub(crate) fn fly(&mut self, route: Vec<Point>, swaps: bool) {
        for (nth, &point) in (1..).zip(&route) {
            if let Thing::Block(_, fate) = &mut self.things[point.y][point.x] {
                *fate = if swaps && nth == route.len() { Fate::Swapped } else { Fate::Removed };
            }
        }
        self.route = route;
    }

    pub(crate) fn width(&self) -> usize {
        self.things[0].len()
    }

    pub(crate) fn height(&self) -> usize {
        self.things.len()
    }

    /// Row by row, from the floor.
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        (0..self.height()).flat_map(|y| (0..self.width()).map(move |x| Point { x, y }))
    }

    pub(crate) fn thing(&self, point: Point) -> Thing {
        self.things[point.y][point.x]
    }

    pub(crate) fn has_wildcard(&self) -> bool {
        self.points().any(|point| matches!(self.thing(point), Thing::Block(Face::Wildcard, _)))
    }

    pub(crate) fn put(&mut self, point: Point, thing: Thing) {
        self.things[point.y][point.x] = thing;
    }
}

fn is_over_the_pile(puzzle: &Puzzle, step: Step) -> bool {
    step.index() >= puzzle.start().board().extent().1
}

/// The walls and pipes that are drawn for `puzzle`.
pub fn playfield(puzzle: &Puzzle) -> Playfield {
    let implied = || {
        let mut rows = [[Tile::Empty; WIDTH]; HEIGHT];
        Step::all().for_each(|step| rows[step.index()] = implied_tiles(puzzle, step));
        Playfield::new(rows)
    };
    puzzle.playfield().copied().unwrap_or_else(implied)
}

/// A contest case gives only lanes. These are tiles that would make them, where any can.
fn implied_tiles(puzzle: &Puzzle, step: Step) -> [Tile; WIDTH] {
    let mut tiles = [Tile::Empty; WIDTH];
    match puzzle.ladder().lane(step) {
        Lane::Blocked if step.index() == HEIGHT - 1 => tiles[..Column::COUNT].fill(Tile::Wall),
        Lane::Blocked => tiles[Column::COUNT] = Tile::Pipe,
        Lane::Column(column) if is_over_the_pile(puzzle, step) => {
            tiles[..column.index()].fill(Tile::Wall);
        }
        _ => {}
    }
    tiles
}

/// The whole way of a block from `step` that goes through the points `on_board`.
fn route(puzzle: &Puzzle, step: Step, on_board: impl Iterator<Item = Point>) -> Vec<Point> {
    let is_column = matches!(puzzle.ladder().lane(step), Lane::Column(_));
    let approach = approach(puzzle, step);
    // A step level with the top of the board turns the block inside the board's area.
    let ceiling = if is_column && !approach.is_empty() { step.index() } else { HEIGHT };
    approach.into_iter().chain(on_board.filter(|point| point.y < ceiling)).collect()
}

/// The way from the ladder to the board. A contest case may give a step any lane; one that no
/// flight could reach has no approach, and its route starts at the edge of the board.
fn approach(puzzle: &Puzzle, step: Step) -> Vec<Point> {
    let y = step.index();
    let across = |to: usize| (to..WIDTH).rev().map(move |x| Point { x, y });
    match puzzle.ladder().lane(step) {
        Lane::Row(row) if row.index() == y => across(Column::COUNT).collect(),
        Lane::Column(column) if is_over_the_pile(puzzle, step) => {
            let down = (Row::COUNT..y).rev().map(|y| Point { x: column.index(), y });
            across(column.index()).chain(down).collect()
        }
        _ => Vec::new(),
    }
}
