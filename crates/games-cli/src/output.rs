//! Standard output, and files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use anyhow::{Context, Result, bail, ensure};
use games_view::{Ink, Line};
use serde::Serialize;

use crate::input::Input;

/// Counts the starts and the ends of writes, so it is odd during one.
static WRITES: AtomicU64 = AtomicU64::new(0);

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Writes `text` at once. Its colours stay only on a terminal, and only without `NO_COLOR`.
///
/// A pipe that has closed is no error, since the exit code must still give the verdict.
pub fn print(text: &str) -> Result<()> {
    static COLORS: LazyLock<ColorChoice> = LazyLock::new(|| AutoStream::choice(&io::stdout()));
    let mut out = AutoStream::new(io::stdout().lock(), *COLORS);
    WRITES.fetch_add(1, Ordering::Relaxed);
    let written = out.write_all(text.as_bytes()).and_then(|()| out.flush());
    WRITES.fetch_add(1, Ordering::Relaxed);
    written.or_else(fail_unless_closed)
}

/// Whether the reader of the output has gone, so that more answers would be wasted.
pub fn is_closed() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
}

/// A number for the [`print()`] that is under way, if one is.
pub fn write_under_way() -> Option<u64> {
    Some(WRITES.load(Ordering::Relaxed)).filter(|writes| writes % 2 == 1)
}

/// A file to write, which is none of those that the command reads.
pub struct OutputFile(PathBuf);

impl OutputFile {
    pub fn new<'a>(path: PathBuf, inputs: impl IntoIterator<Item = &'a Input>) -> Result<Self> {
        match inputs.into_iter().find(|input| input.is_at(&path)) {
            Some(input) => {
                bail!("will not write over {}: it is the input, {}", path.display(), input.name())
            }
            None => Ok(Self(path)),
        }
    }

    /// Refuses a file that has something in it, unless `is_kind` says that it is of this `kind`. A slip on the
    /// command line must cost no one's work.
    pub fn replacing_only(self, kind: &str, is_kind: impl FnOnce(File) -> bool) -> Result<Self> {
        if fs::metadata(&self.0).is_ok_and(|old| old.is_file() && old.len() > 0) {
            let path = self.0.display();
            let old = File::open(&self.0).with_context(|| format!("cannot read {path}"))?;
            ensure!(is_kind(old), "will not write over {path}, which is no {kind}");
        }
        Ok(self)
    }

    pub fn write(&self, text: &str) -> Result<()> {
        fs::write(&self.0, text).with_context(|| format!("cannot write {}", self.0.display()))
    }
}

pub fn starts_with_any(file: File, starts: &[&str]) -> bool {
    let (most, mut start) = (starts.iter().map(|text| text.len()).max(), Vec::new());
    let is_read = file.take(most.unwrap_or(0) as u64).read_to_end(&mut start).is_ok();
    is_read && starts.iter().any(|text| start.starts_with(text.as_bytes()))
}

/// Writes a view's lines in their colours, as they are made.
pub fn print_lines(lines: impl IntoIterator<Item = Line>) -> Result<()> {
    let mut lines = lines.into_iter().peekable();
    while lines.peek().is_some() && !is_closed() {
        print(&lines.by_ref().take(1024).map(|line| colored(&line) + "\n").collect::<String>())?;
    }
    Ok(())
}

pub fn styled(text: &str, style: Style) -> String {
    format!("{style}{text}{style:#}")
}

/// `line` with the escape codes of its colours.
pub fn colored(line: &Line) -> String {
    let color = |number: Option<u8>| number.map(|number| Ansi256Color(number).into());
    let piece = |(text, ink): (&str, Ink)| {
        let (letters, background) = ink.colors();
        styled(text, Style::new().fg_color(color(letters)).bg_color(color(background)))
    };
    line.pieces().map(piece).collect()
}

pub fn fail_unless_closed(error: io::Error) -> Result<()> {
    if error.kind() != io::ErrorKind::BrokenPipe {
        return Err(error).context("cannot write the output");
    }
    IS_CLOSED.store(true, Ordering::Relaxed);
    Ok(())
}

/// One line of JSON. It also escapes the control characters that JSON allows raw.
pub fn json_line(value: &impl Serialize) -> Result<String> {
    let line = serde_json::to_string(value)? + "\n";
    if line.is_ascii() && !line.contains('\x7F') {
        return Ok(line);
    }
    let escaped = |c: char| match games_parse::is_hidden(c) && c != '\n' {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.into(),
    };
    Ok(line.chars().map(escaped).collect())
}

/// One line of CSV, whose cells stay text in a terminal and in a spreadsheet.
pub fn csv_line(cells: impl IntoIterator<Item = String>) -> Result<String> {
    // A spreadsheet takes such text for a formula, unless an apostrophe comes first.
    let guarded = |text: &str| {
        let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        format!("{guard}{text}")
    };
    // In many countries, it starts a new cell at a semicolon.
    let safe =
        |cell: String| Vec::from_iter(games_parse::escape(&cell).split(';').map(guarded)).join(";");
    let mut line = csv::Writer::from_writer(Vec::new());
    line.write_record(cells.into_iter().map(safe))?;
    Ok(String::from_utf8(line.into_inner()?)?)
}
