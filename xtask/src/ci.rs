//! `cargo xtask ci`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::{clients, conformance, grades, mistakes, process, toolchain, web};

const CARGO_CHECKS: [&str; 8] = [
    "fmt --all --check",
    "fmt --manifest-path crates/fuzz/Cargo.toml --check",
    "clippy --workspace --all-targets --all-features --locked -- --deny warnings",
    "clippy --manifest-path crates/fuzz/Cargo.toml --all-targets --locked -- --deny warnings",
    "doc --workspace --no-deps --locked",
    // The README's test command.
    "test --workspace",
    "test --workspace --features serde serde",
    "clippy --package flipull-search --no-default-features --locked -- --deny warnings",
];

/// They are linted, and no test runs there.
const OTHER_SYSTEMS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A further folder for conformance
    #[arg(long, value_name = "DIR")]
    corpus: Vec<PathBuf>,
}

pub fn run(Args { corpus }: Args) -> Result<()> {
    for check in CARGO_CHECKS {
        println!("$ cargo {check}");
        let status = process::cargo()
            .args(check.split(' '))
            .envs(check.starts_with("doc").then_some(("RUSTDOCFLAGS", "--deny warnings")))
            .status()?;
        ensure!(status.success(), "cargo {check} failed");
    }
    for target in OTHER_SYSTEMS {
        println!("$ cargo clippy --target {target}");
        let mut clippy = toolchain::cargo("clippy --workspace --all-targets", target);
        ensure!(
            clippy.args(["--", "--deny", "warnings"]).status()?.success(),
            "clippy failed for {target}"
        );
    }
    run_in(process::root(), "shellcheck .ci/run")?;
    lint_cpp()?;
    conformance::run(&conformance::Args { corpus, ..Default::default() })?;
    mistakes::run()?;
    grades::run()?;
    clients::run()?;
    check_web()
}

fn check_web() -> Result<()> {
    for feature in web::MODULES {
        let mut clippy = web::cargo("clippy");
        ensure!(
            clippy.args(["--features", feature, "--", "--deny", "warnings"]).status()?.success(),
            "clippy failed for the browser"
        );
    }
    web::run(&web::Args::default())?;
    ["run check", "test"].into_iter().try_for_each(web::npm)
}

/// The compiler checks the types of a package's sources in conformance.
fn lint_cpp() -> Result<()> {
    let lines = [
        "clang-format --dry-run --Werror *.hpp */*.?pp",
        "clang-tidy --quiet */*.cpp -- -std=c++17",
    ];
    lines
        .into_iter()
        .try_for_each(|line| run_in(&process::root().join("crates/games-judge/package"), line))
}

fn run_in(folder: &Path, line: &str) -> Result<()> {
    println!("$ {line}");
    ensure!(process::shell(line).current_dir(folder).status()?.success(), "{line} failed");
    Ok(())
}
