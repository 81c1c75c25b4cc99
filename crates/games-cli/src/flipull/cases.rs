//! The puzzles of an input, as the commands take them.

use std::iter;
use std::sync::Once;

use anyhow::Result;
use flipull_engine::{Format, Puzzle, PuzzleGrammar};

use crate::args::common::CaseArgs;
use crate::args::terms::TermArgs;
use crate::cases::Reader;
use crate::input::Input;
use crate::report;

/// A puzzle under the flags of the call.
pub struct Entry {
    pub puzzle: Puzzle,
    /// Whether it is a stage or a bare board, which fills its file and is named after it.
    pub is_whole_file: bool,
}

pub fn reader(input: &Input) -> Result<Reader<PuzzleGrammar>> {
    Reader::open(input, "three numbers start a Colorville game; try `games colorville`")
}

/// The puzzles of `input`, or why it cannot be opened.
pub fn read(input: Input, terms: TermArgs) -> impl Iterator<Item = Result<Entry>> + Send {
    let (mut reader, unopened) = match reader(&input) {
        Ok(reader) => (Some(reader), None),
        Err(error) => (None, Some(Err(error))),
    };
    let next = move || {
        let reader = reader.as_mut()?;
        let (puzzle, format) = (reader.next()?, reader.cases.grammar().format());
        let is_whole_file = format != Format::Contest;
        Some(puzzle.map(|puzzle| Entry {
            puzzle: completed(puzzle, format, &input, terms),
            is_whole_file,
        }))
    };
    iter::from_fn(next).chain(unopened)
}

/// The puzzle that `args` name, and a way to ask whether another comes after it.
pub fn pick(args: &CaseArgs, terms: TermArgs) -> Result<(Puzzle, impl FnOnce() -> bool + use<>)> {
    let mut reader = reader(&args.file)?;
    let (puzzle, format) = (reader.pick(args.number())?, reader.cases.grammar().format());
    Ok((completed(puzzle, format, &args.file, terms), move || reader.cases.next().is_some()))
}

fn completed(mut puzzle: Puzzle, format: Format, input: &Input, terms: TermArgs) -> Puzzle {
    static ASSUMPTIONS: Once = Once::new();
    if format != Format::Contest {
        if let (Format::BareBoard, Some(assumed)) = (format, terms.assumptions(&puzzle)) {
            ASSUMPTIONS.call_once(|| report::note(&assumed));
        }
        puzzle = puzzle.with_name(input.stem());
    }
    terms.apply(puzzle)
}
