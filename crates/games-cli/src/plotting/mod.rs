//! `games plotting`.

mod answer;
mod check;
mod replay;
mod solve;

use std::sync::Arc;

use anyhow::Result;
use flipull_engine::plotting::{Instance, Lane, Parameters, Plan};
use flipull_search::{Budget, Outcome, Solver};
use games_parse::counted;

use crate::args::limits::LimitArgs;
use crate::args::plotting::{Command, GameArgs};
use crate::exit::Exit;
use crate::input::Input;
use crate::progress::Progress;
use crate::{interrupt, report};

pub fn run(args: GameArgs) -> Result<Exit> {
    match args.command.unwrap_or(Command::Solve(args.solve)) {
        Command::Solve(args) => solve::run(args),
        Command::Check(args) => check::run(&args),
        Command::Replay(args) => replay::run(&args),
    }
}

fn read(input: &Input) -> Result<Parameters> {
    let file = Parameters::read(input.open()?).map_err(|error| input.fault(error))?;
    file.warnings.iter().for_each(|warning| report::warning(&input.name(), warning));
    Ok(file)
}

/// Searches on all threads, with progress, until a limit or Ctrl-C.
fn optimum(instance: &Instance, limits: LimitArgs) -> Outcome<Vec<Lane>> {
    let progress = Arc::new(Progress::start("cases", || Some(1)));
    let options =
        limits.for_one_case().with_cancel(interrupt::wind_down()).with_progress(move |stats| {
            progress.say(format!("a win takes at least {}", counted(stats.lower_bound, "shot")));
        });
    Budget::alone(&options, |options| Solver::default().solve_plotting(instance, options))
}

/// As in `3 shots: C3 R1 R3`, which `check` reads.
fn plan(shots: &[Lane]) -> String {
    let colon = if shots.is_empty() { "" } else { ": " };
    format!("{}{colon}{}", counted(shots.len(), "shot"), Plan { shots: shots.to_vec() })
}
