//! Standard output.

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;

/// Writes `text` at once. Its colours stay only on a terminal, and only without `NO_COLOR`.
pub fn print(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(failed)
}

/// Writes many lines as they are made.
pub fn print_all(mut pieces: impl Iterator<Item = String>) -> Result<()> {
    loop {
        let text: String = pieces.by_ref().take(256).collect();
        if text.is_empty() {
            return Ok(());
        }
        print(&text)?;
    }
}

pub fn failed(error: io::Error) -> anyhow::Error {
    anyhow::Error::new(error).context("cannot write the output")
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// One line of JSON. It also escapes the control characters that JSON allows raw.
pub fn json_line(value: &impl Serialize) -> Result<String> {
    let mut line = String::new();
    for c in serde_json::to_string(value)?.chars() {
        if games_parse::is_hidden(c) {
            line += &format!("\\u{:04x}", u32::from(c));
        } else {
            line.push(c);
        }
    }
    Ok(line + "\n")
}
