//! The part of `cargo xtask web` that needs heavy crates: it puts the site together, and serves it.

#![allow(clippy::print_stdout, reason = "its reports are its output")]

mod serve;
mod typescript;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use wasm_bindgen_cli_support::Bindgen;

#[derive(Debug, Parser)]
struct Args {
    /// The folder of the page's sources
    source: PathBuf,
    /// The folder of page.wasm and solver.wasm
    modules: PathBuf,
    /// The folder to write the site to
    site: PathBuf,
    /// Then serve it on this port
    #[arg(long)]
    port: Option<u16>,
}

fn main() -> Result<()> {
    let Args { source, modules, site, port } = Args::parse();
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    for name in ["page", "solver"] {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(modules.join(name).with_extension("wasm")).web(true)?.typescript(true);
        bindgen
            .omit_default_module_path(true)
            .remove_name_section(true)
            .generate(site.join("wasm"))?;
    }
    for file in files(&source.join("static"))? {
        fs::copy(&file, site.join(file.file_name().context("a file has a name")?))?;
    }
    for file in files(&source.join("src"))? {
        let script = site.join(file.file_name().context("a file has a name")?).with_extension("js");
        fs::write(script, typescript::without_types(&file)?)?;
    }
    println!("wrote {}", site.display());
    port.map_or(Ok(()), |port| serve::run(&site, port))
}

fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}
