//! `games flipull replay`.

use anyhow::Result;
use flipull_engine::{Replay, Shot, Step};
use flipull_search::{Objective, Outcome};
use games_view::flipull::{Ending, Story};

use super::{cases, route};
use crate::args::common::PictureArgs;
use crate::args::flipull::{LineArgs, ReplayFormat};
use crate::args::terms;
use crate::destination::Destination;
use crate::exit::Exit;
use crate::play_json::{Aim, Fire, Play};
use crate::{output, report, solving};

pub fn run(line: &LineArgs, picture: &PictureArgs, format: ReplayFormat) -> Result<Exit> {
    let input = &line.case.file;
    let destination =
        Destination::new(picture, input)?.beside_text(format == ReplayFormat::Text)?;
    let is_speedrun = matches!(format, ReplayFormat::Rows | ReplayFormat::Bizhawk);
    let (puzzle, _) = cases::pick(&line.case, line.terms)?;
    let (puzzle, objective) = line.cost.apply(puzzle, input, is_speedrun)?;
    let log_timing = (format == ReplayFormat::Bizhawk)
        .then(|| terms::timing(&puzzle, "--format bizhawk", input))
        .transpose()?;

    let (replay, ending) = match route::play_given(&puzzle, line) {
        Some(played) => played,
        None => {
            let mut replay = Replay::new(&puzzle);
            match flipull_search::solve(
                &puzzle,
                &line.limits.for_one_case().with_objective(objective),
            ) {
                Outcome::Optimal(solution) => {
                    replay.fire_all(solution.steps())?;
                    (
                        replay,
                        if objective == Objective::Fires {
                            Ending::FewestFires
                        } else {
                            Ending::FewestFrames
                        },
                    )
                }
                Outcome::Unsolvable => (replay, Ending::Unsolvable),
                Outcome::Stopped { reason, lower_bound, .. } => {
                    report::note(&solving::stop_note(reason, lower_bound, objective.noun()));
                    return Ok(Exit::Stopped);
                }
            }
        }
    };

    let story = Story::new(line.case.number(), &replay, ending);
    let text = if format == ReplayFormat::Text { story.text() } else { Vec::new() };
    destination.show(|| Ok(story.picture()), text)?;
    let is_illegal = matches!(ending, Ending::Illegal(..));
    let steps = replay.steps();
    match (format, log_timing) {
        (ReplayFormat::Text, _) => {}
        (ReplayFormat::Json, _) => output::print(&json(&replay)?)?,
        // Half a route would be pasted as if it were whole.
        _ if is_illegal => {}
        (_, Some(timing)) => output::print(&route::input_log(timing, &replay))?,
        _ if ending == Ending::Unsolvable => output::print("-1\n")?,
        _ => output::print(&format!("{}\n", route::screen_rows(&steps)))?,
    }
    if format != ReplayFormat::Text && (is_illegal || !replay.is_won()) {
        report::note(story.conclusion());
    }
    Ok(if is_illegal { Exit::No } else { Exit::Done })
}

fn json(replay: &Replay) -> Result<String> {
    let fire = |(step, shot): &(Step, Shot)| Fire {
        aim: Aim::Step(step.get()),
        removed: shot.removed(),
        hand: Some(shot.after().hand().to_string()),
        board: shot.after().board().to_string().lines().map(Into::into).collect(),
    };
    output::json_line(&Play {
        name: replay.puzzle().name(),
        won: replay.is_won(),
        frames: replay.puzzle().timing().map(|timing| timing.frames(replay)),
        fires: replay.fires().iter().map(fire).collect(),
    })
}
