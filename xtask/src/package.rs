//! A problem package in a temporary folder, and its programs compiled.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::reference::Game;

pub struct Package(TempDir);

impl Package {
    pub fn write(games: &Path, game: Game) -> Result<Self> {
        let folder = TempDir::new()?;
        let written = Command::new(games)
            .args([game.name(), "package", "--seed=1"])
            .arg(folder.path())
            .output()?;
        ensure!(written.status.success(), "{}", String::from_utf8_lossy(&written.stderr));
        Ok(Self(folder))
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    /// Compiles `source`, a path in the package, and returns the program's.
    pub fn compile(&self, source: impl AsRef<Path>) -> Result<PathBuf> {
        let source = self.0.path().join(source);
        let program = source.with_extension("exe");
        let mut compiler = Command::new("g++");
        compiler
            .args(["-std=c++17", "-O2", "-Wall", "-Wextra", "-Werror", "-o"])
            .args([&program, &source]);
        ensure!(
            compiler.status().context("cannot run g++")?.success(),
            "{} does not compile",
            source.display()
        );
        Ok(program)
    }
}
