//! A play as a row of captioned scenes, which the text and the picture both tell.

use flipull_engine::{Goal, Hand, IllegalFire, Puzzle, Replay, Shot, Step};
use games_parse::counted;

use super::scene::Scene;

pub struct Panel {
    pub scene: Scene,
    pub heading: String,
    pub notes: Vec<String>,
}

pub struct Story {
    /// It holds the puzzle's name, not yet escaped.
    pub title: String,
    /// One for each fire, and one for the end.
    pub panels: Vec<Panel>,
    pub ending: String,
}

/// How the steps of a story came about.
#[derive(Clone, Copy)]
pub enum Ending {
    Optimum,
    Unsolvable,
    Given,
    Illegal(Step, IllegalFire),
}

impl Story {
    pub fn new(case: usize, replay: &Replay, ending: Ending) -> Self {
        let puzzle = replay.puzzle();
        let fire = |(number, (step, shot)): (usize, &(Step, Shot))| Panel {
            scene: Scene::firing(puzzle, *step, shot),
            heading: format!("Fire {number}: step {step} ({})", puzzle.ladder().lane(*step)),
            notes: notes(shot),
        };
        let mut panels: Vec<Panel> = (1..).zip(replay.fires()).map(fire).collect();
        let (position, fires) = (replay.position(), replay.fires().len());
        let (heading, player) = match ending {
            Ending::Illegal(step, _) => {
                (format!("Fire {}: step {step} is illegal", fires + 1), Some(step))
            }
            _ if replay.is_won() => ("Won".into(), None),
            _ => ("Not won".into(), None),
        };
        let notes =
            vec![format!("{} in hand", position.hand()), blocks_left(position.board().blocks())];
        panels.push(Panel { scene: Scene::still(puzzle, position, player), heading, notes });
        Self { title: title(case, puzzle), panels, ending: conclusion(replay, ending) }
    }
}

/// It holds the puzzle's name, not yet escaped.
pub fn title(case: usize, puzzle: &Puzzle) -> String {
    format!("Case {case}: {}", puzzle.name())
}

fn notes(shot: &Shot) -> Vec<String> {
    let magic = if shot.before().hand() == Hand::Magic { "M becomes " } else { "" };
    let joint = if magic.is_empty() { "" } else { "," };
    let end = match shot.swap() {
        Some(swap) => format!("swaps with {}", swap.kind),
        None => "returns from the floor".into(),
    };
    let removal = format!("{magic}{}{joint} removes {}", shot.kind(), shot.removed());
    vec![removal, end, blocks_left(shot.after().board().blocks())]
}

fn blocks_left(blocks: usize) -> String {
    format!("{} left", counted(blocks, "block"))
}

/// What a win takes.
pub fn terms(puzzle: &Puzzle) -> String {
    let play_out = if puzzle.goal() == Goal::PlayOut { " and no legal fire" } else { "" };
    let limit = puzzle.fire_limit().map(|limit| format!(", within {}", counted(limit, "fire")));
    format!("at most {}{play_out}{}", counted(puzzle.target(), "block"), limit.unwrap_or_default())
}

pub fn illegal_fire(number: usize, step: Step, why: IllegalFire) -> String {
    format!("Fire {number}, from step {step}, is illegal: {why}.")
}

fn conclusion(replay: &Replay, ending: Ending) -> String {
    let (puzzle, count) = (replay.puzzle(), replay.fires().len());
    let frames = puzzle
        .timing()
        .map(|timing| format!(" That takes {}.", counted(timing.frames(replay) as usize, "frame")));
    let (fires, frames) = (counted(count, "fire"), frames.unwrap_or_default());
    match ending {
        Ending::Illegal(step, why) => illegal_fire(count + 1, step, why),
        Ending::Unsolvable => format!("It cannot be won: no play leaves {}.", terms(puzzle)),
        Ending::Optimum => format!("Won in {fires}, the fewest possible.{frames}"),
        Ending::Given if replay.is_won() => format!("Won in {fires}.{frames}"),
        Ending::Given => format!("Not won after {fires}: a win leaves {}.{frames}", terms(puzzle)),
    }
}
