//! The screen where a board is copied from the real game, or opened from a file.

use flipull_engine::{Column, InvalidBoard, Playfield, Puzzle, Row, Step};
use games_view::flipull::Point;
use maud::{Markup, html};

use super::event::{Event, Key};
use super::grid::{Grid, TILE};
use super::sketch::{self, Content, Places, Sketch};
use super::widgets::{self, button, control};

#[derive(Debug)]
pub(super) struct Editor {
    pub(super) sketch: Sketch,
    /// What was cleared, until the next change.
    cleared: Option<Places>,
    /// An index of [`Content::ALL`].
    brush: usize,
    cursor: Point,
    /// Why the last action was refused, and where.
    fault: Option<(String, Option<Point>)>,
}

impl Editor {
    pub(super) fn new(sketch: Sketch) -> Self {
        Self { sketch, cleared: None, brush: 0, cursor: Point { x: 0, y: 0 }, fault: None }
    }

    pub(super) fn handle(&mut self, event: Event) {
        match event {
            Event::PickBrush(brush) => self.brush = brush % Content::ALL.len(),
            Event::Paint(x, y) => {
                self.move_to(x, y);
                self.paint();
            }
            Event::Clear => {
                let restored = self.cleared.take();
                let cleared =
                    std::mem::replace(&mut self.sketch.places, restored.unwrap_or_default());
                (self.cleared, self.fault) =
                    ((cleared != Places::default()).then_some(cleared), None);
            }
            _ => {}
        }
    }

    /// Tells whether `key` has a meaning here.
    pub(super) fn press(&mut self, key: Key) -> bool {
        let Point { x, y } = self.cursor;
        match key {
            Key::Arrow(right, up) => {
                self.move_to(x.saturating_add_signed(right), y.saturating_add_signed(up));
            }
            Key::Backspace => self.put(Content::EMPTY),
            Key::Character(' ') => self.paint(),
            Key::Character(key) => {
                let Some(content) = Content::of_key(key) else { return false };
                self.put(content);
                self.move_to(x + 1, y);
            }
            _ => return false,
        }
        true
    }

    /// The sketch as a puzzle. If it is none, the screen says why.
    pub(super) fn puzzle(&mut self) -> Option<Puzzle> {
        self.fault = Some(match self.sketch.puzzle() {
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
        self.cursor = Point { x: x.min(Playfield::WIDTH - 1), y: y.min(Step::COUNT - 1) };
    }

    /// A second stroke erases.
    fn paint(&mut self) {
        let (brush, _) = Content::ALL[self.brush];
        self.put(if self.sketch.places.get(self.cursor) == brush { Content::EMPTY } else { brush });
    }

    fn put(&mut self, content: Content) {
        let outside =
            || ("Blocks stand only in the 6 by 6 at the bottom left.".into(), Some(self.cursor));
        self.fault = (!self.sketch.places.put(self.cursor, content)).then(outside);
        self.cleared = None;
    }

    /// `text` is what was pasted.
    pub(super) fn html(&self, top: Markup, text: &str) -> Markup {
        let remark = self
            .fault
            .clone()
            .or(self.sketch.crossed_wall().map(|(warning, wall)| (warning, Some(wall))));
        let (news, marked) =
            remark.unwrap_or(("Pick a piece, and tap where it stands.".into(), None));
        let main = html! {
            h1.unseen { "Copy a board" }
            #brushes.brushes role="group" aria-label="Pieces" {
                @for (index, (content, key)) in Content::ALL.into_iter().enumerate() {
                    button type="button" data-click=(Event::PickBrush(index)) aria-pressed=(index == self.brush)
                        aria-label=(content.shape()) title={ (content.shape()) " (" (key) ")" } {
                        (widgets::icon(content.shape()))
                    }
                }
            }
            #field.field { (self.places(marked)) }
            p.news role="status" { (news) }
            #terms.row { (self.sketch.terms.hand_and_target()) }
            #controls.controls {
                (button(if self.cleared.is_some() { "Undo" } else { "Clear" }, Event::Clear))
                (control("Solve this board", Event::SolveSketch, true, true))
                button type="button" data-choose { "File" }
            }
        };
        let more = html! {
            (self.sketch.terms.limit_and_goal())
            (widgets::opener("Paste or drop a contest file, a stage, or rows alone", "#O\n#OX\nTOOX\n#TOX", text))
        };
        widgets::table("editor", top, main, more)
    }

    fn places(&self, marked: Option<Point>) -> Markup {
        let grid = Grid::whole((Column::COUNT, Row::COUNT));
        let content = html! {
            @for point @ Point { x, y } in sketch::points() {
                @let (content, is_here) = (self.sketch.places.get(point), point == self.cursor);
                @let shape = (content != Content::EMPTY).then(|| content.shape());
                g.place.is-board[sketch::cell_at(point).is_some()] role="button" data-click=(Event::Paint(x, y))
                    tabindex=(if is_here { 0 } else { -1 }) data-cursor[is_here]
                    aria-label={ "Column " (x + 1) ", row " (y + 1) ": " (shape.unwrap_or("empty")) } {
                    rect.band x=(grid.left(x)) y=(grid.top(y)) width=(TILE) height=(grid.row_height(y)) {}
                    @if let Some(shape) = shape { (grid.shape(shape, point)) }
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
