//! A board as the editor holds it. Its blocks may still float.

use flipull_engine::{
    Board, Cell, Content, InvalidBoard, Ladder, Playfield, Puzzle, Screen, Step, Tile,
};
use flipull_search::Objective;
use games_view::flipull::{Point, playfield};

use super::terms::Terms;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sketch {
    pub(super) screen: Screen,
    /// Those of a contest case, which may follow from no walls and pipes. The screen then has none.
    pub(super) lanes: Option<Ladder>,
    pub(super) terms: Terms,
}

/// No block, under the usual ceiling.
impl Default for Sketch {
    fn default() -> Self {
        Self::of(&Puzzle::screen(Board::default(), Playfield::usual()), Objective::Fires)
    }
}

impl Sketch {
    pub(super) fn of(puzzle: &Puzzle, objective: Objective) -> Self {
        let playfield = puzzle.playfield().copied();
        Self {
            screen: Screen::new(&playfield.unwrap_or_default(), puzzle.start().board()),
            lanes: playfield.is_none().then(|| puzzle.ladder()),
            terms: Terms::of(puzzle, objective),
        }
    }

    pub(super) fn puzzle(&self) -> Result<Puzzle, InvalidBoard> {
        Ok(self.puzzle_of(self.screen.board()?))
    }

    fn puzzle_of(&self, board: Board) -> Puzzle {
        let puzzle = match self.lanes {
            Some(lanes) => Puzzle::bare(board).with_ladder(lanes),
            None => Puzzle::screen(board, self.screen.playfield()),
        };
        self.terms.apply(&puzzle).with_name("Your board")
    }

    /// The walls and pipes to draw. For a contest case, they are those that the answer draws.
    pub(super) fn drawn_tiles(&self) -> Playfield {
        playfield(&self.puzzle_of(self.screen.board().unwrap_or_default()))
    }

    /// A new board of typed rows, which keeps only the hand and the target. Rows with no `playfield` stand in
    /// the one that is drawn. The error is a cell of `board` where that has a wall or a pipe.
    pub(super) fn pasted(&self, board: Board, playfield: Option<Playfield>) -> Result<Self, Cell> {
        let playfield = playfield.unwrap_or_else(|| self.drawn_tiles());
        let mut tiles =
            Screen::places().filter(|&(x, step)| playfield.tiles(step)[x] != Tile::Empty);
        let taken = tiles.find_map(|(x, step)| {
            Screen::cell(x, step).filter(|&cell| board.block(cell).is_some())
        });
        if let Some(cell) = taken {
            return Err(cell);
        }
        let Terms { hand, target, .. } = self.terms;
        let terms = Terms { hand, target, ..Self::default().terms };
        Ok(Self { screen: Screen::new(&playfield, board), lanes: None, terms })
    }

    /// Puts `content` at a place. The error says why it cannot stand there.
    pub(super) fn put(
        &mut self,
        x: usize,
        step: Step,
        content: Content,
    ) -> Result<(), &'static str> {
        if self.lanes.is_some() && content.tile() != Tile::Empty {
            return Err("A contest case keeps its lanes. Only a new board takes walls and pipes.");
        }
        let fits = self.screen.put(x, step, content);
        fits.then_some(()).ok_or("Blocks stand only in the 6 by 6 at the bottom left.")
    }

    /// A warning, if a lane goes through a wall, and that wall's place.
    pub(super) fn crossed_wall(&self) -> Option<(String, Point)> {
        let playfield = self.screen.playfield();
        Step::all().find_map(|step| {
            let (column, level) = playfield.crossed_wall(step)?;
            let warning = format!("The block from step {step} is taken to fall through the wall in column {column}, row {level}.");
            Some((warning, Point { x: column.index(), y: level.index() }))
        })
    }
}
