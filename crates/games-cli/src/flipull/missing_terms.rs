//! What typed rows do not tell. A guess would give advice for another game, so the flags must.

use std::env;

use flipull_engine::{Format, Playfield, Puzzle, ReadError, Screen};
use games_parse::escape;

use crate::args::terms::TermArgs;
use crate::input::Input;

/// The error that names all that `terms` leave unknown about `puzzle`, which `input` has in this `format`.
pub fn error(puzzle: &Puzzle, format: Format, terms: TermArgs, input: &Input) -> Option<ReadError> {
    if !matches!(format, Format::Screen | Format::BareBoard) {
        return None;
    }
    let (mut names, mut remedies, mut flags) = (Vec::new(), Vec::new(), String::new());
    if terms.hand.is_none() {
        let remedy = "Give `--hand K`, the block that you hold: T, O, '#', X, or M for magic.";
        names.push("the hand");
        remedies.push(remedy.into());
        flags += " --hand K";
    }
    if terms.target.is_none() {
        let remedy = "Give `--target B`, the most blocks that a win leaves. It is 3 in advance \
                      mode, and each normal stage has its own.";
        names.push("the target");
        remedies.push(remedy.into());
        flags += " --target B";
    }
    if format == Format::BareBoard && terms.lanes.is_none() {
        let screen = Screen::new(&Playfield::usual(), puzzle.start().board());
        let remedy = format!(
            "Give `--lanes`, or type the whole screen: 12 rows, with `w` for a wall, `p` for a pipe \
             and `.` for an empty row.\n\n\
             Here are your rows under the usual ceiling. Correct it where yours differs, and run:\n\n\
             echo '{screen}' | games {}{flags}",
            call_on_stdin(input)
        );
        names.push("the ceiling");
        remedies.push(remedy);
    }
    let names = match names.split_last()? {
        (only, []) => only.to_string(),
        (last, others) => format!("{} or {last}", others.join(", ")),
    };
    let error = ReadError::syntax(format!("these rows do not tell {names}"));
    Some(error.with_help(remedies.join("\n")))
}

/// The arguments of this very call, with standard input in place of `input`.
fn call_on_stdin(input: &Input) -> String {
    let words = env::args_os().skip(1).map(|word| match word.to_string_lossy() {
        file if file == input.argument() => "-".into(),
        word => shell_word(&escape(&word)),
    });
    Vec::from_iter(words).join(" ")
}

fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_=./,".contains(c);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word.into(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
