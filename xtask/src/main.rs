//! The workspace's automation: `cargo xtask COMMAND`.

#![allow(clippy::print_stdout, reason = "its reports are its output")]

mod bench;
mod ci;
mod clients;
mod conformance;
mod grades;
mod mistakes;
mod package;
mod process;
mod reference;
mod toolchain;
mod web;

use anyhow::{Result, ensure};
use clap::Parser;

/// Conformance, benchmarks and CI for the games workspace.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Judge the release binary, or any solver, on known answers and on random cases
    Conformance(conformance::Args),
    /// Measure the release binary beside a baseline
    Bench(bench::Args),
    /// Deal, measure and order the puzzles of the book, and write them to games-view
    Book,
    /// Follow docs/judging.md with the real `oj`, `verifyproblem` and `bt`
    Clients,
    /// Show that corner files catch each wrong solution of a package, and that `test` shrinks the failure
    Mistakes,
    /// Show that `test` gives programs with known bugs the grades that those deserve
    Grades,
    /// Build the web page into target/web
    Web(web::Args),
    /// Run every check that a change must pass
    Ci(ci::Args),
    /// Solve standard input with the simple reference solver
    Reference(reference::Args),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Conformance(args) => conformance::run(&args),
        Task::Bench(args) => bench::run(&args),
        Task::Book => {
            let words = "run --quiet --package=xtask --example=book";
            ensure!(
                process::cargo().args(words.split(' ')).status()?.success(),
                "no book was made"
            );
            Ok(())
        }
        Task::Clients => clients::run(),
        Task::Mistakes => mistakes::run(),
        Task::Grades => grades::run(),
        Task::Web(args) => web::run(&args),
        Task::Ci(args) => ci::run(args),
        Task::Reference(args) => reference::run(&args),
    }
}
