//! Where the tiles of a playfield stand in its picture.
//!
//! A screen has little room, so the rows over the pile are lower than a tile, and columns in which
//! nothing happens are left out.

use flipull_engine::{Lane, Playfield, Puzzle, Step};
use games_view::flipull::{Drawing, Point};
use maud::{Markup, html};

/// In the units of the picture, as are the shapes of `index.html`.
pub(super) const TILE: usize = 10;
const SKY_ROW: usize = 8;
pub(super) const WALL: usize = 2;
const FLOOR: usize = 5;

/// The columns of the held block and of the ladder, beyond those of the playfield.
pub(super) const HAND: usize = Playfield::WIDTH;
pub(super) const LADDER: usize = HAND + 1;

pub(super) struct Grid {
    /// Those that are drawn, from the wall.
    columns: Vec<usize>,
    /// How many columns and rows may hold blocks.
    pile: (usize, usize),
}

impl Grid {
    /// Every column of the playfield, and no ladder.
    pub(super) fn whole(pile: (usize, usize)) -> Self {
        Self { columns: (0..Playfield::WIDTH).collect(), pile }
    }

    pub(super) fn of(puzzle: &Puzzle, drawing: &Drawing) -> Self {
        let (width, height) = puzzle.start().board().extent();
        let width = puzzle.ladder().open_steps().fold(width, |width, (_, lane)| match lane {
            Lane::Column(column) => width.max(column.index() + 1),
            _ => width,
        });
        let ends_wall =
            |wall: &&Point| !drawing.walls.contains(&Point { x: wall.x + 1, y: wall.y });
        let obstacles = drawing.walls.iter().filter(ends_wall).chain(&drawing.pipes);
        let is_drawn = |&x: &usize| {
            x < width || x + 1 >= HAND || obstacles.clone().any(|obstacle| obstacle.x == x)
        };
        Self { columns: (0..=LADDER).filter(is_drawn).collect(), pile: (width, height) }
    }

    pub(super) fn has(&self, point: Point) -> bool {
        self.columns.contains(&point.x)
    }

    pub(super) fn left(&self, x: usize) -> usize {
        WALL + TILE * self.columns.iter().filter(|&&drawn| drawn < x).count()
    }

    pub(super) fn width(&self) -> usize {
        self.left(usize::MAX)
    }

    pub(super) fn row_height(&self, y: usize) -> usize {
        if y < self.pile.1 { TILE } else { SKY_ROW }
    }

    pub(super) fn top(&self, y: usize) -> usize {
        (y + 1..Step::COUNT).map(|above| self.row_height(above)).sum()
    }

    pub(super) fn floor(&self) -> usize {
        self.top(0) + self.row_height(0)
    }

    pub(super) fn middle(&self, Point { x, y }: Point) -> (usize, usize) {
        (self.left(x) + TILE / 2, self.top(y) + self.row_height(y) / 2)
    }

    /// The transform that puts a shape at `point`. One that `stretches` keeps its width in a low row.
    pub(super) fn transform(&self, Point { x, y }: Point, stretches: bool) -> String {
        let (left, top) = (self.left(x), self.top(y));
        match (self.row_height(y), stretches) {
            (TILE, _) => format!("matrix(1,0,0,1,{left},{top})"),
            (low, true) => format!("matrix(1,0,0,.{low},{left},{top})"),
            (low, false) => format!("matrix(.{low},0,0,.{low},{},{top})", left + (TILE - low) / 2),
        }
    }

    pub(super) fn shape(&self, name: &str, point: Point) -> Markup {
        let transform = self.transform(point, matches!(name, "wall" | "pipe"));
        html! { use href={ "#" (name) } transform=(transform) {} }
    }

    /// The picture: the sky, the wall, the floor with the columns' numbers, and `content`. It is
    /// `margin` wider than its columns.
    pub(super) fn picture(&self, margin: usize, label: &str, content: Markup) -> Markup {
        let (width, floor) = (self.width() + margin, self.floor());
        html! {
            svg viewBox={ "0 0 " (width) " " (floor + FLOOR) } role="group" aria-label=(label) {
                rect.sky width=(width) height=(floor) {}
                path.brick d={ "M0 0h" (WALL) "V" (floor) "H" (width) "v" (FLOOR) "H0z" } {}
                @for x in 0..self.pile.0 {
                    text.column x=(self.left(x) + TILE / 2) y=(floor + FLOOR - 1) aria-hidden="true" { (x + 1) }
                }
                (content)
            }
        }
    }
}
