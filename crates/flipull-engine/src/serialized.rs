//! A [`Puzzle`] as serde sees it. Stored puzzles must stay readable, so a new field needs a default.

use serde::{Deserialize, Serialize};

use crate::timing::GameMode;
use crate::{Goal, Ladder, Playfield, Position, Puzzle, Restrictions, Step, Timing};

#[derive(Serialize, Deserialize)]
pub(crate) struct Fields {
    name: String,
    start: Position,
    ladder: Ladder,
    target: usize,
    goal: Goal,
    fire_limit: Option<usize>,
    #[serde(default)]
    restrictions: Restrictions,
    start_step: Option<Step>,
    stage: Option<Stage>,
    /// The playfield of a puzzle that is no stage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    screen: Option<Playfield>,
}

#[derive(Serialize, Deserialize)]
struct Stage {
    mode: GameMode,
    #[serde(default)]
    last_stage: bool,
    playfield: Playfield,
}

impl From<Puzzle> for Fields {
    fn from(puzzle: Puzzle) -> Self {
        let (timing, playfield) = (puzzle.timing(), puzzle.playfield().copied());
        Self {
            name: puzzle.name().into(),
            start: puzzle.start(),
            ladder: puzzle.ladder(),
            target: puzzle.target(),
            goal: puzzle.goal(),
            fire_limit: puzzle.fire_limit(),
            restrictions: puzzle.restrictions(),
            start_step: Some(puzzle.start_step()),
            stage: timing.zip(playfield).map(|(Timing { mode, last_stage }, playfield)| Stage {
                mode,
                last_stage,
                playfield,
            }),
            screen: playfield.filter(|_| timing.is_none()),
        }
    }
}

impl TryFrom<Fields> for Puzzle {
    type Error = &'static str;

    fn try_from(fields: Fields) -> Result<Self, Self::Error> {
        let Fields {
            name,
            start,
            ladder,
            target,
            goal,
            fire_limit,
            restrictions,
            start_step,
            stage,
            screen,
        } = fields;
        let puzzle = match (stage, screen) {
            (Some(Stage { mode, last_stage, playfield }), _) => {
                Self::stage(mode, start, playfield, target).with_last_stage(last_stage)
            }
            (None, Some(playfield)) => {
                Self::screen(start.board(), playfield).with_start(start).with_target(target)
            }
            (None, None) => Self::new(start, ladder, target),
        };
        if puzzle.ladder() != ladder {
            return Err("the ladder does not follow from the playfield");
        }
        let puzzle = puzzle
            .with_restrictions(restrictions)
            .with_start_step(start_step.unwrap_or(Step::FIRST));
        Ok(puzzle.with_name(name).with_goal(goal).with_fire_limit(fire_limit))
    }
}

games_parse::stored_as_text!(crate::Board, crate::Goal, crate::Hand, crate::Ladder, crate::Lane);
