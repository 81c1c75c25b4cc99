//! The puzzles of an input, as the commands take them.

use anyhow::Result;
use flipull_engine::{Puzzle, Reader};

use crate::args::CaseArgs;
use crate::args::terms::TermArgs;
use crate::cases;
use crate::input::Input;

/// The puzzles of `input`, as [`cases::all`] gives them.
pub fn read(input: Input, terms: TermArgs) -> impl Iterator<Item = Result<(Puzzle, bool)>> + Send {
    let (puzzles, unopened) = match input.open() {
        Ok(source) => (Some(cases::all::<Reader<_>, _, _>(input.clone(), source)), None),
        Err(error) => (None, Some(Err(error))),
    };
    let puzzles = puzzles.into_iter().flatten().chain(unopened);
    puzzles.map(move |read| {
        read.map(|(puzzle, is_followed)| (terms.apply(named(puzzle, &input)), is_followed))
    })
}

pub fn pick(CaseArgs { file, case }: &CaseArgs, terms: TermArgs) -> Result<Puzzle> {
    let puzzle = cases::pick::<Reader<_>, _, _>(file, file.open()?, case.get())?;
    Ok(terms.apply(named(puzzle, file)))
}

/// A stage is named after its file.
fn named(puzzle: Puzzle, input: &Input) -> Puzzle {
    if puzzle.playfield().is_some() { puzzle.with_name(input.stem()) } else { puzzle }
}
