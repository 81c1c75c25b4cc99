//! `cargo xtask mistakes`: every wrong solution of a package is caught on every seed, and shrunk.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::package::Package;
use crate::process::{self, Run};
use crate::reference::{Game, flipull};

const SEEDS: u64 = 20;
const FEW_FIRES: usize = 4;
const FEW_LINES: usize = 8;

pub fn run() -> Result<()> {
    let games = process::release_binary()?;
    for game in Game::ALL {
        let package = Package::write(&games, game)?;
        let corners = |seed: u64| {
            let mut generate = Command::new(&games);
            generate.args([game.name(), "generate", "--corners", "--seed", &seed.to_string()]);
            Ok(Run::measured(&mut generate, Path::new("/dev/null"))?.stdout)
        };
        let files = (1..=SEEDS).map(corners).collect::<Result<Vec<_>>>()?;
        for source in process::list(&package.path("submissions/wrong_answer"))? {
            let (program, name) =
                (package.compile(&source)?, source.file_stem().unwrap_or_default().display());
            let mut longest = Default::default();
            for (seed, file) in (1..).zip(&files) {
                let (mut test, start) = (Command::new(&games), Instant::now());
                test.args([game.name(), "test", "--format=json", "--command"])
                    .args([&program, file.path()]);
                let report = serde_json::from_slice(&test.output()?.stdout)?;
                judge(game, &report).with_context(|| format!("{name}, seed {seed}: {report}"))?;
                longest = start.elapsed().max(longest);
            }
            println!(
                "pass  {}: {name} is caught and shrunk on {SEEDS} seeds, in {longest:.1?} at most",
                game.name()
            );
        }
    }
    Ok(())
}

/// `shrunk` says that the shrinker ended before the program had used 8 s of CPU time.
fn judge(game: Game, report: &Value) -> Result<()> {
    let failure = &report["failure"];
    let input = failure["input"].as_str().context("it is not caught")?;
    ensure!(
        failure["shrunk"] == true && report["crashed"] == 0 && report["too_slow"] == 0,
        "it is not plainly wrong"
    );
    ensure!(input.lines().count() <= FEW_LINES, "the input is not small");
    if game == Game::Flipull {
        let fires =
            flipull::solve(input, false)?.lines().nth(1).unwrap_or_default().parse::<usize>()?;
        ensure!(fires <= FEW_FIRES, "the case takes {fires} fires");
    }
    Ok(())
}
