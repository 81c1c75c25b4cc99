//! `games flipull replay`.

use anyhow::Result;
use flipull_engine::Replay;
use flipull_search::Outcome;
use games_view::flipull::{Ending, Story};

use super::cases;
use crate::args::PictureArgs;
use crate::args::flipull::LineArgs;
use crate::destination::Destination;
use crate::exit::Exit;
use crate::report;

pub fn run(line: &LineArgs, picture: &PictureArgs) -> Result<Exit> {
    let destination = Destination::new(picture, &line.case.file)?;
    let puzzle = cases::pick(&line.case, line.goal)?;
    let (steps, mut ending) = match &line.steps {
        Some(steps) => (steps.0.clone(), Ending::Given),
        None => match flipull_search::solve(&puzzle, &line.limits.for_one_case()) {
            Outcome::Optimal(solution) => (solution.steps().to_vec(), Ending::FewestFires),
            Outcome::Unsolvable => (Vec::new(), Ending::Unsolvable),
            Outcome::Stopped { reason, lower_bound, .. } => {
                report::note(&format!(
                    "stopped by {reason}; a win takes at least {lower_bound} fires"
                ));
                return Ok(Exit::Stopped);
            }
        },
    };
    let mut replay = Replay::new(&puzzle);
    if let Err(why) = replay.fire_all(&steps) {
        ending = Ending::Illegal(steps[replay.fires().len()], why);
    }
    let story = Story::new(line.case.case.get(), &replay, ending);
    destination.show(|| Ok(story.picture()), story.text())?;
    Ok(if replay.fires().len() < steps.len() { Exit::No } else { Exit::Done })
}
