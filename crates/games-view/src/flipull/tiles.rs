//! A scene in characters, for the replay and the game. It reads as well without its colours.

use super::scene::{Face, Fate, Point, Scene, Thing};
use crate::{Ink, Line};

/// What the marks in the text of a scene mean.
pub const LEGEND: &str = "← ↓ path   [O] removed   (O) swapped with the hand   ░ wall   ║ pipe";
pub(super) const MIRRORED_LEGEND: &str =
    "→ ↓ path   [1] removed   (1) swapped with the hand   M magic";

/// The columns that a line takes, with a margin after it.
pub(super) fn line_width(scene: &Scene) -> usize {
    3 * scene.width() + 13
}

/// A line for each row from the top, one for the floor, and one for any labels of the columns.
pub(super) fn lines(scene: &Scene) -> Vec<Line> {
    let faint = |text: String| Line(vec![(text, Ink::Faint)]);
    let margin = if scene.is_mirrored { " ".repeat(scene.rungs[0].len()) } else { String::new() };
    let floor = faint(format!("{margin}└{}┘", "─".repeat(3 * scene.width() + 3)));
    let columns: String = scene.columns.iter().rev().map(|label| format!("{label:>3}")).collect();
    let columns = (!columns.is_empty()).then(|| faint(format!("{margin}   {columns}")));
    (0..scene.height()).rev().map(|y| line(scene, y)).chain([floor]).chain(columns).collect()
}

fn line(scene: &Scene, y: usize) -> Line {
    let is_player = scene.player == Some(y);
    let hand = match (is_player, scene.is_mirrored) {
        (false, _) => ("   ".into(), Ink::Plain),
        (true, false) => (format!("<{} ", scene.hand), ink(scene.hand)),
        (true, true) => (format!(" {}>", scene.hand), ink(scene.hand)),
    };
    let mut pieces = vec![("│".into(), Ink::Faint)];
    pieces.extend((0..scene.width()).map(|x| tile(scene, Point { x, y })));
    pieces.extend([
        hand,
        (if scene.is_mirrored { "╞" } else { "╡" }.into(), Ink::Faint),
        (scene.rungs[y].clone(), if is_player { Ink::Plain } else { Ink::Faint }),
    ]);
    if scene.is_mirrored {
        pieces.reverse();
    }
    Line(pieces)
}

fn tile(scene: &Scene, point: Point) -> (String, Ink) {
    let place = scene.route.iter().position(|&passed| passed == point);
    match (scene.thing(point), place) {
        (Thing::Block(face, Fate::Stays), _) => (format!(" {face} "), ink(face)),
        (Thing::Block(face, Fate::Removed), _) => (format!("[{face}]"), ink(face)),
        (Thing::Block(face, Fate::Swapped), _) => (format!("({face})"), ink(face)),
        (Thing::Wall, _) if scene.route.last() == Some(&point) => ("░░░".into(), Ink::Path),
        (Thing::Pipe, _) if scene.route.last() == Some(&point) => (" ║ ".into(), Ink::Path),
        (_, Some(place)) => {
            let goes_across = scene.route.get(place + 1).is_some_and(|next| next.y == point.y);
            let across = if scene.is_mirrored { " → " } else { " ← " };
            (if goes_across { across } else { " ↓ " }.into(), Ink::Path)
        }
        (Thing::Wall, None) => ("░░░".into(), Ink::Faint),
        (Thing::Pipe, None) => (" ║ ".into(), Ink::Faint),
        (Thing::Nothing, None) => ("   ".into(), Ink::Plain),
    }
}

fn ink(face: Face) -> Ink {
    match face {
        Face::Kind(kind) => Ink::Block(kind),
        Face::Wildcard => Ink::Wildcard,
        Face::Magic => Ink::Magic,
        Face::Color(index, _) => Ink::Color(index),
    }
}
