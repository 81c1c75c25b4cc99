//! Where text comes from, and how its faults are reported.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use games_parse::Mode;
use same_file::Handle;

use crate::progress;
use crate::report::Fault;

pub type Source = Box<dyn Read + Send>;

/// A file, or standard input.
#[derive(Clone, Debug, Default)]
pub struct Input(Option<PathBuf>);

impl From<std::ffi::OsString> for Input {
    fn from(path: std::ffi::OsString) -> Self {
        Self((path != "-").then(|| path.into()))
    }
}

impl Input {
    /// `files`, or standard input if there are none.
    pub fn or_stdin(files: Vec<Self>) -> Vec<Self> {
        if files.is_empty() { vec![Self::default()] } else { files }
    }

    pub fn path(&self) -> Option<&Path> {
        self.0.as_deref()
    }

    pub fn name(&self) -> String {
        self.path().map_or("<stdin>".into(), |path| path.display().to_string())
    }

    /// As the command line has it.
    pub fn argument(&self) -> String {
        self.path().map_or("-".into(), |path| path.display().to_string())
    }

    pub fn stem(&self) -> String {
        self.path()
            .and_then(Path::file_stem)
            .map_or("stdin".into(), |stem| stem.display().to_string())
    }

    /// Whether it is an ordinary file, where reading never waits for another program or a person.
    pub fn is_file(&self) -> bool {
        let metadata = match self.path() {
            Some(path) => fs::metadata(path),
            None => Handle::stdin().and_then(|stdin| stdin.as_file().metadata()),
        };
        metadata.is_ok_and(|metadata| metadata.is_file())
    }

    pub fn is_keyboard(&self) -> bool {
        self.0.is_none() && io::stdin().is_terminal()
    }

    pub fn mode(&self) -> Mode {
        if self.is_file() { Mode::Forgiving } else { Mode::Interactive }
    }

    /// Whether `path` is a name of this very file: another spelling, a link, or standard input's.
    pub fn is_at(&self, path: &Path) -> bool {
        let handle = || self.path().map_or_else(Handle::stdin, Handle::from_path);
        // Opening anything but an ordinary file may wait.
        self.is_file()
            && path.is_file()
            && matches!((handle(), Handle::from_path(path)), (Ok(read), Ok(named)) if read == named)
    }

    pub fn open(&self) -> Result<Source> {
        if self.is_keyboard() {
            progress::give_way_to_typing();
        }
        Ok(match self.path() {
            None => Box::new(io::stdin()),
            Some(path) if path.is_dir() => {
                bail!("{} is a folder; name the files in it", self.name())
            }
            Some(path) => {
                Box::new(File::open(path).with_context(|| format!("cannot open {}", self.name()))?)
            }
        })
    }

    pub fn fault(&self, error: games_parse::Error) -> anyhow::Error {
        Fault { file: self.name(), error }.into()
    }
}
