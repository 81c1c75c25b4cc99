//! What one moment of play looks like. The text, the picture and the game all draw from it.

use flipull_engine::{
    Block, Cell, Column, Hand, Ladder, Lane, Playfield, Position, Puzzle, Row, Shot, Step, Tile,
};
use serde::Serialize;

pub(crate) const WIDTH: usize = Playfield::WIDTH;
pub(crate) const HEIGHT: usize = Step::COUNT;

/// Tiles from the left wall and from the floor. The ladder is at `x == WIDTH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Point {
    pub(crate) x: usize,
    pub(crate) y: usize,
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
    Block(Block, Fate),
}

/// What the fire in the scene does to a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Fate {
    Stays,
    Removed,
    Swapped,
}

/// One moment of play. It serialises as lists of shapes, for a view that draws them itself.
#[derive(Clone, Debug)]
pub struct Scene {
    things: [[Thing; WIDTH]; HEIGHT],
    pub(crate) ladder: Ladder,
    pub(crate) hand: Hand,
    /// Where the player stands, if that matters.
    pub(crate) player: Option<Step>,
    /// The points that the fired block goes through, in order, with that of the swap.
    pub(crate) route: Vec<Point>,
}

impl Scene {
    /// `position`, with no fire.
    pub(crate) fn still(puzzle: &Puzzle, position: Position, player: Option<Step>) -> Self {
        let mut things = [[Thing::Nothing; WIDTH]; HEIGHT];
        for step in Step::all() {
            let tiles = puzzle
                .playfield()
                .map_or_else(|| implied_tiles(puzzle, step), |field| *field.tiles(step));
            things[step.index()] = tiles.map(|tile| match tile {
                Tile::Empty => Thing::Nothing,
                Tile::Pipe => Thing::Pipe,
                _ => Thing::Wall,
            });
        }
        let mut scene = Self {
            things,
            ladder: puzzle.ladder(),
            hand: position.hand(),
            player,
            route: Vec::new(),
        };
        for cell in Cell::all() {
            if let Some(block) = position.board().block(cell) {
                scene.put(cell.into(), Thing::Block(block, Fate::Stays));
            }
        }
        scene
    }

    /// The position before `shot`, with all that it is about to do.
    pub fn firing(puzzle: &Puzzle, step: Step, shot: &Shot) -> Self {
        let mut scene = Self::still(puzzle, shot.before(), Some(step));
        let removed = shot.removed_cells().map(|cell| (cell, Fate::Removed));
        for (cell, fate) in removed.chain(shot.swap().map(|swap| (swap.cell, Fate::Swapped))) {
            if let Thing::Block(block, _) = scene.thing(cell.into()) {
                scene.put(cell.into(), Thing::Block(block, fate));
            }
        }
        let on_board = shot.path().chain(shot.swap().map(|swap| swap.cell)).map(Point::from);
        let is_column = matches!(scene.ladder.lane(step), Lane::Column(_));
        let approach = approach(puzzle, step);
        // A step level with the top of the board turns the block inside the board's area.
        let ceiling = if is_column && !approach.is_empty() { step.index() } else { HEIGHT };
        scene.route =
            approach.into_iter().chain(on_board.filter(|point| point.y < ceiling)).collect();
        scene
    }

    pub(crate) fn thing(&self, point: Point) -> Thing {
        self.things[point.y][point.x]
    }

    pub(crate) fn has_wildcard(&self) -> bool {
        self.things
            .as_flattened()
            .iter()
            .any(|thing| matches!(thing, Thing::Block(Block::Wildcard, _)))
    }

    pub(crate) fn put(&mut self, point: Point, thing: Thing) {
        self.things[point.y][point.x] = thing;
    }
}

fn is_over_the_pile(puzzle: &Puzzle, step: Step) -> bool {
    step.index() >= puzzle.start().board().extent().1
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
