//! A [`Puzzle`] as serde sees it. Stored puzzles must stay readable, so a new field needs a default.

use serde::{Deserialize, Serialize};

use crate::timing::GameMode;
use crate::{Goal, Ladder, Playfield, Position, Puzzle};

#[derive(Serialize, Deserialize)]
pub(crate) struct Fields {
    name: String,
    start: Position,
    ladder: Ladder,
    target: usize,
    goal: Goal,
    fire_limit: Option<usize>,
    stage: Option<Stage>,
}

#[derive(Serialize, Deserialize)]
struct Stage {
    mode: GameMode,
    playfield: Playfield,
}

impl From<Puzzle> for Fields {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            name: puzzle.name().into(),
            start: puzzle.start(),
            ladder: puzzle.ladder(),
            target: puzzle.target(),
            goal: puzzle.goal(),
            fire_limit: puzzle.fire_limit(),
            stage: puzzle.stage.map(|(mode, playfield)| Stage { mode, playfield }),
        }
    }
}

impl TryFrom<Fields> for Puzzle {
    type Error = &'static str;

    fn try_from(fields: Fields) -> Result<Self, Self::Error> {
        let Fields { name, start, ladder, target, goal, fire_limit, stage } = fields;
        let puzzle = match stage {
            Some(Stage { mode, playfield }) => Self::stage(mode, start, playfield, target),
            None => Self::new(start, ladder, target),
        };
        if puzzle.ladder() != ladder {
            return Err("the ladder does not follow from the playfield");
        }
        Ok(puzzle.with_name(name).with_goal(goal).with_fire_limit(fire_limit))
    }
}
