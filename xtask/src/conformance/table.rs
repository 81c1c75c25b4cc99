//! Tables of expected results: a line of column names, then rows, with tabs between the cells.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use crate::process;

/// The cells, by the name of their column.
pub type Row = HashMap<String, String>;

/// The rows of the table at `path`, or none if there is no such file.
pub fn read(path: &Path) -> Result<Vec<Row>> {
    let text = if path.is_file() { process::read(path)? } else { String::new() };
    Ok(parse(&text, '\t'))
}

pub fn parse(text: &str, separator: char) -> Vec<Row> {
    let mut lines = text.lines().map(|line| line.split(separator).map(str::to_owned));
    let header: Vec<String> = lines.next().into_iter().flatten().collect();
    lines.map(|cells| header.iter().cloned().zip(cells).collect()).collect()
}
