//! `cargo xtask web`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};

use crate::{process, toolchain};

const TARGET: &str = "wasm32-unknown-unknown";
/// Each has a feature of its name.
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

/// Cargo with `words`, for the browser.
pub fn cargo(words: &str) -> Command {
    let mut cargo = toolchain::cargo(words, TARGET);
    cargo.args(["--package=games-web", "--no-default-features"]);
    let flags = "-Ctarget-feature=+simd128 -Cembed-bitcode=yes";
    cargo.env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", flags);
    cargo
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(
        toolchain::has_target(TARGET),
        "the page needs Rust's target for browsers. Add it with\n    rustup target add {TARGET}\n\
         or set WASM_TOOLCHAIN to the folder of a toolchain that has it, such as DIR after\n    \
         micromamba create -p DIR -c conda-forge rust=1.96.0 rust-std-{TARGET}=1.96.0"
    );
    let [parts, site] =
        ["target/web-parts", "target/web"].map(|folder| process::root().join(folder));
    [&parts, &site]
        .into_iter()
        .filter(|folder| folder.exists())
        .try_for_each(fs::remove_dir_all)?;
    thread::scope(|scope| {
        let has_packages = source().join("node_modules/morphdom").is_dir();
        let installing = scope.spawn(move || {
            if has_packages { Ok(()) } else { npm("ci --omit=dev --no-audit --no-fund") }
        });
        write_modules(&parts).and(installing.join().expect("npm does not panic"))
    })?;
    for file in process::list(&source().join("static"))? {
        fs::copy(&file, parts.join(file.file_name().context("a file has a name")?))?;
    }
    for (file, name) in
        [("dist/morphdom-esm.js", "morphdom.js"), ("LICENSE", "morphdom-LICENSE.txt")]
    {
        fs::copy(source().join("node_modules/morphdom").join(file), parts.join(name))?;
    }
    npm("run --silent build")?;
    println!("wrote {}", site.display());
    if args.serve { npm(&format!("run --silent serve -- {}", args.port)) } else { Ok(()) }
}

fn write_modules(parts: &Path) -> Result<()> {
    let folder = process::root().join("target/cross");
    let cargo_for_bindgen = |verb: &str| {
        let mut cargo = process::cargo();
        cargo
            .arg(verb)
            .args("--quiet --locked -p xtask --features=bindgen --bin=bindgen".split(' '));
        cargo
    };
    // It builds beside the modules, which leave a core idle at times.
    let (mut building, mut bindgen) =
        (cargo_for_bindgen("build").spawn()?, cargo_for_bindgen("run"));
    bindgen.arg(parts.join("wasm"));
    for name in MODULES {
        // LTO makes the page a fifth smaller, and the solver slower.
        let lto = if name == "page" { "-Clto=fat" } else { "-Clto=off" };
        let words = format!("rustc --lib --profile=web --features={name}");
        let built = cargo(&words).args(["--", lto]).status()?;
        ensure!(built.success(), "the build failed");
        let module = folder.join(name).with_extension("wasm");
        fs::copy(folder.join(TARGET).join("web/games_web.wasm"), &module)?;
        bindgen.arg(module);
    }
    building.wait()?;
    ensure!(bindgen.status()?.success(), "wasm-bindgen failed");
    Ok(())
}

pub fn npm(words: &str) -> Result<()> {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    let status = npm.args(words.split(' ')).current_dir(source()).status();
    ensure!(status.context("the page needs Node.js and npm")?.success(), "npm {words} failed");
    Ok(())
}
