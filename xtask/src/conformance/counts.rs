//! Contest files with a table of each case's fewest fires and number of shortest solutions.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{TIMEOUT, table};
use crate::process::{self, Run};
use crate::reference::flipull;

/// `input` is `NAME.in`, and its table is `NAME.tsv`.
pub fn run(binary: &Path, input: &Path) -> Result<Duration> {
    let mut command = Command::new(binary);
    let run = Run::within(TIMEOUT, command.args(["flipull", "--count", "--format=json"]), input)?;
    let (output, rows) = (run.output()?, table::read(&input.with_extension("tsv"))?);
    let cases = flipull::parse(&process::read(input)?, false)?;
    ensure!([output.lines().count(), cases.len()] == [rows.len(); 2], "a case has no answer");
    for ((line, row), case) in output.lines().zip(rows).zip(cases) {
        let answer: Value = serde_json::from_str(line)?;
        for key in ["fires", "solutions"] {
            let (found, right) = (answer[key].as_i64().unwrap_or(-1), &row[key]);
            ensure!(Ok(found) == right.parse(), "{}: {found} {key}, not {right}", case.name);
        }
        if let Some(steps) = serde_json::from_value::<Option<Vec<_>>>(answer["steps"].clone())? {
            case.replay(&steps).with_context(|| case.name.clone())?;
        }
    }
    Ok(run.time)
}
