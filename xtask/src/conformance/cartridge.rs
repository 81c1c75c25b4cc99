//! A cartridge image, with tables beside it. `extract.tsv` has `flags` and the `stage_file`, with `/`
//! for a line end. `seeds.tsv` has a `stage`, `flags`, and the `frames` of its ten fastest deals.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::table::{self, Row};
use super::{TIMEOUT, stages};
use crate::process::Run;
use crate::reference::stage::Stage;

/// The name and the time of each test of `image`.
pub fn run(binary: &Path, image: &Path) -> Result<Vec<(String, Result<Duration>)>> {
    let games = |words: &str| {
        Run::within(
            TIMEOUT,
            Command::new(binary).arg("flipull").args(words.split_whitespace()),
            image,
        )
    };
    let mut results = Vec::new();
    for row in table::read(&image.with_file_name("extract.tsv"))? {
        let words = format!("extract - {}", row["flags"]);
        let result = games(&words).and_then(|run| {
            ensure!(run.output()? == row["stage_file"].replace('/', "\n") + "\n", "another stage");
            Ok(run.time)
        });
        results.push((words, result));
    }
    for row in table::read(&image.with_file_name("seeds.tsv"))? {
        let words = format!("seeds - {} {}", row["stage"], row["flags"]);
        let result = games(&words)
            .and_then(|run| judge_seeds(&row, &run.output()?, games).map(|()| run.time));
        results.push((words, result));
    }
    Ok(results)
}

fn judge_seeds(row: &Row, output: &str, games: impl Fn(&str) -> Result<Run>) -> Result<()> {
    let flags: Vec<&str> = row["flags"].split_whitespace().collect();
    let wild = if flags.contains(&"--wild") { "--wild" } else { "" };
    let mut found = Vec::new();
    for line in output.lines() {
        let [seed, claimed, route] = line.split(' ').collect::<Vec<_>>()[..] else {
            bail!("`{line}` is no deal")
        };
        let stage = games(&format!("extract - --normal {} --seed {seed} {wild}", row["stage"]))?
            .output()?;
        let frames = Stage::parse(&stage)?.frames(&stages::steps(route)?, &flags)?;
        ensure!(
            (frames.moving + frames.clearing).to_string() == claimed,
            "{seed} does not take {claimed} frames"
        );
        found.push(claimed);
    }
    ensure!(found.join(" ") == row["frames"], "{} frames, not {}", found.join(" "), row["frames"]);
    Ok(())
}
