//! `cargo xtask web`.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::process;

const TARGET: &str = "wasm32-unknown-unknown";
/// Each has a feature and a profile of its name.
pub const MODULES: [&str; 2] = ["page", "solver"];

#[derive(Debug, Default, clap::Args)]
pub struct Args {
    /// Then serve it on localhost
    #[arg(long)]
    serve: bool,
    /// The port to serve on
    #[arg(long, default_value_t = 8000, requires = "serve")]
    port: u16,
}

pub fn source() -> PathBuf {
    process::root().join("crates/games-web/site")
}

/// `name` from the toolchain that has the target: the one in `WASM_TOOLCHAIN`, or else the usual one.
fn tool(name: &str) -> PathBuf {
    env::var_os("WASM_TOOLCHAIN")
        .map_or(name.into(), |folder| PathBuf::from(folder).join("bin").join(name))
}

/// Cargo with `words`, for the browser.
pub fn cargo(words: &str) -> Command {
    let mut cargo = Command::new(tool("cargo"));
    cargo.args(words.split(' ')).args([
        "--locked",
        "--package=games-web",
        "--no-default-features",
        "--target",
        TARGET,
    ]);
    cargo.arg("--target-dir=target/wasm").current_dir(process::root()).env("RUSTC", tool("rustc"));
    // Cargo finds clippy on the path.
    if let Some(folder) = tool("cargo").parent().filter(|folder| folder.is_dir()) {
        let inherited = env::var_os("PATH").unwrap_or_default();
        cargo.envs(
            env::join_paths([folder.into()].into_iter().chain(env::split_paths(&inherited)))
                .map(|path| ("PATH", path)),
        );
    }
    cargo.env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", "-Ctarget-feature=+simd128");
    cargo
}

pub fn run(args: &Args) -> Result<()> {
    let library =
        Command::new(tool("rustc")).args(["--print=target-libdir", "--target", TARGET]).output();
    ensure!(
        library.is_ok_and(
            |printed| PathBuf::from(String::from_utf8_lossy(&printed.stdout).trim()).is_dir()
        ),
        "the page needs Rust's target for browsers. Add it with\n    rustup target add {TARGET}\n\
         or set WASM_TOOLCHAIN to the folder of a toolchain that has it, such as DIR after\n    \
         micromamba create -p DIR -c conda-forge rust=1.96.0 rust-std-{TARGET}=1.96.0"
    );
    let modules = process::root().join("target/wasm");
    for name in MODULES {
        let built = cargo(&format!("build --profile={name} --features={name}")).status()?;
        ensure!(built.success(), "the build failed");
        fs::copy(
            modules.join(TARGET).join(name).join("games_web.wasm"),
            modules.join(name).with_extension("wasm"),
        )?;
    }
    let mut site = process::cargo();
    site.args("run --quiet --locked --package=xtask --features=site --bin=site --".split(' '));
    site.args([source(), modules, process::root().join("target/web")]);
    ensure!(
        site.args(args.serve.then(|| format!("--port={}", args.port))).status()?.success(),
        "the site failed"
    );
    Ok(())
}
