//! The puzzles of an input, as the commands take them.

use std::sync::Once;
use std::{env, iter};

use anyhow::Result;
use flipull_engine::{Board, Format, Playfield, Puzzle, PuzzleGrammar, ReadError, Screen};
use games_parse::escape;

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
    static ASSUMPTIONS: Once = Once::new();
    let format = reader.cases.grammar().format();
    if format == Format::BareBoard && terms.lanes.is_none() {
        let error = no_ceiling(puzzle.start().board(), input);
        return Err(input.fault(reader.cases.locate_last(error)));
    }
    if let (Format::Screen | Format::BareBoard, Some(assumed)) =
        (format, terms.assumptions(&puzzle))
    {
        ASSUMPTIONS.call_once(|| report::note(&assumed));
    }
    let is_whole_file = format != Format::Contest;
    let puzzle = if is_whole_file { puzzle.with_name(input.stem()) } else { puzzle };
    Ok(Entry { puzzle: terms.apply(puzzle), is_whole_file })
}

/// It ends in this very call, with a screen on standard input in place of `input`.
fn no_ceiling(board: Board, input: &Input) -> ReadError {
    let screen = Screen::new(&Playfield::usual(), board);
    let words = env::args_os().skip(1).map(|word| match word.to_string_lossy() {
        file if file == input.argument() => "-".into(),
        word => shell_word(&escape(&word)),
    });
    let call = Vec::from_iter(words).join(" ");
    ReadError::syntax("these rows have no ceiling, so it is not known where the high steps fire")
        .with_help(format!(
            "type the whole screen: 12 rows, with `w` for a wall, `p` for a pipe and `.` for an empty \
             row. Or give `--lanes`.\n\n\
             Here are your rows under the usual ceiling. Correct it where yours differs, and run:\n\n\
             echo '{screen}' | games {call}"
        ))
}

fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_=./,".contains(c);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word.into(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
