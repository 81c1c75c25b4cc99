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
        let (mut lines, width) =
            (tiles::lines(&self.scene).into_iter(), tiles::line_width(&self.scene));
        let mut notes = [&self.heading].into_iter().chain(&self.notes).map(Line::plain);
        std::iter::from_fn(move || match (lines.next(), notes.next()) {
            (None, None) => None,
            (line, note) => Some(line.unwrap_or_default().beside(width, note.unwrap_or_default())),
        })
    }
}
