//! A scene in characters, for the replay and the game. It reads as well without its colours.

use flipull_engine::{Block, Hand, Step};

use super::scene::{Fate, Point, Scene, Thing, WIDTH};
use crate::{Ink, Line};

/// The columns that a line takes, with a margin after it.
pub(super) const LINE_WIDTH: usize = 3 * WIDTH + 13;

/// What the marks in the text of a scene mean.
pub const LEGEND: &str = "← ↓ path   [O] removed   (O) swapped with the hand   ░ wall   ║ pipe";

/// A line for each step from the top, and one for the floor.
pub(super) fn lines(scene: &Scene) -> Vec<Line> {
    let mut floor = Line::default();
    floor.push(format!("└{}┘", "─".repeat(3 * WIDTH + 3)), Ink::Faint);
    Step::all().rev().map(|step| line(scene, step)).chain([floor]).collect()
}

fn line(scene: &Scene, step: Step) -> Line {
    let is_player = scene.player == Some(step);
    let mut line = Line::default();
    line.push("│", Ink::Faint);
    for x in 0..WIDTH {
        let (text, ink) = tile(scene, Point { x, y: step.index() });
        line.push(text, ink);
    }
    match scene.hand {
        _ if !is_player => line.push("   ", Ink::Plain),
        Hand::Block(kind) => line.push(format!("<{kind} "), Ink::Block(kind)),
        Hand::Magic => line.push("<M ", Ink::Magic),
    }
    line.push("╡", Ink::Faint);
    let label = format!("{step:>2} {}", scene.ladder.lane(step));
    line.push(label, if is_player { Ink::Plain } else { Ink::Faint });
    line
}

fn tile(scene: &Scene, point: Point) -> (String, Ink) {
    let place = scene.route.iter().position(|&passed| passed == point);
    match (scene.thing(point), place) {
        (Thing::Block(block, Fate::Stays), _) => (format!(" {block} "), ink(block)),
        (Thing::Block(block, Fate::Removed), _) => (format!("[{block}]"), ink(block)),
        (Thing::Block(block, Fate::Swapped), _) => (format!("({block})"), ink(block)),
        (_, Some(place)) => {
            let goes_left = scene.route.get(place + 1).is_some_and(|next| next.y == point.y);
            (if goes_left { " ← " } else { " ↓ " }.into(), Ink::Path)
        }
        (Thing::Wall, None) => ("░░░".into(), Ink::Faint),
        (Thing::Pipe, None) => (" ║ ".into(), Ink::Faint),
        (Thing::Nothing, None) => ("   ".into(), Ink::Plain),
    }
}

fn ink(block: Block) -> Ink {
    if let Block::Plain(kind) = block { Ink::Block(kind) } else { Ink::Wildcard }
}
