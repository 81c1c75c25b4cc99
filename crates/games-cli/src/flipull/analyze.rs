//! `games flipull analyze`.

use anyhow::Result;
use flipull_engine::Replay;
use flipull_search::{Analysis, Review, Value};
use games_parse::counted;
use serde::Serialize;

use super::answer::Status;
use super::cases;
use super::replay;
use super::scene::Scene;
use super::story::{self, Panel};
use crate::args::flipull::{LineArgs, ReportFormat};
use crate::exit::Exit;
use crate::{output, report};

pub fn run(line: &LineArgs, format: ReportFormat) -> Result<Exit> {
    let mut replay = Replay::new(&cases::pick(&line.case, line.goal)?);
    let steps = line.steps.as_ref().map_or(&[][..], |steps| &steps.0);
    if let Err(why) = replay.fire_all(steps) {
        let played = replay.fires().len();
        report::line(&story::illegal_fire(played + 1, steps[played], why));
        return Ok(Exit::No);
    }
    let options = line.limits.for_one_case();
    let analysis = flipull_search::analyze(&replay.rest(), &options);
    let review = (!steps.is_empty()).then(|| flipull_search::review(&replay, &options));
    output::print(&match format {
        ReportFormat::Text => text(line.case.case.get(), &replay, &analysis, review.as_ref()),
        ReportFormat::Json => json(&replay, &analysis, review.as_ref())?,
    })?;

    if let Some(reason) = analysis.stopped.or(review.and_then(|review| review.stopped)) {
        report::note(&format!("{reason} stopped a search, so some values are unknown"));
        return Ok(Exit::Stopped);
    }
    Ok(Exit::Done)
}

fn text(case: usize, replay: &Replay, analysis: &Analysis, review: Option<&Review>) -> String {
    let (puzzle, position) = (replay.puzzle(), replay.position());
    let mut text = replay::head_text(case, puzzle) + "\n\n";
    if let Some(review) = review {
        text += &(review_text(replay, review) + "\n");
    }
    let heading = match analysis.value {
        Value::Wins(0) => "The puzzle is won.".into(),
        Value::Wins(fires) => {
            format!("The best win from here takes {}.", counted(fires, "fire"))
        }
        Value::Loses => "It cannot be won from here.".into(),
        Value::AtLeast(fires) => format!("A win takes at least {}.", counted(fires, "fire")),
    };
    let notes = vec![format!(
        "{} in hand, {} left",
        position.hand(),
        counted(position.board().blocks(), "block")
    )];
    text +=
        &replay::panel_text(&Panel { scene: Scene::still(puzzle, position, None), heading, notes });
    text += if analysis.moves.is_empty() {
        "\nNo fire is legal.\n"
    } else {
        "\nstep  lane  fires from here, this one included\n"
    };
    for rated in &analysis.moves {
        let lane = puzzle.ladder().lane(rated.step);
        text += &format!("{:>4}  {lane:<4}  {}\n", rated.step, rating(rated.value, analysis.value));
    }
    text
}

fn rating(value: Value, best: Value) -> String {
    match (value, best.fires()) {
        (Value::Wins(fires), Some(best)) if fires == best => format!("best: wins in {fires}"),
        (Value::Wins(fires), Some(best)) => {
            format!("wins in {fires}, {} longer", counted(fires - best, "fire"))
        }
        (Value::Wins(fires), None) => format!("wins in {fires}"),
        (Value::Loses, _) => "loses".into(),
        (Value::AtLeast(fires), _) => format!("unknown: at least {fires}"),
    }
}

fn review_text(replay: &Replay, review: &Review) -> String {
    if review.values[0] == Value::Loses {
        return "No fire is to blame: it could not be won from the start.\n".into();
    }
    let mut text =
        String::from("fire  step  fires of the whole game, with the best play after it\n");
    for (number, ((step, _), &value)) in (1..).zip(replay.fires().iter().zip(&review.values[1..])) {
        let marks =
            [(review.gave_up_optimum, "gave up the optimum"), (review.lost_game, "lost the game")];
        let marks: Vec<_> =
            marks.iter().filter(|(fire, _)| *fire == Some(number)).map(|(_, mark)| *mark).collect();
        let marks =
            if marks.is_empty() { String::new() } else { format!("  <- {}", marks.join(" and ")) };
        text += &format!("{number:>4}  {step:>4}  {}{marks}\n", rating(value, review.values[0]));
    }
    text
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
