//! Folders of stage files. Their `expected.tsv` has the columns `stage` and `fewest_frames`, and
//! perhaps `fewest_fires`, `screen_rows`, `last_stage_frames`, `forbid_five` and `forbid_just`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{TIMEOUT, table};
use crate::process::{self, Run};
use crate::reference::stage::Stage;

pub struct Expected {
    pub path: PathBuf,
    columns: table::Row,
}

/// The stages of `folder`, which has none without such a table.
pub fn expected(folder: &Path) -> Result<Vec<Expected>> {
    let stage = |columns: table::Row| {
        Some(Expected { path: folder.join(format!("{}.in", columns.get("stage")?)), columns })
    };
    Ok(table::read(&folder.join("expected.tsv"))?.into_iter().filter_map(stage).collect())
}

impl Expected {
    /// Returns the time that minimising frames took.
    pub fn run(&self, binary: &Path) -> Result<Duration> {
        let stage = Stage::parse(&process::read(&self.path)?)?;
        let games = |args: &[&str]| {
            Run::within(TIMEOUT, Command::new(binary).arg("flipull").args(args), &self.path)
        };
        let number =
            |column: &str| self.columns.get(column).map(|cell| cell.parse::<usize>()).transpose();

        if let Some(fires) = number("fewest_fires")? {
            let steps = steps(&games(&["--minimize=fires", "--format=rows"])?.output()?)?;
            stage.frames(&steps, &[])?;
            ensure!(steps.len() == fires, "{} fires, not {fires}", steps.len());
        }
        self.compare_with_screen(binary)?;
        let fewest = number("fewest_frames")?.context("no fewest_frames")?;
        if let Some(rows) = self.columns.get("screen_rows") {
            let steps: Vec<String> = steps(rows)?.iter().map(usize::to_string).collect();
            let replay = games(&["replay", "--steps", &steps.join(" ")])?.output()?;
            ensure!(
                replay.contains(&format!("takes {fewest} frames")),
                "screen_rows do not take {fewest} frames"
            );
        }
        let minimise = |flags: &[&str], expected: usize| {
            let with_format =
                |format| games(&[flags, &["--minimize=frames", "--format", format]].concat());
            let rows = with_format("rows")?;
            let frames = stage.frames(&steps(&rows.output()?)?, flags)?;
            let total = frames.moving + frames.clearing;
            ensure!(total == expected, "{total} frames, not {expected}");
            let json: serde_json::Value = serde_json::from_str(&with_format("json")?.output()?)?;
            ensure!(
                json["frames"] == expected,
                "it reports {} frames, not {expected}",
                json["frames"]
            );
            let lines = with_format("bizhawk")?.output()?.lines().count();
            // The log waits out the final throw of a last stage too.
            let whole = stage.frames(&steps(&rows.output()?)?, &[])?.moving;
            ensure!(lines == whole, "the input log has {lines} lines, not {whole}");
            Ok(rows.time)
        };
        for (column, flag) in [
            ("last_stage_frames", "--last-stage"),
            ("forbid_five", "--forbid-five"),
            ("forbid_just", "--forbid-just"),
        ] {
            number(column)?.map(|frames| minimise(&[flag], frames).context(column)).transpose()?;
        }
        minimise(&[], fewest)
    }

    /// The stage, typed as a screen, must get the ratings that it has itself with no limit on fires.
    fn compare_with_screen(&self, binary: &Path) -> Result<()> {
        const NO_LIMIT: &str = "255";
        let text = process::read(&self.path)?;
        let mut words: Vec<&str> = text.split_whitespace().collect();
        let (hand, target) = match words[0] {
            "advance" => {
                words[2] = NO_LIMIT;
                (["O", "X", "T", "#", "M"][words[1].parse::<usize>()? - 1], "3")
            }
            _ => ("M", words[1]),
        };
        let letter = |symbol| "#|12345".find(symbol).map_or('.', |nth| b"wpOXT#*"[nth].into());
        let screen =
            words[words.len() - 12..].iter().map(|row| String::from_iter(row.chars().map(letter)));
        let ratings = |text: String, flags: &[&str]| {
            let mut analyze = Command::new(binary);
            analyze.args(["flipull", "analyze", "--format=json"]).args(flags);
            Run::within(TIMEOUT, &mut analyze, process::temp_file(&text, 1)?.path())?.output()
        };
        let typed =
            ratings(Vec::from_iter(screen).join("\n"), &["--hand", hand, "--target", target])?;
        let own = ratings(words.join("\n"), &[])?;
        ensure!(typed == own, "its screen is rated {typed}, and not {own}");
        Ok(())
    }
}

pub fn steps(screen_rows: &str) -> Result<Vec<usize>> {
    let step = |row: &str| 13_usize.checked_sub(row.parse().ok()?);
    screen_rows.trim().split_terminator(',').map(step).collect::<Option<_>>().context("no solution")
}
