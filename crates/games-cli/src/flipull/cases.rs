//! The puzzles of an input, as the commands take them.

use std::iter;

use anyhow::Result;
use flipull_engine::{Format, Puzzle, PuzzleGrammar};

use super::missing_terms;
use crate::args::common::CaseArgs;
use crate::args::terms::TermArgs;
use crate::cases::Reader;
use crate::input::Input;
use crate::report;

/// A puzzle under the flags of the call.
pub struct Entry {
    pub puzzle: Puzzle,
    /// Whether it fills its file and is named after it, as all but a contest case does.
    pub is_whole_file: bool,
}

pub const OTHER_GAME: &str = "three numbers start a Colorville game; try `games colorville`";

fn reader(input: &Input) -> Result<Reader<PuzzleGrammar>> {
    if input.is_keyboard() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter end" } else { "Ctrl-D ends" };
        report::note(&format!("reading the keyboard; {end} a screen, after its last line"));
    }
    Reader::open(input, OTHER_GAME)
}

/// The puzzles of `input`, or why it cannot be opened.
pub fn read(input: Input, terms: TermArgs) -> impl Iterator<Item = Result<Entry>> + Send {
    let (mut reader, unopened) = match reader(&input) {
        Ok(reader) => (Some(reader), None),
        Err(error) => (None, Some(Err(error))),
    };
    let next = move || {
        let reader = reader.as_mut()?;
        Some(reader.next()?.and_then(|puzzle| completed(puzzle, reader, &input, terms)))
    };
    iter::from_fn(next).chain(unopened)
}

/// The puzzle that `args` name, and a way to ask whether another comes after it.
pub fn pick(args: &CaseArgs, terms: TermArgs) -> Result<(Puzzle, impl FnOnce() -> bool + use<>)> {
    let mut reader = reader(&args.file)?;
    let entry = completed(reader.pick(args.number())?, &reader, &args.file, terms)?;
    Ok((entry.puzzle, move || reader.cases.next().is_some()))
}

/// `puzzle`, which `reader` has just read from `input`, under `terms`.
fn completed(
    puzzle: Puzzle,
    reader: &Reader<PuzzleGrammar>,
    input: &Input,
    terms: TermArgs,
) -> Result<Entry> {
    let format = reader.cases.grammar().format();
    if let Some(error) = missing_terms::error(&puzzle, format, terms, input) {
        return Err(input.fault(reader.cases.locate_last(error)));
    }
    let is_whole_file = format != Format::Contest;
    let puzzle = if is_whole_file { puzzle.with_name(input.stem()) } else { puzzle };
    Ok(Entry { puzzle: terms.apply(puzzle), is_whole_file })
}
