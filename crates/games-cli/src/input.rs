//! Where text comes from, and how its faults are reported.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use games_parse::{Diagnostic, Mode, counted};

use crate::report::{self, Fault};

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

    pub fn stem(&self) -> String {
        self.path()
            .and_then(Path::file_stem)
            .map_or("stdin".into(), |stem| stem.display().to_string())
    }

    /// The forgiving mode that suits it.
    pub fn mode(&self) -> Mode {
        if self.0.is_none() && io::stdin().is_terminal() {
            Mode::Interactive
        } else {
            Mode::Forgiving
        }
    }

    pub fn open(&self) -> Result<Source> {
        let Some(path) = self.path() else { return Ok(Box::new(io::stdin())) };
        if path.is_dir() {
            bail!("{} is a folder; name the files in it", self.name());
        }
        Ok(Box::new(File::open(path).with_context(|| format!("cannot open {}", self.name()))?))
    }

    pub fn fault(&self, error: games_parse::Error) -> anyhow::Error {
        Fault { file: self.name(), error }.into()
    }

    #[inline]
    pub fn warn(&self, warnings: Vec<Diagnostic>) {
        warnings.iter().for_each(|warning| report::warning(&self.name(), warning));
    }

    /// Case `number` of `cases`, which come from this input.
    pub fn pick<T>(&self, cases: impl Iterator<Item = Result<T>>, number: usize) -> Result<T> {
        let mut count = 0;
        for case in cases {
            let case = case?;
            count += 1;
            if count == number {
                return Ok(case);
            }
        }
        bail!("there is no case {number}: {} has {}", self.name(), counted(count, "case"))
    }
}
