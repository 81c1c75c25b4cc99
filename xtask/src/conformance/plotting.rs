//! Folders of Plotting instances. Their `expected.tsv` has the columns `instance` and `fewest_shots`,
//! and perhaps `baseline_expansions`. A `lengths.tsv` beside it has every length of a winning plan.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{TIMEOUT, table};
use crate::process::{self, Run};
use crate::reference::plotting;

/// An instance that takes the baseline more expansions than this takes us seconds.
const QUICK: u64 = 10_000_000;

/// Those of 7 by 7.
const MOST_BLOCKS: usize = 49;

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
    /// `answer` is a line of JSON.
    pub fn judge(&self, answer: &str) -> Result<()> {
        let answer: serde_json::Value = serde_json::from_str(answer)?;
        let shots: Option<Vec<&str>> = answer["shots"]
            .as_array()
            .map(|shots| shots.iter().filter_map(|shot| shot.as_str()).collect());
        self.judge_plan(answer["status"] == "stopped", shots)
    }

    fn judge_row(&self, row: &table::Row) -> Result<()> {
        ensure!(self.path.file_stem() == Some(row["name"].as_ref()), "{row:?} is out of place");
        let shots =
            (!row["fires"].is_empty()).then(|| Vec::from_iter(row["shots"].split_whitespace()));
        ensure!(
            shots.as_ref().is_none_or(|shots| shots.len().to_string() == row["fires"]),
            "{row:?} miscounts"
        );
        self.judge_plan(row["status"] == "stopped", shots).with_context(|| format!("{row:?}"))
    }

    fn judge_plan(&self, is_stopped: bool, shots: Option<Vec<&str>>) -> Result<()> {
        let found = shots.as_ref().map(Vec::len);
        ensure!(!is_stopped && found == self.shots, "{found:?} shots, not {:?}", self.shots);
        shots.map_or(Ok(()), |shots| plotting::replay(&process::read(&self.path)?, &shots))
    }
}

/// Asks for one table of all the `instances` that are quick, and judges its rows.
pub fn run_table(binary: &Path, instances: &[Expected]) -> Result<Duration> {
    let quick = Vec::from_iter(instances.iter().filter(|instance| instance.is_quick));
    let (rows, time) = csv(binary, &[], quick.iter().map(|instance| &instance.path))?;
    ensure!(rows.len() == quick.len(), "{} rows for {} instances", rows.len(), quick.len());
    quick.iter().zip(&rows).try_for_each(|(instance, row)| instance.judge_row(row)).map(|()| time)
}

/// Asks `--length` for every length of each instance in `lengths.tsv`, and replays its plans.
pub fn run_lengths(binary: &Path, folder: &Path) -> Result<Duration> {
    let table = table::read(&folder.join("lengths.tsv"))?;
    let paths =
        Vec::from_iter(table.iter().map(|row| folder.join(format!("{}.param", row["instance"]))));
    let (rows, time) = csv(binary, &["--length", &format!("0..{MOST_BLOCKS}")], &paths)?;
    ensure!(rows.len() == paths.len() * (MOST_BLOCKS + 1), "a question has no answer");
    for ((listed, path), rows) in table.iter().zip(paths).zip(rows.chunks(MOST_BLOCKS + 1)) {
        let lengths = Vec::from_iter(
            listed.get("lengths").into_iter().flat_map(|lengths| lengths.split(' ')),
        );
        for (length, row) in rows.iter().enumerate() {
            ensure!(row["length"] == length.to_string(), "{row:?} is not for {length} shots");
            let shots = lengths.contains(&row["length"].as_str()).then_some(length);
            Expected { path: path.clone(), is_quick: true, shots }.judge_row(row)?;
        }
    }
    Ok(time)
}

/// The rows of `--format csv`. No name here has a comma, so no cell is quoted.
fn csv<'a>(
    binary: &Path,
    flags: &[&str],
    paths: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(Vec<table::Row>, Duration)> {
    let mut command = Command::new(binary);
    let run = Run::within(
        TIMEOUT,
        command.args(["plotting", "--format=csv"]).args(flags).args(paths),
        binary,
    )?;
    Ok((table::parse(&run.output()?, ','), run.time))
}
