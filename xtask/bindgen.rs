//! `bindgen FOLDER MODULE...` writes each WebAssembly module to the folder, with its JavaScript.

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut paths = std::env::args_os().skip(1);
    let folder = paths.next().context("name a folder")?;
    paths.try_for_each(|module| {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true);
        bindgen.remove_name_section(true).generate(&folder)
    })
}
