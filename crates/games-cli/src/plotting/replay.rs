//! `games plotting replay`.

use anyhow::Result;
use flipull_engine::plotting::{Instance, Lane, PlanFault};
use flipull_search::Outcome;
use games_view::flipull::{Ending, Story};

use crate::args::common::ReportFormat;
use crate::args::plotting::ReplayArgs;
use crate::destination::Destination;
use crate::exit::Exit;
use crate::play_json::{Aim, Fire, Play};
use crate::{output, report, solving};

pub fn run(args: &ReplayArgs) -> Result<Exit> {
    let is_text = args.format == ReportFormat::Text;
    let destination = Destination::new(&args.picture, &args.file)?.beside_text(is_text)?;
    let (name, instance) = (args.file.stem(), super::read(&args.file)?.instance);
    let (shots, ending, exit) = match &args.shots {
        Some(plan) => (plan.shots.clone(), Ending::Given, Exit::Done),
        None => match super::optimum(&instance, args.limits) {
            Outcome::Optimal(shots) => (shots, Ending::FewestFires, Exit::Done),
            Outcome::Unsolvable => (Vec::new(), Ending::Unsolvable, Exit::Done),
            Outcome::Stopped { reason, lower_bound, best, .. } => {
                report::note(&solving::stop_note(reason, lower_bound, "shot"));
                let Some(shots) = best else { return Ok(Exit::Stopped) };
                (shots, Ending::Given, Exit::Stopped)
            }
        },
    };
    let (story, verdict) =
        (Story::of_plan(&name, &instance, &shots, ending), instance.check(&shots));
    destination.show(|| Ok(story.picture()), if is_text { story.text() } else { Vec::new() })?;
    if !is_text {
        output::print(&json(&name, &instance, &shots)?)?;
        if verdict.is_err() {
            report::note(story.conclusion());
        }
    }
    Ok(if matches!(verdict, Err(PlanFault::Illegal { .. })) { Exit::No } else { exit })
}

fn json(name: &str, instance: &Instance, shots: &[Lane]) -> Result<String> {
    let separator = if instance.rows().concat().iter().any(|&color| color > 9) { " " } else { "" };
    let cell = |cell: Option<u32>| cell.map_or(".".into(), |color| color.to_string());
    let row = |row: Vec<_>| row.into_iter().map(cell).collect::<Vec<String>>().join(separator);
    let fires = shots.iter().scan(instance.position(), |position, &shot| {
        let fire = position.fire(shot).ok()?;
        *position = fire.after;
        Some(Fire {
            aim: Aim::Shot(shot.to_string()),
            removed: fire.before.blocks() - fire.after.blocks(),
            hand: position.hand().map(|color| color.to_string()),
            board: position.rows().into_iter().map(row).collect(),
        })
    });
    output::json_line(&Play {
        name,
        won: instance.is_won_by(shots),
        frames: None,
        fires: fires.collect(),
    })
}
