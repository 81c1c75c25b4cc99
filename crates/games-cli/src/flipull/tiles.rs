//! A scene in characters, for the replay and the game. It reads as well without its colours.

use flipull_engine::{Hand, Kind, Step};

use super::scene::{Fate, Point, Scene, Thing, WIDTH};

/// The columns that a line takes, with a margin after it.
pub const LINE_WIDTH: usize = 3 * WIDTH + 13;

pub const LEGEND: &str = "← ↓ path   [O] removed   (O) swapped with the hand   ░ wall   ║ pipe";

/// What a piece of text shows, for a view to colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Faint,
    Path,
    Block(Kind),
    Magic,
}

impl Ink {
    /// Its colour on a 256-colour terminal, and whether that is the background.
    pub fn color(self) -> Option<(u8, bool)> {
        match self {
            Self::Plain => None,
            Self::Faint => Some((244, false)),
            Self::Path => Some((208, false)),
            Self::Block(Kind::Triangle) => Some((75, true)),
            Self::Block(Kind::Circle) => Some((212, true)),
            Self::Block(Kind::Square) => Some((77, true)),
            Self::Block(Kind::Cross) => Some((179, true)),
            Self::Magic => Some((231, true)),
        }
    }
}

/// The colour of letters on a coloured background.
pub const BLACK: u8 = 16;

pub type Line = Vec<(String, Ink)>;

/// A line for each step from the top, and one for the floor.
pub fn lines(scene: &Scene) -> Vec<Line> {
    let floor = vec![(format!("└{}┘", "─".repeat(3 * WIDTH + 3)), Ink::Faint)];
    Step::all().rev().map(|step| line(scene, step)).chain([floor]).collect()
}

fn line(scene: &Scene, step: Step) -> Line {
    let is_player = scene.player == Some(step);
    let mut line = vec![("│".into(), Ink::Faint)];
    line.extend((0..WIDTH).map(|x| tile(scene, Point { x, y: step.index() })));
    line.push(match scene.hand {
        _ if !is_player => ("   ".into(), Ink::Plain),
        Hand::Block(kind) => (format!("<{kind} "), Ink::Block(kind)),
        Hand::Magic => ("<M ".into(), Ink::Magic),
    });
    line.push(("╡".into(), Ink::Faint));
    let label = format!("{step:>2} {}", scene.ladder.lane(step));
    line.push((label, if is_player { Ink::Plain } else { Ink::Faint }));
    line
}

fn tile(scene: &Scene, point: Point) -> (String, Ink) {
    let place = scene.route.iter().position(|&passed| passed == point);
    match (scene.thing(point), place) {
        (Thing::Block(kind, Fate::Stays), _) => (format!(" {kind} "), Ink::Block(kind)),
        (Thing::Block(kind, Fate::Removed), _) => (format!("[{kind}]"), Ink::Block(kind)),
        (Thing::Block(kind, Fate::Swapped), _) => (format!("({kind})"), Ink::Block(kind)),
        (_, Some(place)) => {
            let goes_left = scene.route.get(place + 1).is_some_and(|next| next.y == point.y);
            (if goes_left { " ← " } else { " ↓ " }.into(), Ink::Path)
        }
        (Thing::Wall, None) => ("░░░".into(), Ink::Faint),
        (Thing::Pipe, None) => (" ║ ".into(), Ink::Faint),
        (Thing::Nothing, None) => ("   ".into(), Ink::Plain),
    }
}
