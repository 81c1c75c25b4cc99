//! `cargo xtask clients`: runs each `sh` block of `docs/judging.md` as it is written, for each game.

use std::env;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::process;

/// A block that ends with this comment must fail.
const MUST_FAIL: &str = "# fails";
/// A block that has this comment runs without `games` on the `PATH`, as on a hosted judge.
const ON_THE_JUDGE: &str = "# needs no games";
/// The time limit in a package's statement.
const STATED_SECONDS: u32 = 4;

pub fn run() -> Result<()> {
    for client in ["oj", "verifyproblem", "bt run"] {
        let found = process::shell(&format!("{client} --help")).stdout(Stdio::null()).status();
        ensure!(
            found.is_ok_and(|status| status.success()),
            "`{client}` does not run: pip install problemtools bapctools online-judge-tools setuptools"
        );
    }
    let binary = process::release_binary()?;
    let inherited = env::var_os("PATH").context("no PATH")?;
    let others = || env::split_paths(&inherited).filter(|folder| !folder.join("games").exists());
    let with_games = env::join_paths(binary.parent().map(Into::into).into_iter().chain(others()))?;
    let without_games = env::join_paths(others())?;
    let manual = process::read(&process::root().join("docs/judging.md"))?;
    let blocks: Vec<&str> =
        manual.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    ensure!(!blocks.is_empty(), "docs/judging.md has no commands");

    for game in ["colorville", "flipull"] {
        // BAPCtools remembers each package among its settings, and objects to a second copy.
        let (folder, settings) = (tempfile::tempdir()?, tempfile::tempdir()?);
        for block in &blocks {
            let path = if block.contains(ON_THE_JUDGE) { &without_games } else { &with_games };
            let mut bash = Command::new("bash");
            bash.args(["-euc", block]).current_dir(&folder).env("PATH", path).env("game", game);
            let ended =
                bash.env("XDG_CONFIG_HOME", settings.path()).stdin(Stdio::null()).output()?;
            let printed = [ended.stdout, ended.stderr].concat();
            ensure!(
                ended.status.code() == Some(block.trim_end().ends_with(MUST_FAIL).into()),
                "for {game}, this ended with {}:\n{block}\n{}",
                ended.status,
                String::from_utf8_lossy(&printed)
            );
            let printed = String::from_utf8_lossy(&printed);
            // problemtools measures, so a busy machine may add to the limit. A test of the package has the exact one.
            ensure!(
                !block.starts_with("verifyproblem")
                    || derived_time_limit(&printed).is_some_and(|limit| limit >= STATED_SECONDS),
                "for {game}, problemtools allows less time than the statement:\n{printed}"
            );
            println!("pass  {game}: {}", block.lines().next_back().unwrap_or(""));
        }
    }
    Ok(())
}

/// The seconds that `verifyproblem` has `printed` as the time limit.
fn derived_time_limit(printed: &str) -> Option<u32> {
    let (_, rest) = printed.split_once("setting timelim to ")?;
    rest.split_once(' ')?.0.parse().ok()
}
