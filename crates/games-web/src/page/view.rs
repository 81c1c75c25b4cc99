//! All that the page shows of a game.

use flipull_engine::{Replay, Step};
use flipull_search::{Analysis, Value};
use games_parse::{counted, escape};
use games_view::flipull::{Action, Answer, Game, Mark, Scene, Search, Unit, way};
use serde::Serialize;

use super::queue::Pending;

const ACTIONS: [(&str, Action); 12] = [
    ("up", Action::Up),
    ("down", Action::Down),
    ("fire", Action::Fire),
    ("undo", Action::Undo),
    ("redo", Action::Redo),
    ("restart", Action::Restart),
    ("hint", Action::Hint),
    ("winnable", Action::AskIfWinnable),
    ("solution", Action::ShowSolution),
    ("next", Action::Next),
    ("previous", Action::Previous),
    ("dismiss", Action::Dismiss),
];

pub(super) fn action(name: &str) -> Option<Action> {
    ACTIONS.into_iter().find_map(|(known, action)| (known == name).then_some(action))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    title: String,
    lesson: &'static str,
    facts: Vec<(&'static str, String)>,
    goal: String,
    news: String,
    can_redo: bool,
    is_showing: bool,
    /// `None` while the puzzle is being dealt.
    play: Option<Play>,
    solving: Option<Solving>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Play {
    name: String,
    scene: Scene,
    /// The fire that was just made.
    flight: Option<Scene>,
    /// The position in words, for a screen reader.
    description: String,
    rungs: Vec<Rung>,
    steps: Vec<u8>,
    is_won: bool,
}

#[derive(Serialize)]
struct Rung {
    words: String,
    /// Its value in a few characters, and what sort that is.
    badge: Option<(String, &'static str)>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Solving {
    hint: String,
    best_step: Option<u8>,
    optimum: Vec<u8>,
    /// What the optimum costs.
    cost: Option<String>,
    hand: String,
    target: usize,
    has_frames: bool,
    in_frames: bool,
}

impl View {
    pub(super) fn new(
        game: &Game<Pending>,
        ratings: Option<(Unit, &Pending)>,
        has_fired: bool,
    ) -> Self {
        let status = game.status();
        let analysis = ratings.and_then(|(unit, ratings)| match ratings.answer()? {
            Answer::Rated(analysis) => Some((unit, analysis)),
            _ => None,
        });
        let play = game.replay().zip(game.scene()).map(|(replay, scene)| Play {
            name: escape(replay.puzzle().name()).into(),
            scene,
            flight: replay
                .fires()
                .last()
                .filter(|_| has_fired)
                .map(|(step, shot)| Scene::firing(replay.puzzle(), *step, shot)),
            description: description(replay),
            rungs: Step::all().map(|step| Rung::new(replay, step, analysis)).collect(),
            steps: replay.steps().into_iter().map(Step::get).collect(),
            is_won: replay.is_won(),
        });
        let solving = ratings
            .zip(game.replay())
            .map(|((unit, ratings), replay)| Solving::new(game, replay, unit, ratings));
        Self {
            title: game.title(),
            lesson: game.lesson(),
            facts: status.facts,
            goal: status.goal,
            news: status.news,
            can_redo: game.can_redo(),
            is_showing: game.is_showing(),
            play,
            solving,
        }
    }
}

fn description(replay: &Replay) -> String {
    let (board, hand) = (replay.position().board().to_string(), replay.position().hand());
    let spelt = |row: &str| {
        row.chars()
            .map(|cell| if cell == '.' { "gap".into() } else { cell.to_string() })
            .collect::<Vec<_>>()
            .join(" ")
    };
    let rows: Vec<String> = board.lines().map(spelt).collect();
    format!("{hand} in hand. The rows from the top, each from the wall: {}.", rows.join("; "))
}

impl Rung {
    fn new(replay: &Replay, step: Step, analysis: Option<(Unit, &Analysis)>) -> Self {
        let effect = match replay.preview(step) {
            Ok(shot) => {
                format!("{}, removes {}", way(replay.puzzle().ladder().lane(step)), shot.removed())
            }
            Err(_) => "no fire".into(),
        };
        let rated = analysis.filter(|_| !replay.is_won()).and_then(|(unit, analysis)| {
            let value = analysis.moves.iter().find(|rated| rated.step == step)?.value;
            let badge = match value {
                Value::Wins(cost) => {
                    (cost.to_string(), if value == analysis.value { "best" } else { "wins" })
                }
                Value::Loses => ("lose".into(), "loses"),
                Value::AtLeast(_) => ("?".into(), "unknown"),
            };
            Some((format!(", {}", unit.rating(value, analysis.value)), badge))
        });
        let (rating, badge) = rated.unzip();
        Self { words: format!("Step {step}: {effect}{}", rating.unwrap_or_default()), badge }
    }
}

impl Solving {
    fn new(game: &Game<Pending>, replay: &Replay, unit: Unit, ratings: &Pending) -> Self {
        let (puzzle, optimum) =
            (replay.puzzle(), game.solution().map_or(&[][..], |best| best.steps()));
        let on_optimum =
            optimum.strip_prefix(&replay.steps()[..]).and_then(|rest| rest.first().copied());
        let (hint, best_step) = match ratings.answer() {
            Some(Answer::Rated(analysis)) => {
                // Of equal steps, the hint names the first.
                let mut analysis = analysis.clone();
                analysis.moves.sort_by_key(|rated| Some(rated.step) != on_optimum);
                let wins = analysis.moves.iter().filter(|rated| rated.value.fires().is_some());
                let best = wins.min_by_key(|rated| rated.value.fires()).map(|rated| rated.step);
                let stopped =
                    analysis.stopped.map(|reason| format!(" The search stopped at {reason}."));
                (unit.hint(replay, &analysis) + &stopped.unwrap_or_default(), best)
            }
            Some(Answer::Failed(why)) => (format!("No answer: {why}."), None),
            _ => ("Thinking...".into(), None),
        };
        let cost = game.solution().map(|best| {
            let frames = best.frames().map(|frames| format!("{}, ", counted(frames, "frame")));
            frames.unwrap_or_default() + &counted(best.fires(), "fire")
        });
        Self {
            hint,
            best_step: on_optimum.or(best_step).filter(|_| !replay.is_won()).map(Step::get),
            optimum: optimum.iter().map(|step| step.get()).collect(),
            cost,
            hand: puzzle.start().hand().to_string(),
            target: puzzle.target(),
            has_frames: puzzle.timing().is_some(),
            in_frames: unit == Unit::Frames,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entry {
    label: String,
    mark: Option<Mark>,
    is_here: bool,
}

pub(super) fn contents(game: &Game<Pending>) -> Vec<(String, Vec<Entry>)> {
    let entry = |entry: games_view::flipull::Entry| Entry {
        is_here: entry.place == game.place(),
        label: entry.label,
        mark: entry.mark,
    };
    let rows = game.contents().rows.into_iter();
    rows.map(|(heading, entries)| (heading, entries.into_iter().map(entry).collect())).collect()
}
