//! Folders of Plotting instances. Their `expected.tsv` has the columns `instance` and `fewest_shots`,
//! and perhaps `baseline_expansions`. A `lengths.tsv` beside it has every length of a winning plan.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{TIMEOUT, table};
use crate::process::{self, Run};
use crate::reference::plotting;

/// An instance that takes the baseline more expansions than this takes us seconds.
const QUICK: u64 = 10_000_000;

pub struct Expected {
    pub path: PathBuf,
    pub is_quick: bool,
    /// `None` if there is no plan.
    shots: Option<usize>,
}

/// The instances of `folder`, which has none without such a table.
pub fn expected(folder: &Path) -> Result<Vec<Expected>> {
    let instance = |row: table::Row| {
        let expansions = row.get("baseline_expansions").and_then(|cell| cell.parse().ok());
        Some(Expected {
            path: folder.join(format!("{}.param", row.get("instance")?)),
            is_quick: expansions.unwrap_or(0) <= QUICK,
            shots: row.get("fewest_shots")?.parse().ok(),
        })
    };
    Ok(table::read(&folder.join("expected.tsv"))?.into_iter().filter_map(instance).collect())
}

impl Expected {
    pub fn run(&self, binary: &Path) -> Result<Duration> {
        let run = Run::within(
            TIMEOUT,
            Command::new(binary).args(["plotting", "--format=json"]),
            &self.path,
        )?;
        self.judge(&run.output()?).map(|()| run.time)
    }

    /// `answer` is a line of JSON.
    pub fn judge(&self, answer: &str) -> Result<()> {
        let answer: serde_json::Value = serde_json::from_str(answer)?;
        let shots: Option<Vec<&str>> = answer["shots"]
            .as_array()
            .map(|shots| shots.iter().filter_map(|shot| shot.as_str()).collect());
        let found = shots.as_ref().map(Vec::len);
        ensure!(
            answer["status"] != "stopped" && found == self.shots,
            "{found:?} shots, not {:?}",
            self.shots
        );
        shots.map_or(Ok(()), |shots| plotting::replay(&process::read(&self.path)?, &shots))
    }
}

/// Asks `--exact` for every length of each instance in `lengths.tsv`, and replays its plans.
pub fn run_lengths(binary: &Path, folder: &Path) -> Result<Duration> {
    let (scratch, mut questions) = (tempfile::tempdir()?, Vec::new());
    for row in table::read(&folder.join("lengths.tsv"))? {
        let name = row.get("instance").context("no instance")?;
        let text = process::read(&folder.join(format!("{name}.param")))?;
        let text: String =
            text.split_inclusive('\n').filter(|line| !line.contains("noSteps")).collect();
        let listed = row.get("lengths").map_or("", String::as_str).split(' ');
        let lengths: Vec<usize> = listed.flat_map(str::parse).collect();
        for length in 0..=lengths.last().map_or(9, |longest| longest + 2) {
            let file = format!("{}", questions.len());
            fs::write(
                scratch.path().join(&file),
                format!("{text}\nletting noSteps be {length}\n"),
            )?;
            questions.push((file, name.clone(), length, lengths.contains(&length)));
        }
    }
    let mut command = Command::new(binary);
    command.current_dir(scratch.path()).args(["plotting", "--exact", "--format=json"]);
    let run = Run::within(TIMEOUT, command.args(questions.iter().map(|(file, ..)| file)), binary)?;
    let output = run.output()?;
    ensure!(output.lines().count() == questions.len(), "a question has no answer");
    for ((file, name, length, has_plan), answer) in questions.into_iter().zip(output.lines()) {
        let path = scratch.path().join(file);
        let expected = Expected { path, is_quick: true, shots: has_plan.then_some(length) };
        expected.judge(answer).with_context(|| format!("{name}, in {length} shots"))?;
    }
    Ok(run.time)
}
