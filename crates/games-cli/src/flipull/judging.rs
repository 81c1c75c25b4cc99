//! `check`, `validate` and `generate`.

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;
use flipull_engine::{CLOSING_LINE, Goal};
use flipull_search::{Dealer, Invalid, Request};

use crate::args::flipull::DealArgs;
use crate::args::limits::LimitArgs;
use crate::args::terms::{GoalArgs, GoalName};
use crate::args::{CheckArgs, ValidateArgs};
use crate::exit::Exit;
use crate::progress::Progress;
use crate::{judge, output, report};

pub fn check(files: &CheckArgs, mut goal: GoalArgs, limits: LimitArgs) -> Result<Exit> {
    // A problem package sets the goal among flags that are meant for other checkers.
    let mut words = files.judge_flags.iter().flat_map(|flag| flag.split('='));
    if let Some(name) = words.find(|&word| word == "--goal").map(|_| words.next().unwrap_or("")) {
        goal.goal = Some(GoalName::from_str(name, false).map_err(|why| anyhow!("--goal: {why}"))?);
    }
    let goal = goal.chosen().unwrap_or(Goal::Reach);
    judge::check(files, |input, output, answer| {
        flipull_search::check(input, output, answer, goal, &limits.for_each_case())
    })
}

pub fn validate(args: &ValidateArgs, limits: LimitArgs) -> Result<Exit> {
    match flipull_search::validate(args.file.open()?, args.mode(), &limits.for_each_case()) {
        Ok(cases) => judge::conclude_validation(args, Ok(cases)),
        Err(Invalid::Breach(breach)) => judge::conclude_validation(args, Err(breach)),
        Err(stopped) => {
            report::error(&stopped.into());
            Ok(Exit::Stopped)
        }
    }
}

/// Prints nothing unless the whole file can be made.
pub fn generate(args: DealArgs) -> Result<Exit> {
    const FAILED: &str = "cannot meet the request";
    let cases = args.file.cases.get();
    let mut request = Request::new(cases);
    (request.size, request.target, request.fires) = (args.size, args.target, args.fires);
    request.unique = args.unique;
    let progress = Progress::start(move || Some(cases as u64));
    let mut text = String::new();
    for puzzle in Dealer::new(args.file.seed, &request).context(FAILED)? {
        text += &puzzle.context(FAILED)?.to_text().context("a dealt case is no contest case")?;
        progress.finish_case();
    }
    drop(progress);
    output::print(&(text + CLOSING_LINE)).map(|()| Exit::Done)
}
