//! The page's words for blocks and refusals. It shows shapes, where the terminal has letters.

use flipull_engine::{Content, Hand, IllegalFire, Kind, Replay, Tile};
use games_view::flipull::Face;

pub(super) const HANDS: [Hand; 5] = {
    let [a, b, c, d] = Kind::ALL;
    [Hand::Block(a), Hand::Block(b), Hand::Block(c), Hand::Block(d), Hand::Magic]
};

/// It is also the shape's `id` in `index.html`.
pub(super) fn shape(face: impl Into<Face>) -> &'static str {
    match face.into() {
        Face::Kind(Kind::Triangle) => "triangle",
        Face::Kind(Kind::Circle) => "circle",
        Face::Kind(Kind::Square) => "square",
        Face::Kind(Kind::Cross) => "cross",
        Face::Magic => "magic",
        _ => "wildcard",
    }
}

/// The name and the shape of a piece in the editor.
pub(super) fn piece(content: Content) -> &'static str {
    match content {
        Content::Block(block) => shape(block),
        Content::Tile(Tile::Wall) => "wall",
        Content::Tile(Tile::Pipe) => "pipe",
        Content::Tile(Tile::Empty) => "eraser",
    }
}

pub(super) fn refusal(why: IllegalFire) -> String {
    match why {
        IllegalFire::Blocked => "a wall or a pipe is in the way".into(),
        IllegalFire::Empty(_) => "no block lies in its path".into(),
        IllegalFire::Mismatch { held, met, .. } => {
            let [held, met] = [held, met].map(|kind| shape(Face::Kind(kind)));
            format!("your {held} would hit a {met} first, and it must hit its own kind first")
        }
        IllegalFire::OnlyWildcards => {
            "you may hit a wildcard only while some step lets you hit your own kind first".into()
        }
        _ => why.to_string(),
    }
}

/// The position, for a screen reader.
pub(super) fn description(replay: &Replay) -> String {
    let (board, hand) = (replay.position().board(), replay.position().hand());
    let (width, height) = board.extent();
    let row = |y| {
        let cells = flipull_engine::Cell::all()
            .filter(|cell| cell.row.index() == y && cell.column.index() < width);
        Vec::from_iter(cells.map(|cell| board.block(cell).map_or("gap", shape))).join(" ")
    };
    let rows = Vec::from_iter((0..height).rev().map(row)).join("; ");
    format!("In hand: {}. The rows from the top, each from the wall: {rows}.", shape(hand))
}
