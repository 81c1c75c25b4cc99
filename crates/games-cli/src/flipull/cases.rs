//! The puzzles of an input, as the commands take them.

use std::sync::Once;

use anyhow::Result;
use flipull_engine::{Format, Puzzle, Reader};

use crate::args::common::CaseArgs;
use crate::args::terms::TermArgs;
use crate::input::Input;
use crate::{cases, report};

/// A puzzle under the flags of the call.
pub struct Entry {
    pub puzzle: Puzzle,
    /// Whether it is a stage or a bare board, which fills its file and is named after it.
    pub is_whole_file: bool,
}

/// The puzzles of `input`, as [`cases::all`] gives them.
pub fn read(input: Input, terms: TermArgs) -> impl Iterator<Item = Result<Entry>> + Send {
    let (puzzles, unopened) = match input.open() {
        Ok(source) => (Some(cases::all(input.clone(), source, Reader::format)), None),
        Err(error) => (None, Some(Err(error))),
    };
    puzzles.into_iter().flatten().chain(unopened).map(move |read| {
        let (puzzle, format) = read?;
        let is_whole_file = format != Format::Contest;
        Ok(Entry { puzzle: completed(puzzle, format, &input, terms), is_whole_file })
    })
}

/// The puzzle that `args` name, and a way to ask whether another comes after it.
pub fn pick(args: &CaseArgs, terms: TermArgs) -> Result<(Puzzle, impl FnOnce() -> bool + use<>)> {
    let file = &args.file;
    let (puzzle, mut rest) = cases::pick::<Reader<_>, _, _>(file, file.open()?, args.number())?;
    Ok((completed(puzzle, rest.format(), file, terms), move || rest.next().is_some()))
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
