//! The answer to one case, in each format.

use std::fmt::{Display, Write};

use anyhow::{Context, Result};
use flipull_engine::{Replay, Step, Timing};
use flipull_search::{Objective, Outcome, Solution, Value};
use games_parse::{counted, escape};
use serde::Serialize;

use super::case::{Case, Finding, Solved};
use super::route;
use crate::args::flipull::Format;
use crate::output;
use crate::solving::{Figures, Status};

/// `run_frames` is there under `--run`, and is then the total so far if that is known.
pub fn write(
    out: &mut String,
    Solved { case, finding: Finding { outcome, solutions }, .. }: &Solved,
    format: Format,
    run_frames: Option<Option<u32>>,
    figures: Option<Figures>,
) -> Result<()> {
    let solution = match outcome {
        Outcome::Optimal(solution) => Ok(solution),
        Outcome::Unsolvable => Err("-1"),
        Outcome::Stopped { .. } => Err("?"),
    };
    let mut contest = |count: &dyn Display, steps: &[Step]| {
        let (name, steps) = (escape(case.puzzle.name()), route::list(steps));
        write!(out, "Case {}: {name}\n{count}\n{steps}\n\n", case.number)
    };
    match (format, solution) {
        (Format::Json, _) => out.write_str(&output::json_line(&Json {
            run_frames,
            figures,
            solutions: solutions.map(Result::ok),
            ..Json::new(case, outcome, solution.ok())
        })?),
        (Format::Contest, Ok(solution)) => {
            let fires = || counted(solution.fires(), "fire");
            let count: &dyn Display = match (solution.frames(), solutions) {
                (Some(frames), _) => &format!("{}, {}", counted(frames, "frame"), fires()),
                (_, Some(Ok(1))) => &format!("{}, 1 solution", fires()),
                (_, Some(Ok(solutions))) => &format!("{}, {solutions} solutions", fires()),
                (_, Some(Err(_))) => &format!("{}, ? solutions", fires()),
                (None, None) => &solution.fires(),
            };
            contest(count, solution.steps())
        }
        (Format::Contest, Err(mark)) => contest(&mark, &[]),
        (Format::Rows, Ok(solution)) => writeln!(out, "{}", route::screen_rows(solution.steps())),
        (Format::Rows, Err(mark)) => writeln!(out, "{mark}"),
        (Format::Bizhawk, _) => {
            let separator = if case.number > 1 { "\n" } else { "" };
            let log = solution.map_or(Ok(String::new()), |solution| input_log(case, solution))?;
            write!(out, "{separator}{log}")
        }
    }?;
    Ok(())
}

fn input_log(case: &Case, solution: &Solution) -> Result<String> {
    let (timing, replay) = timed(case, solution)?;
    Ok(route::input_log(timing, &replay))
}

/// The timing of a stage, and `solution` played on it.
pub fn timed(case: &Case, solution: &Solution) -> Result<(Timing, Replay)> {
    let mut replay = Replay::new(&case.puzzle);
    replay.fire_all(solution.steps())?;
    Ok((case.puzzle.timing().context("frames need a stage file")?, replay))
}

impl From<Value> for Status {
    fn from(value: Value) -> Self {
        match value {
            Value::Wins(_) => Self::Optimal,
            Value::Loses => Self::Unsolvable,
            Value::AtLeast(_) => Self::Stopped,
        }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    case: usize,
    name: &'a str,
    status: Status,
    fires: Option<usize>,
    steps: Option<Vec<u8>>,
    blocks_left: Option<usize>,
    lower_bound: Option<usize>,
    /// The key is there only when frames are minimised, and may then be null.
    #[serde(skip_serializing_if = "Option::is_none")]
    frames: Option<Option<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    run_frames: Option<Option<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Option<u128>>,
    file: &'a str,
    /// The best win of a search that stopped.
    best: Option<Vec<u8>>,
    #[serde(flatten)]
    figures: Option<Figures>,
}

impl<'a> Json<'a> {
    fn new(case: &'a Case, outcome: &Outcome, solution: Option<&Solution>) -> Self {
        let (status, lower_bound) = match outcome {
            Outcome::Optimal(best) => (Status::Optimal, Some(best.cost())),
            Outcome::Unsolvable => (Status::Unsolvable, None),
            Outcome::Stopped { lower_bound, .. } => (Status::Stopped, Some(*lower_bound)),
        };
        Self {
            case: case.number,
            name: case.puzzle.name(),
            status,
            fires: solution.map(Solution::fires),
            steps: solution.map(|best| route::numbers(best.steps())),
            blocks_left: solution.map(Solution::blocks_left),
            lower_bound,
            frames: (case.objective != Objective::Fires)
                .then(|| solution.and_then(Solution::frames)),
            run_frames: None,
            solutions: None,
            file: &case.file,
            best: match outcome {
                Outcome::Stopped { best: Some(best), .. } => Some(route::numbers(best.steps())),
                _ => None,
            },
            figures: None,
        }
    }
}
