//! Standard error: faults as a compiler shows them, warnings and notes.

use std::fmt;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use games_parse::{Diagnostic, escape};
use textwrap::core::display_width;

use crate::progress;

const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const MARGIN: Style = AnsiColor::Blue.on_default().bold();

/// An error at a place in a file.
#[derive(Debug)]
pub struct Fault {
    pub file: String,
    pub error: games_parse::Error,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.error)
    }
}

impl std::error::Error for Fault {}

pub fn error(error: &anyhow::Error) {
    match error.downcast_ref::<Fault>() {
        Some(fault) => line(&placed(&fault.file, "error", ERROR, fault.error.diagnostic())),
        None => line(&format!("{ERROR}error{ERROR:#}: {}", escape(&format!("{error:#}")))),
    }
}

pub fn warning(file: &str, warning: &Diagnostic) {
    line(&placed(file, "warning", WARNING, warning));
}

/// A warning that has no place in a file.
pub fn caution(text: &str) {
    line(&format!("{WARNING}warning{WARNING:#}: {}", escape(text)));
}

pub fn note(text: &str) {
    line(&format!("{MARGIN}note{MARGIN:#}: {}", escape(text)));
}

/// `text` must be escaped already.
pub fn line(text: &str) {
    let mut stderr = anstream::stderr().lock();
    // There is nowhere left to report a failure of standard error.
    let _ = progress::erase().and_then(|()| stderr.write_all(format!("{text}\n").as_bytes()));
}

fn placed(file: &str, level: &str, style: Style, diagnostic: &Diagnostic) -> String {
    let position = diagnostic.position();
    let case = diagnostic.case().map(|case| format!("case {case}: ")).unwrap_or_default();
    let mut text = format!(
        "{}:{position}: {style}{level}{style:#}: {case}{}",
        escape(file),
        diagnostic.message()
    );
    let number = position.line().to_string();
    let margin = " ".repeat(number.len());
    if let Some(excerpt) = diagnostic.excerpt() {
        let source =
            [&excerpt.before, &excerpt.marked, &excerpt.after].map(String::as_str).concat();
        let indent = " ".repeat(display_width(&excerpt.before));
        let carets = "^".repeat(display_width(&excerpt.marked).max(1));
        text += &format!("\n {MARGIN}{number} |{MARGIN:#} {}", source.trim_end());
        text += &format!("\n {MARGIN}{margin} |{MARGIN:#} {indent}{style}{carets}{style:#}");
    }
    if let Some(help) = diagnostic.help() {
        text += &format!("\n {MARGIN}{margin} ={MARGIN:#} help: {help}");
    }
    text
}
