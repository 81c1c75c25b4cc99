//! Builds the tables of the lower bound, which would take longer at run time than any search.
//!
//! Cargo compiles a build script without optimisation, and a library cannot change that for the
//! projects that link it. So this script compiles its own source again with `-O` and for this
//! processor, and runs that. The tables are the same on every one.

#![allow(clippy::print_stdout, reason = "a build script talks to Cargo so")]

mod bands;
mod count_game;
mod distances;
mod halves;
mod index;
#[path = "../src/layout.rs"]
mod layout;
mod mask_game;
mod tables;
mod tolls;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

const OPTIMISED: &str = "--optimised";

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("no OUT_DIR"))?);
    if env::args().any(|argument| argument == OPTIMISED) {
        return tables::write(&out);
    }
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-changed=src/layout.rs");
    if run_optimised(&out) {
        return Ok(());
    }
    println!("cargo::warning=could not optimise the table builder, so the build was slow");
    tables::write(&out)
}

fn run_optimised(out: &Path) -> bool {
    let succeeds = |command: &mut Command| command.status().is_ok_and(|status| status.success());
    let program = out.join("table-builder").with_extension(env::consts::EXE_EXTENSION);
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc
        .args([
            "--edition=2024",
            "-O",
            "-Ctarget-cpu=native",
            "-Ccodegen-units=1",
            "-Cpanic=abort",
            "build/main.rs",
            "-o",
        ])
        .arg(&program);
    succeeds(&mut rustc) && succeeds(Command::new(&program).arg(OPTIMISED))
}
