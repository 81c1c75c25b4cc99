//! `games flipull analyze`.

use anyhow::Result;
use flipull_engine::{Puzzle, Replay, Step};
use flipull_search::{Analysis, Objective, Review, Value};
use games_view::flipull::{self as view, Ending, Story};
use serde::Serialize;

use super::{cases, route};
use crate::args::common::ReportFormat;
use crate::args::flipull::LineArgs;
use crate::exit::Exit;
use crate::solving::Status;
use crate::{output, report};

pub fn run(line: &LineArgs, all: bool, format: ReportFormat) -> Result<Exit> {
    let file = &line.case.file;
    if !all {
        let (puzzle, is_followed) = cases::pick(&line.case, line.terms)?;
        let exit = analyze(line.case.number(), puzzle, line, format)?;
        if line.case.case.is_none() && is_followed() {
            let file = file.name();
            report::note(&format!("took the first case of {file}; see `--case N` and `--all`"));
        }
        return Ok(exit);
    }
    let mut exit = Exit::Done;
    for (case, entry) in (1..).zip(cases::read(file.clone(), line.terms)) {
        let puzzle = entry?.puzzle;
        if case > 1 && format == ReportFormat::Text {
            output::print("\n")?;
        }
        if analyze(case, puzzle, line, format)? == Exit::Stopped {
            exit = Exit::Stopped;
        }
        if output::is_closed() {
            break;
        }
    }
    Ok(exit)
}

fn analyze(case: usize, puzzle: Puzzle, line: &LineArgs, format: ReportFormat) -> Result<Exit> {
    let (puzzle, objective) = line.cost.apply(puzzle, &line.case.file, false)?;
    let replay = match route::play_given(&puzzle, line) {
        Some((replay, ending @ Ending::Illegal(..))) => {
            report::line(Story::new(case, &replay, ending).conclusion());
            return Ok(Exit::No);
        }
        Some((replay, _)) => replay,
        None => Replay::new(&puzzle),
    };

    let (rest, options) = (replay.rest(), line.limits.for_one_case());
    let options = options.with_objective(objective);
    let analysis = flipull_search::analyze(&rest, &options);
    let review = (!replay.fires().is_empty()).then(|| flipull_search::review(&replay, &options));
    let mut stopped = analysis.stopped.or(review.as_ref().and_then(|review| review.stopped));
    match format {
        ReportFormat::Text => {
            output::print_lines(view::report(
                case,
                &replay,
                objective,
                &analysis,
                review.as_ref(),
            ))?;
        }
        ReportFormat::Json => {
            let in_fires =
                || flipull_search::analyze(&rest, &options.with_objective(Objective::Fires));
            let fires = (objective == Objective::Frames).then(in_fires);
            stopped = stopped.or(fires.as_ref().and_then(|fires| fires.stopped));
            output::print(&json(case, &replay, &analysis, fires.as_ref(), review.as_ref())?)?;
        }
    }
    if let Some(reason) = stopped {
        report::note(&format!(
            "case {case}: {reason} stopped a search, so some values are unknown"
        ));
        return Ok(Exit::Stopped);
    }
    Ok(Exit::Done)
}

#[derive(Serialize)]
struct Rating {
    status: Status,
    fires: Option<usize>,
    /// The key is there only when frames are minimised, and may then be null.
    #[serde(skip_serializing_if = "Option::is_none")]
    frames: Option<Option<usize>>,
}

impl Rating {
    /// `value` is in frames if there is another `in_fires`.
    fn new(value: Value, in_fires: Option<Value>) -> Self {
        let is_unknown = matches!(in_fires, Some(Value::AtLeast(_))) && value != Value::Loses;
        Self {
            status: if is_unknown { Status::Stopped } else { value.into() },
            fires: in_fires.unwrap_or(value).cost(),
            frames: in_fires.map(|_| value.cost()),
        }
    }
}

fn json(
    case: usize,
    replay: &Replay,
    analysis: &Analysis,
    in_fires: Option<&Analysis>,
    review: Option<&Review>,
) -> Result<String> {
    #[derive(Serialize)]
    struct Move {
        step: u8,
        #[serde(flatten)]
        rating: Rating,
    }
    #[derive(Serialize)]
    struct Report<'a> {
        case: usize,
        name: &'a str,
        #[serde(flatten)]
        rating: Rating,
        moves: Vec<Move>,
        gave_up_optimum: Option<usize>,
        lost_game: Option<usize>,
        optimum: Option<usize>,
        played: Vec<Played>,
    }
    #[derive(Serialize)]
    struct Played {
        step: u8,
        loss: Option<usize>,
        better_step: Option<u8>,
    }
    let played = review.into_iter().flat_map(|review| {
        let fires = (1..).zip(replay.fires()).zip(review.values.windows(2));
        fires.map(|((number, (step, _)), values)| Played {
            step: step.get(),
            loss: values[1].cost().zip(values[0].cost()).map(|(after, before)| after - before),
            better_step: review.better_step(number).map(Step::get),
        })
    });
    let moves = analysis.moves.iter().enumerate().map(|(nth, rated)| Move {
        step: rated.step.get(),
        rating: Rating::new(rated.value, in_fires.map(|fires| fires.moves[nth].value)),
    });
    output::json_line(&Report {
        case,
        name: replay.puzzle().name(),
        rating: Rating::new(analysis.value, in_fires.map(|fires| fires.value)),
        moves: moves.collect(),
        gave_up_optimum: review.and_then(|review| review.gave_up_optimum),
        lost_game: review.and_then(|review| review.lost_game),
        optimum: review.map_or(analysis.value, |review| review.values[0]).cost(),
        played: played.collect(),
    })
}
