//! A screen that a player has copied by tapping.

use flipull_engine::{Goal, Position, Puzzle, Reader, Replay};
use games_view::flipull::Unit;
use wasm_bindgen::prelude::wasm_bindgen;

use super::files::{Note, Reading};
use super::link::Link;
use crate::json;

/// Reads `rows` as those of a stage file, and gives what a file would.
#[wasm_bindgen(js_name = readSketch)]
pub fn read_sketch(rows: &str, hand: &str, target: usize, plays_out: bool) -> String {
    let text = format!("normal {target}\n{rows}");
    let mut reader = Reader::new(text.as_bytes());
    let stage = reader.next().map(|stage| stage.and_then(|stage| Ok((stage, hand.parse()?))));
    // The player sees no lines and columns of text, so only the causes are told.
    let warnings = reader
        .take_warnings()
        .into_iter()
        .map(|warning| Note::plain(false, sentence(warning.message())));
    let mut reading = Reading { cases: Vec::new(), notes: warnings.collect() };
    match stage {
        Some(Ok((stage, hand))) if stage.start().board().blocks() > 0 => {
            let start = Position::new(stage.start().board(), hand);
            let puzzle: Puzzle = stage.with_start(start).with_goal(if plays_out {
                Goal::PlayOut
            } else {
                Goal::Reach
            });
            let link = Link::Solve(Replay::new(&puzzle.with_name("Your board")), Unit::Fires);
            reading.cases.push((String::new(), link.text()));
        }
        Some(Err(fault)) => {
            reading.notes.push(Note::plain(true, sentence(fault.diagnostic().message())));
        }
        _ => reading.notes.push(Note::plain(true, "The board has no block yet.".into())),
    }
    json(&reading)
}

fn sentence(cause: &str) -> String {
    let (first, rest) = cause.split_at_checked(1).unwrap_or(("", cause));
    format!("{}{rest}.", first.to_uppercase())
}
