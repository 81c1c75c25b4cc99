//! One captioned scene of a story.

use super::scene::Scene;
use super::tiles;
use crate::Line;

#[derive(Clone, Debug)]
pub(super) struct Panel {
    pub(super) scene: Scene,
    pub(super) heading: String,
    pub(super) notes: Vec<String>,
}

impl Panel {
    /// The scene, with its heading and notes beside it.
    pub(super) fn text(&self) -> impl Iterator<Item = Line> {
        let mut notes = [&self.heading].into_iter().chain(&self.notes).map(Line::plain);
        let beside =
            move |line: Line| line.beside(tiles::LINE_WIDTH, notes.next().unwrap_or_default());
        tiles::lines(&self.scene).into_iter().map(beside)
    }
}
