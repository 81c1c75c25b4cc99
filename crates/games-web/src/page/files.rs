//! A pasted or dropped file, read as the command reads it.

use colorville_engine::Game;
use flipull_engine::{Format, Puzzle, Replay};
use games_parse::{Diagnostic, Error, counted, escape};
use games_view::flipull::Unit;
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use super::link::Link;
use crate::json;

/// The most cases of a file that the page lists.
const MOST_CASES: usize = 1000;

#[derive(Default, Serialize)]
pub(super) struct Reading {
    /// The name and the link of each case.
    pub(super) cases: Vec<(String, String)>,
    pub(super) notes: Vec<Note>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Note {
    is_error: bool,
    text: String,
    /// The line that it is about: the text before the cause, the cause, and the text after it.
    excerpt: Option<[String; 3]>,
}

impl Note {
    pub(super) fn plain(is_error: bool, text: String) -> Self {
        Self { is_error, text, excerpt: None }
    }

    fn placed(is_error: bool, diagnostic: &Diagnostic) -> Self {
        let excerpt =
            diagnostic.excerpt().cloned().map(|line| [line.before, line.marked, line.after]);
        Self { is_error, text: diagnostic.to_string(), excerpt }
    }
}

/// The cases of a Flipull file whose name has this `stem`, and what there is to say about it.
#[wasm_bindgen(js_name = readPuzzles)]
pub fn read_puzzles(bytes: &[u8], stem: &str) -> String {
    let (mut reader, mut reading) = (flipull_engine::Reader::new(bytes), Reading::default());
    let next =
        || reader.next().map(|puzzle| (puzzle, reader.confirm_end(), reader.take_warnings()));
    let puzzles = reading
        .take::<Puzzle>(next, "three numbers start a game of Colorville, which has its own page");
    for mut puzzle in puzzles {
        if reader.format() != Format::Contest {
            if reader.format() == Format::BareBoard {
                let (hand, target) = (puzzle.start().hand(), puzzle.target());
                let assumed = format!(
                    "A bare board: assumed {hand} in hand, a target of {target}, and every lane."
                );
                reading.notes.push(Note::plain(false, assumed));
            }
            puzzle = puzzle.with_name(stem);
        }
        reading.cases.push((
            escape(puzzle.name()).into(),
            Link::Solve(Replay::new(&puzzle), Unit::Fires).text(),
        ));
    }
    json(&reading)
}

/// As [`read_puzzles`], for Colorville.
#[wasm_bindgen(js_name = readGames)]
pub fn read_games(bytes: &[u8]) -> String {
    let (mut reader, mut reading) = (colorville_engine::Reader::new(bytes), Reading::default());
    let next = || reader.next().map(|game| (game, reader.confirm_end(), reader.take_warnings()));
    for game in reading.take::<Game>(next, "if this is Flipull input, open it under Solve") {
        let name = format!(
            "{}, {}",
            counted(game.players(), "player"),
            counted(game.board().squares(), "square")
        );
        reading.cases.push((name, Link::Colorville(game, 0).text()));
    }
    json(&reading)
}

/// A case, whether it ends where it should, and the warnings up to there.
type Read<T> = (Result<T, Error>, Result<(), Error>, Vec<Diagnostic>);

impl Reading {
    /// The whole cases before any fault. It notes all else.
    fn take<T>(&mut self, next: impl FnMut() -> Option<Read<T>>, other_game: &str) -> Vec<T> {
        let mut cases = Vec::new();
        for (case, end, warnings) in std::iter::from_fn(next) {
            self.notes.extend(warnings.iter().map(|warning| Note::placed(false, warning)));
            if cases.len() == MOST_CASES {
                self.notes.push(Note::plain(
                    false,
                    format!("Only the first {MOST_CASES} cases are listed."),
                ));
                break;
            }
            if let Err(fault) = case.map(|case| cases.push(case)).and(end) {
                if fault.diagnostic().case() == Some(cases.len() as u64) {
                    cases.pop();
                }
                let fault =
                    if fault.is_in_another_format() { fault.with_help(other_game) } else { fault };
                self.notes.push(Note::placed(true, fault.diagnostic()));
                return cases;
            }
        }
        if cases.is_empty() {
            self.notes.push(Note::plain(true, "The input has no case.".into()));
        }
        cases
    }
}
