//! The screen where a board is copied from the real game, or changed.

use flipull_engine::{Board, Column, Content, InvalidBoard, Playfield, Puzzle, Row, Screen, Step};
use games_view::flipull::Point;
use maud::{Markup, html};

use super::event::{Event, Key};
use super::grid::{Grid, TILE};
use super::sketch::Sketch;
use super::widgets::{self, button, control};
use super::words::piece;

const EXAMPLE: &str = "wwww www ww w . . . . #O #OX TOOX #TOX";

#[derive(Debug)]
pub(super) struct Editor {
    pub(super) sketch: Sketch,
    /// What a new board took the place of. It can be brought back while that is untouched.
    replaced: Option<Sketch>,
    /// An index of [`Content::ALL`].
    brush: usize,
    cursor: (usize, Step),
    /// What there is to say about the last action, and where.
    pub(super) remark: Option<(String, Option<Point>)>,
}

impl Editor {
    pub(super) fn new(sketch: Sketch) -> Self {
        Self { sketch, replaced: None, brush: 0, cursor: (0, Step::FIRST), remark: None }
    }

    pub(super) fn handle(&mut self, event: Event) {
        match event {
            Event::PickBrush(brush) => self.brush = brush % Content::ALL.len(),
            Event::Paint(x, y) => {
                self.move_to(x, y);
                self.paint();
            }
            Event::NewBoard => {
                let replaced = Some(self.sketch).filter(|&sketch| sketch != Sketch::default());
                *self = Self { replaced, ..Self::new(Sketch::default()) };
            }
            Event::UndoNewBoard => *self = Self::new(self.replaced.unwrap_or(self.sketch)),
            _ => {}
        }
    }

    /// Tells whether `key` has a meaning here.
    pub(super) fn press(&mut self, key: Key) -> bool {
        let (x, y) = (self.cursor.0, self.cursor.1.index());
        match key {
            Key::Arrow(right, up) => {
                self.move_to(x.saturating_add_signed(right), y.saturating_add_signed(up));
            }
            Key::Backspace => self.put(Content::EMPTY),
            Key::Character(' ') => self.paint(),
            Key::Character(key) => {
                let Some(content) = Content::from_letter(key) else { return false };
                self.put(content);
                self.move_to(x + 1, y);
            }
            _ => return false,
        }
        true
    }

    /// Makes a new board of typed rows.
    pub(super) fn paste(&mut self, board: Board, playfield: Option<Playfield>) {
        let pasted = self.sketch.pasted(board, playfield);
        let unknown = if playfield.is_some() { "hand" } else { "ceiling, the hand" };
        self.sketch = pasted.unwrap_or(self.sketch);
        self.remark = Some(match pasted {
            Ok(_) => (
                format!("The rows are in. Check the {unknown} and the target, and then solve."),
                None,
            ),
            Err(cell) => (
                "The rows were not taken: one has a block where this stands.".into(),
                Some(cell.into()),
            ),
        });
    }

    /// The sketch as a puzzle. If it is none, the screen says why.
    pub(super) fn puzzle(&mut self) -> Option<Puzzle> {
        self.remark = Some(match self.sketch.puzzle() {
            Ok(puzzle) if puzzle.start().board().blocks() > 0 => return Some(puzzle),
            Ok(_) => ("The board has no block yet.".into(), None),
            Err(InvalidBoard::Floating(cell)) => (
                "The marked block floats. Each rests on the floor or on another block.".into(),
                Some(cell.into()),
            ),
        });
        None
    }

    fn move_to(&mut self, x: usize, y: usize) {
        self.cursor = (x.min(Playfield::WIDTH - 1), Step::all().nth(y).unwrap_or(self.cursor.1));
    }

    /// A second stroke erases.
    fn paint(&mut self) {
        let (brush, (x, step)) = (Content::ALL[self.brush], self.cursor);
        self.put(if self.sketch.screen.row(step)[x] == brush { Content::EMPTY } else { brush });
    }

    fn put(&mut self, content: Content) {
        let (x, step) = self.cursor;
        let refusal = self.sketch.put(x, step, content).err();
        self.remark = refusal.map(|why| (why.into(), Some(Point { x, y: step.index() })));
    }

    /// `picker` lists the cases of the last file, and `text` is what was pasted.
    pub(super) fn html(&self, top: Markup, picker: Option<Markup>, text: &str) -> Markup {
        let Sketch { lanes, terms, .. } = self.sketch;
        let warning = self.sketch.crossed_wall().map(|(warning, wall)| (warning, Some(wall)));
        let remark = self.remark.clone().or(warning);
        let (news, marked) =
            remark.unwrap_or(("Pick a piece, and tap where it stands.".into(), None));
        let main = html! {
            h1.unseen { "Copy a board" }
            #brushes.brushes role="group" aria-label="Pieces" {
                @for (index, content) in Content::ALL.into_iter().enumerate() {
                    button type="button" data-click=(Event::PickBrush(index)) aria-pressed=(index == self.brush)
                        aria-label=(piece(content)) title={ (piece(content)) " (" (content.letter().to_ascii_lowercase()) ")" } {
                        (widgets::icon(piece(content)))
                    }
                }
            }
            #field.field { (self.places(marked)) }
            p.news role="status" { (news) }
            (terms.hand_and_target())
            #controls.controls {
                @if self.replaced.is_some() && self.sketch == Sketch::default() {
                    (button("Undo", Event::UndoNewBoard))
                } @else {
                    (button("New board", Event::NewBoard))
                }
                (control("Solve this board", Event::SolveSketch, true, true))
                button type="button" data-choose { "File" }
            }
        };
        let more = html! {
            @if let Some(picker) = picker { .heading { (picker) } }
            (terms.others(lanes.is_none()))
            @if let Some(lanes) = lanes { p.faint { "The lanes of steps 1 to 12 are those of the contest case: " (lanes) } }
            (widgets::opener("Paste or drop a contest file, a stage, a screen, or the rows of a pile", EXAMPLE, text))
        };
        widgets::table("editor", false, top, main, more)
    }

    fn places(&self, marked: Option<Point>) -> Markup {
        let (grid, tiles) = (Grid::whole((Column::COUNT, Row::COUNT)), self.sketch.drawn_tiles());
        let content = html! {
            @for (x, step) in Screen::places() {
                @let (y, is_here) = (step.index(), (x, step) == self.cursor);
                @let content = self.sketch.screen.row(step)[x].block().map_or(Content::Tile(tiles.tiles(step)[x]), Content::Block);
                @let shape = (content != Content::EMPTY).then(|| piece(content));
                g.place.is-board[Screen::cell(x, step).is_some()] role="button" data-click=(Event::Paint(x, y))
                    tabindex=(if is_here { 0 } else { -1 }) data-cursor[is_here]
                    aria-label={ "Column " (x + 1) ", row " (step) ": " (shape.unwrap_or("empty")) } {
                    rect.band x=(grid.left(x)) y=(grid.top(y)) width=(TILE) height=(grid.row_height(y)) {}
                    @if let Some(shape) = shape { (grid.shape(shape, Point { x, y })) }
                }
            }
            @if let Some(point) = marked { g.pieces { (grid.shape("refusal", point)) } }
        };
        grid.picture(
            0,
            "The playfield. Use the arrow keys, and space or a piece's letter.",
            content,
        )
    }
}
