//! `cargo xtask ci`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::{clients, conformance, process};

const CARGO_CHECKS: [&str; 6] = [
    "fmt --all --check",
    "fmt --manifest-path crates/fuzz/Cargo.toml --check",
    "clippy --workspace --all-targets --locked -- --deny warnings",
    "clippy --manifest-path crates/fuzz/Cargo.toml --all-targets --locked -- --deny warnings",
    "doc --workspace --no-deps --locked",
    // The README's test command.
    "test --workspace",
];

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
            .env("RUSTDOCFLAGS", "--deny warnings")
            .status()?;
        ensure!(status.success(), "cargo {check} failed");
    }
    conformance::run(&conformance::Args { corpus, ..Default::default() })?;
    clients::run()
}
