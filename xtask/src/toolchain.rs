//! The toolchain for other targets: the one in the folder `WASM_TOOLCHAIN`, or else the usual one.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use crate::process;

fn tool(name: &str) -> PathBuf {
    env::var_os("WASM_TOOLCHAIN")
        .map_or(name.into(), |folder| PathBuf::from(folder).join("bin").join(name))
}

pub fn has_target(target: &str) -> bool {
    let library =
        Command::new(tool("rustc")).args(["--print=target-libdir", "--target", target]).output();
    library.is_ok_and(|printed| {
        PathBuf::from(String::from_utf8_lossy(&printed.stdout).trim()).is_dir()
    })
}

/// Cargo with `words`, for `target`. It builds in `target/cross`.
pub fn cargo(words: &str, target: &str) -> Command {
    let mut cargo = Command::new(tool("cargo"));
    cargo.args(words.split(' ')).args([
        "--locked",
        "--target-dir=target/cross",
        "--target",
        target,
    ]);
    cargo.current_dir(process::root()).env("RUSTC", tool("rustc"));
    // Cargo finds clippy on the path.
    if let Some(folder) = tool("cargo").parent().filter(|folder| folder.is_dir()) {
        let inherited = env::var_os("PATH").unwrap_or_default();
        cargo.envs(
            env::join_paths([folder.into()].into_iter().chain(env::split_paths(&inherited)))
                .map(|path| ("PATH", path)),
        );
    }
    cargo
}
