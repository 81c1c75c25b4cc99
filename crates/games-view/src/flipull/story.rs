//! A play as a row of captioned scenes, which the text and the picture both tell.

use flipull_engine::{Goal, Hand, IllegalFire, Puzzle, Replay, Restrictions, Shot, Step};
use games_parse::{counted, escape};

use super::panel::Panel;
use super::scene::Scene;
use super::{picture, tiles};
use crate::Line;
use crate::text::paragraph;

/// A play, with a captioned scene for each fire and one for the end.
#[derive(Clone, Debug)]
pub struct Story {
    /// It holds the puzzle's name, not yet escaped.
    pub(super) title: String,
    /// The lines of text before the first scene.
    pub(super) head: Vec<Line>,
    pub(super) panels: Vec<Panel>,
    pub(super) ending: String,
}

/// How the steps of a story came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// They are proven to be the fewest.
    FewestFires,
    /// They are proven to be the fastest.
    FewestFrames,
    /// There are none, since nothing wins.
    Unsolvable,
    /// Someone chose them.
    Given,
    /// Someone chose them, and then this step, which is illegal.
    Illegal(Step, IllegalFire),
}

impl Story {
    /// The fires of `replay`, whose puzzle is number `case` of its file.
    pub fn new(case: usize, replay: &Replay, ending: Ending) -> Self {
        let puzzle = replay.puzzle();
        let fire = |(number, (step, shot)): (usize, &(Step, Shot))| Panel {
            scene: Scene::firing(puzzle, *step, shot),
            heading: format!("Fire {number}: step {step} ({})", puzzle.ladder().lane(*step)),
            notes: notes(shot),
        };
        let mut panels: Vec<Panel> = (1..).zip(replay.fires()).map(fire).collect();
        let (position, fires) = (replay.position(), replay.fires().len());
        let (heading, player) = match ending {
            Ending::Illegal(step, _) => {
                (format!("Fire {}: step {step} is illegal", fires + 1), Some(step))
            }
            _ if replay.is_won() => ("Won".into(), None),
            _ => ("Not won".into(), None),
        };
        let notes =
            vec![format!("{} in hand", position.hand()), blocks_left(position.board().blocks())];
        panels.push(Panel { scene: Scene::still(puzzle, position, player), heading, notes });
        note_frames(&mut panels, replay);
        let (title, mut head) = (title(case, puzzle), head(case, puzzle));
        head.push(Line::plain(tiles::LEGEND));
        Self { title, head, panels, ending: conclusion(replay, ending) }
    }

    /// The story in lines of at most 80 columns.
    pub fn text(&self) -> Vec<Line> {
        let mut lines = self.head.clone();
        lines.push(Line::default());
        lines.extend(self.panels.iter().flat_map(|panel| panel.text().chain([Line::default()])));
        lines.extend(paragraph(&self.ending));
        lines
    }

    /// The story as one self-contained SVG file.
    pub fn picture(&self) -> String {
        picture::draw(&self.panels, &self.title, &self.ending)
    }

    /// The same story, whose picture has this `title`, and this `conclusion` if one is given.
    pub fn retitled(self, title: String, conclusion: Option<String>) -> Self {
        Self { title, ending: conclusion.unwrap_or(self.ending), ..self }
    }

    /// How it ends, in a sentence or two.
    pub fn conclusion(&self) -> &str {
        &self.ending
    }
}

/// The case, and what wins it.
pub(super) fn head(case: usize, puzzle: &Puzzle) -> Vec<Line> {
    paragraph(&format!("{}\nA win leaves {}.", escape(&title(case, puzzle)), terms(puzzle)))
}

fn title(case: usize, puzzle: &Puzzle) -> String {
    format!("Case {case}: {}", puzzle.name())
}

fn notes(shot: &Shot) -> Vec<String> {
    let magic = if shot.before().hand() == Hand::Magic { "M becomes " } else { "" };
    let joint = if magic.is_empty() { "" } else { "," };
    let end = match shot.swap() {
        Some(swap) => format!("swaps with {}", swap.kind),
        None => "returns from the floor".into(),
    };
    let removal = format!("{magic}{}{joint} removes {}", shot.kind(), shot.removed());
    vec![removal, end, blocks_left(shot.after().board().blocks())]
}

/// Adds to each panel of a stage the frames of its fire or of the clearing, and their running total.
fn note_frames(panels: &mut [Panel], replay: &Replay) {
    let Some(timing) = replay.puzzle().timing() else { return };
    let mut total = 0;
    for (panel, frames) in panels.iter_mut().zip(timing.frames_by_fire(replay)) {
        total += frames;
        panel.notes.push(format!("{}, {total} so far", counted(frames as usize, "frame")));
    }
    if let Some(end) = panels.last_mut().filter(|_| replay.is_won()) {
        let all = timing.frames(replay);
        end.notes.push(format!("{} frames to clear, {all} in all", all - total));
    }
}

pub(super) fn blocks_left(blocks: usize) -> String {
    format!("{} left", counted(blocks, "block"))
}

/// What a win takes.
pub(super) fn terms(puzzle: &Puzzle) -> String {
    let play_out = if puzzle.goal() == Goal::PlayOut { " and no legal fire" } else { "" };
    let Restrictions { forbid_five, forbid_just, max_frames, .. } = puzzle.restrictions();
    let bound = if forbid_just { "fewer than" } else { "at most" };
    let limits = [(puzzle.fire_limit(), "fire"), (max_frames.map(|most| most as usize), "frame")];
    let limits: Vec<_> =
        limits.iter().filter_map(|&(most, unit)| Some(counted(most?, unit))).collect();
    let within = if limits.is_empty() {
        String::new()
    } else {
        format!(", within {}", limits.join(" and "))
    };
    let five = if forbid_five { ", removing at most four at once" } else { "" };
    format!("{bound} {}{play_out}{within}{five}", counted(puzzle.target(), "block"))
}

fn conclusion(replay: &Replay, ending: Ending) -> String {
    let (puzzle, count) = (replay.puzzle(), replay.fires().len());
    let frames = puzzle
        .timing()
        .map(|timing| format!(" That takes {}.", counted(timing.frames(replay) as usize, "frame")));
    let (fires, frames) = (counted(count, "fire"), frames.unwrap_or_default());
    match ending {
        Ending::Illegal(step, why) => {
            format!("Fire {}, from step {step}, is illegal: {why}.", count + 1)
        }
        Ending::Unsolvable => format!("It cannot be won: no play leaves {}.", terms(puzzle)),
        Ending::FewestFires => format!("Won in {fires}, the fewest possible.{frames}"),
        Ending::FewestFrames => {
            format!("Won in {fires}.{}, the fewest possible.", frames.trim_end_matches('.'))
        }
        Ending::Given if replay.is_won() => format!("Won in {fires}.{frames}"),
        Ending::Given => format!("Not won after {fires}: a win leaves {}.{frames}", terms(puzzle)),
    }
}
