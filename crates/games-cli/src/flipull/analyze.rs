//! `games flipull analyze`.

use anyhow::Result;
use flipull_engine::Replay;
use flipull_search::{Analysis, Review};
use games_view::flipull::{self as view, Ending, Story};
use serde::Serialize;

use super::answer::Status;
use super::cases;
use crate::args::flipull::{LineArgs, ReportFormat};
use crate::exit::Exit;
use crate::{output, report};

pub fn run(line: &LineArgs, format: ReportFormat) -> Result<Exit> {
    let mut replay = Replay::new(&cases::pick(&line.case, line.goal)?);
    let steps = line.steps.as_ref().map_or(&[][..], |steps| &steps.0);
    let case = line.case.case.get();
    if let Err(why) = replay.fire_all(steps) {
        let ending = Ending::Illegal(steps[replay.fires().len()], why);
        report::line(Story::new(case, &replay, ending).conclusion());
        return Ok(Exit::No);
    }
    let options = line.limits.for_one_case();
    let analysis = flipull_search::analyze(&replay.rest(), &options);
    let review = (!steps.is_empty()).then(|| flipull_search::review(&replay, &options));
    match format {
        ReportFormat::Text => {
            output::print_lines(view::report(case, &replay, &analysis, review.as_ref()))?;
        }
        ReportFormat::Json => output::print(&json(&replay, &analysis, review.as_ref())?)?,
    }

    if let Some(reason) = analysis.stopped.or(review.and_then(|review| review.stopped)) {
        report::note(&format!("{reason} stopped a search, so some values are unknown"));
        return Ok(Exit::Stopped);
    }
    Ok(Exit::Done)
}

fn json(replay: &Replay, analysis: &Analysis, review: Option<&Review>) -> Result<String> {
    #[derive(Serialize)]
    struct Move {
        step: u8,
        status: Status,
        fires: Option<usize>,
    }
    #[derive(Serialize)]
    struct Report<'a> {
        name: &'a str,
        status: Status,
        fires: Option<usize>,
        moves: Vec<Move>,
        gave_up_optimum: Option<usize>,
        lost_game: Option<usize>,
    }
    let moves = analysis.moves.iter().map(|rated| Move {
        step: rated.step.get(),
        status: rated.value.into(),
        fires: rated.value.fires(),
    });
    output::json_line(&Report {
        name: replay.puzzle().name(),
        status: analysis.value.into(),
        fires: analysis.value.fires(),
        moves: moves.collect(),
        gave_up_optimum: review.and_then(|review| review.gave_up_optimum),
        lost_game: review.and_then(|review| review.lost_game),
    })
}
