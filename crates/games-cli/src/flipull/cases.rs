//! The puzzles of an input, as the commands take them.

use std::iter;

use anyhow::Result;
use flipull_engine::{Puzzle, Reader};

use crate::args::CaseArgs;
use crate::args::flipull::GoalArgs;
use crate::input::Input;

/// The puzzles of `input`, with its warnings reported as they come. A stage is named after its file.
pub fn read(input: Input, goal: GoalArgs) -> impl Iterator<Item = Result<Puzzle>> + Send {
    let (mut reader, unopened) = match input.open() {
        Ok(source) => (Some(Reader::with_mode(source, input.mode())), None),
        Err(error) => (None, Some(Err(error))),
    };
    unopened.into_iter().chain(iter::from_fn(move || {
        let reader = reader.as_mut()?;
        let puzzle = reader.next();
        input.warn(reader.take_warnings());
        Some(puzzle?.map_err(|error| input.fault(error)).map(|puzzle| {
            let puzzle =
                if puzzle.playfield().is_some() { puzzle.with_name(input.stem()) } else { puzzle };
            with_goal(puzzle, goal)
        }))
    }))
}

pub fn with_goal(puzzle: Puzzle, goal: GoalArgs) -> Puzzle {
    let goal = goal.chosen().unwrap_or(puzzle.goal());
    puzzle.with_goal(goal)
}

pub fn pick(CaseArgs { file, case }: &CaseArgs, goal: GoalArgs) -> Result<Puzzle> {
    file.pick(read(file.clone(), goal), case.get())
}
