//! `games plotting check`.

use anyhow::{Result, ensure};
use flipull_engine::plotting::Plan;
use flipull_search::Outcome;
use games_parse::counted;

use crate::args::plotting::CheckArgs;
use crate::exit::Exit;
use crate::{output, solving};

pub fn run(CheckArgs { file, plan, limits }: &CheckArgs) -> Result<Exit> {
    ensure!(
        file.path().or(plan.path()).is_some(),
        "only one of FILE and PLAN can be standard input"
    );
    let instance = super::read(file)?.instance;
    let shots = Plan::read(plan.open()?).map_err(|error| plan.fault(error))?.shots;
    let left = match instance.check(&shots) {
        Ok(end) => counted(end.blocks(), "block"),
        Err(fault) => return output::print(&format!("Not won: {fault}.\n")).map(|()| Exit::No),
    };
    // The verdict does not wait for the search, which may be long.
    output::print(&format!("Won in {}, with {left} left.\n", counted(shots.len(), "shot")))?;
    let verdict = match super::optimum(&instance, *limits) {
        Outcome::Optimal(best) if best.len() < shots.len() => {
            format!("It is not the shortest. A shortest plan has {}", super::plan(&best))
        }
        Outcome::Stopped { best: Some(best), .. } if best.len() < shots.len() => {
            format!("It is not the shortest. Another plan has {}", super::plan(&best))
        }
        Outcome::Stopped { reason, lower_bound, .. } if lower_bound < shots.len() => {
            let note = solving::stop_note(reason, lower_bound, "shot");
            format!("It may not be the shortest: the search was {note}.")
        }
        _ => "No plan is shorter.".into(),
    };
    output::print(&(verdict + "\n")).map(|()| Exit::Done)
}
