//! `games plotting`.

use anyhow::Result;
use flipull_engine::plotting::{Instance, Shot};
use flipull_search::plotting::Outcome;
use flipull_search::{Options, Solver, StopReason};
use games_parse::{counted, escape};
use serde::Serialize;

use crate::args::common::ReportFormat;
use crate::args::plotting::{Command, GameArgs};
use crate::exit::Exit;
use crate::input::Input;
use crate::pool::{Case, Solved};
use crate::solving::{self, Status};
use crate::{output, report};

struct Named {
    name: String,
    instance: Instance,
}

impl Case for Named {
    type Finding = Outcome;

    fn solve(&self, solver: &mut Solver, options: Options) -> Outcome {
        solver.solve_plotting(&self.instance, &options)
    }

    fn stop_reason(outcome: &Outcome) -> Option<StopReason> {
        if let Outcome::Stopped { reason, .. } = outcome { Some(*reason) } else { None }
    }

    fn label(&self) -> String {
        escape(&self.name).into()
    }

    fn unit(&self) -> &'static str {
        "shot"
    }
}

pub fn run(args: GameArgs) -> Result<Exit> {
    let Command::Solve(args) = args.command.unwrap_or(Command::Solve(args.solve));
    let files = Input::or_stdin(args.files);
    let count = files.len() as u64;
    let answer = |out: &mut String, solved: &Solved<Named>| {
        *out += &match args.format {
            ReportFormat::Text => text(solved),
            ReportFormat::Json => json(solved)?,
        };
        Ok(())
    };
    solving::run(Box::new(files.into_iter().map(read)), &args.work, move || Some(count), answer)
        .map(Exit::from)
}

fn read(input: Input) -> Result<Named> {
    let (instance, warnings) = Instance::read(input.open()?).map_err(|error| input.fault(error))?;
    warnings.iter().for_each(|warning| report::warning(&input.name(), warning));
    Ok(Named { name: input.stem(), instance })
}

fn text(Solved { case, finding: outcome, stats, .. }: &Solved<Named>) -> String {
    let answer = match outcome {
        Outcome::Optimal(shots) if shots.is_empty() => "0 shots".into(),
        Outcome::Optimal(shots) => {
            format!("{}: {}", counted(shots.len(), "shot"), words(shots).join(" "))
        }
        Outcome::Unsolvable => "unsolvable".into(),
        Outcome::Stopped { .. } => {
            format!("stopped, at least {}", counted(stats.lower_bound, "shot"))
        }
    };
    format!("{}: {answer}\n", case.label())
}

fn words(shots: &[Shot]) -> Vec<String> {
    shots.iter().map(Shot::to_string).collect()
}

fn json(Solved { case, finding: outcome, stats, .. }: &Solved<Named>) -> Result<String> {
    #[derive(Serialize)]
    struct Answer<'a> {
        name: &'a str,
        status: Status,
        fires: Option<usize>,
        lower_bound: Option<usize>,
        shots: Option<Vec<String>>,
    }
    let (status, lower_bound, shots) = match outcome {
        Outcome::Optimal(shots) => (Status::Optimal, Some(shots.len()), Some(words(shots))),
        Outcome::Unsolvable => (Status::Unsolvable, None, None),
        Outcome::Stopped { .. } => (Status::Stopped, Some(stats.lower_bound), None),
    };
    output::json_line(&Answer {
        name: &case.name,
        status,
        fires: shots.as_ref().map(Vec::len),
        lower_bound,
        shots,
    })
}
