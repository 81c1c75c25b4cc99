//! A route: the steps of a play, as people give them and as speedrunners write them.

use std::fmt::{self, Display, Write};

use flipull_engine::{Puzzle, Replay, Step, Timing};
use games_view::flipull::Ending;

use crate::args::flipull::LineArgs;
use crate::report;

pub fn numbers(steps: &[Step]) -> Vec<u8> {
    steps.iter().map(|step| step.get()).collect()
}

/// The steps' numbers, with a space between two.
pub fn list(steps: &[Step]) -> impl Display {
    joined(steps, Step::get, ' ')
}

pub fn screen_rows(steps: &[Step]) -> impl Display {
    joined(steps, Step::screen_row, ',')
}

fn joined(steps: &[Step], number: fn(Step) -> u8, separator: char) -> impl Display {
    fmt::from_fn(move |f| {
        let Some((&first, rest)) = steps.split_first() else { return Ok(()) };
        number(first).fmt(f)?;
        rest.iter().try_for_each(|&step| f.write_char(separator).and(number(step).fmt(f)))
    })
}

pub fn input_log(timing: Timing, replay: &Replay) -> String {
    timing.inputs(replay).iter().map(|input| format!("{input}\n")).collect()
}

/// Plays the route that `line` gives, if it gives one, as far as it is legal.
pub fn play_given(puzzle: &Puzzle, line: &LineArgs) -> Option<(Replay, Ending)> {
    let given = line.steps.as_ref().or(line.rows.as_ref())?;
    let (replay, ending) = play(puzzle, &given.steps);
    if line.steps.is_some() && given.has_commas {
        let as_rows: Vec<Step> =
            given.steps.iter().flat_map(|step| Step::from_screen_row(step.get())).collect();
        let success = |replay: &Replay, ending| {
            (ending == Ending::Given, ending == Ending::Given && replay.is_won())
        };
        let (mirrored, mirrored_ending) = play(puzzle, &as_rows);
        if success(&mirrored, mirrored_ending) > success(&replay, ending) {
            report::note(&format!(
                "these numbers work as screen rows: try `--rows {}`",
                screen_rows(&as_rows)
            ));
        }
    }
    Some((replay, ending))
}

/// Plays `steps` as far as they are legal.
pub fn play(puzzle: &Puzzle, steps: &[Step]) -> (Replay, Ending) {
    let mut replay = Replay::new(puzzle);
    let ending = match replay.fire_all(steps) {
        Ok(()) => Ending::Given,
        Err(why) => Ending::Illegal(steps[replay.fires().len()], why),
    };
    (replay, ending)
}
