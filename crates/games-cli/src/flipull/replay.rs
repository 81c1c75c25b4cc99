//! `games flipull replay`.

use anstyle::{Ansi256Color, Style};
use anyhow::Result;
use flipull_engine::{Puzzle, Replay};
use flipull_search::Outcome;
use games_parse::escape;

use super::story::{self, Ending, Panel, Story};
use super::tiles::{self, Ink};
use super::{cases, picture};
use crate::args::PictureArgs;
use crate::args::flipull::LineArgs;
use crate::destination::Destination;
use crate::exit::Exit;
use crate::report;

const PAGE_WIDTH: usize = 80;

pub fn run(line: &LineArgs, picture: &PictureArgs) -> Result<Exit> {
    let destination = Destination::new(picture, &line.case.file)?;
    let puzzle = cases::pick(&line.case, line.goal)?;
    let (steps, mut ending) = match &line.steps {
        Some(steps) => (steps.0.clone(), Ending::Given),
        None => match flipull_search::solve(&puzzle, &line.limits.for_one_case()) {
            Outcome::Optimal(solution) => (solution.steps().to_vec(), Ending::Optimum),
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
    let head = head_text(line.case.case.get(), &puzzle);
    let panels: String = story.panels.iter().map(|panel| panel_text(panel) + "\n").collect();
    let ending = textwrap::fill(&story.ending, PAGE_WIDTH);
    let text = format!("{head}\n{}\n\n{panels}{ending}\n", tiles::LEGEND);
    destination.show(|| Ok(picture::draw(&story)), [text].into_iter())?;
    Ok(if replay.fires().len() < steps.len() { Exit::No } else { Exit::Done })
}

/// The case, and what wins it.
pub fn head_text(case: usize, puzzle: &Puzzle) -> String {
    let (title, terms) = (story::title(case, puzzle), story::terms(puzzle));
    textwrap::fill(&format!("{}\nA win leaves {terms}.", escape(&title)), PAGE_WIDTH)
}

/// The scene, with its heading and notes beside it.
pub fn panel_text(panel: &Panel) -> String {
    let mut notes = [&panel.heading].into_iter().chain(&panel.notes);
    let mut text = String::new();
    for line in tiles::lines(&panel.scene) {
        text.extend(line.iter().map(|(piece, ink)| format!("{0}{piece}{0:#}", style(*ink))));
        if let Some(note) = notes.next() {
            let width: usize = line.iter().map(|(piece, _)| piece.chars().count()).sum();
            text += &(" ".repeat(tiles::LINE_WIDTH - width) + note);
        }
        text.push('\n');
    }
    text
}

fn style(ink: Ink) -> Style {
    match ink.color() {
        Some((color, true)) => Ansi256Color(tiles::BLACK).on(Ansi256Color(color)),
        Some((color, false)) => Ansi256Color(color).on_default(),
        None => Style::new(),
    }
}
