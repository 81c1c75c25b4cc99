//! Where text comes from, and how its faults are reported.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, bail};
use same_file::Handle;

use crate::report::Fault;

pub type Source = Box<dyn Read + Send>;

/// A file, or standard input.
#[derive(Clone, Debug, Default)]
pub struct Input {
    path: Option<PathBuf>,
    /// What its first bytes show it to be, once they are read.
    kind: Arc<OnceLock<Option<Kind>>>,
}

impl From<std::ffi::OsString> for Input {
    fn from(path: std::ffi::OsString) -> Self {
        Self { path: (path != "-").then(|| path.into()), kind: Arc::default() }
    }
}

impl Input {
    /// `files`, or standard input if there are none.
    pub fn or_stdin(files: Vec<Self>) -> Vec<Self> {
        if files.is_empty() { vec![Self::default()] } else { files }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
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

    /// Whether `path` is a name of this very file: another spelling, a link, or standard input's.
    pub fn is_at(&self, path: &Path) -> bool {
        let handle = || self.path().map_or_else(Handle::stdin, Handle::from_path);
        // Opening anything but an ordinary file may wait.
        self.is_file()
            && path.is_file()
            && matches!((handle(), Handle::from_path(path)), (Ok(read), Ok(named)) if read == named)
    }

    pub fn open(&self) -> Result<Source> {
        let source: Source = match self.path() {
            None => Box::new(io::stdin()),
            Some(path) if path.is_dir() => {
                bail!("{} is a folder; name the files in it", self.name())
            }
            Some(path) => {
                Box::new(File::open(path).with_context(|| format!("cannot open {}", self.name()))?)
            }
        };
        Ok(Box::new(Watched { source, kind: Arc::clone(&self.kind) }))
    }

    pub fn fault(&self, error: games_parse::Error) -> anyhow::Error {
        Fault { file: self.name(), error }.into()
    }

    /// For an input that could not be read: the command that it is for, unless it is of the `wanted` kind.
    pub fn misdirection(&self, wanted: Option<Kind>) -> Option<anyhow::Error> {
        let advice = match self.kind.get()?.filter(|&kind| Some(kind) != wanted)? {
            Kind::Cartridge => {
                "an NES cartridge image; `games flipull extract` and `seeds` read it"
            }
            Kind::Plotting => "a Plotting instance; `games plotting` reads it",
            Kind::Zip => "an archive; unpack it first",
        };
        Some(anyhow!("{} is {advice}", self.name()))
    }
}

/// A sort of file that is easily given to the wrong command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Cartridge,
    Plotting,
    Zip,
}

impl Kind {
    fn of(start: &[u8]) -> Option<Self> {
        let starts_letting = |line: &[u8]| line.trim_ascii_start().starts_with(b"letting ");
        match start {
            [b'N', b'E', b'S', 0x1A, ..] => Some(Self::Cartridge),
            [b'P', b'K', 3, 4, ..] => Some(Self::Zip),
            _ => start
                .split(|&byte| byte == b'\n')
                .take(20)
                .any(starts_letting)
                .then_some(Self::Plotting),
        }
    }
}

/// It looks at the first bytes as they pass, since a pipe cannot be read twice.
struct Watched {
    source: Source,
    kind: Arc<OnceLock<Option<Kind>>>,
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.kind.get_or_init(|| Kind::of(&buffer[..count]));
        Ok(count)
    }
}
