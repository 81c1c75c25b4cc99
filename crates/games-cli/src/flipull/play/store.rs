//! The file that keeps a player's progress. Nothing that is wrong with it stops the game.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use games_view::flipull::Progress;
use tempfile::NamedTempFile;

/// Room for half a million puzzles.
const MOST_BYTES: u64 = 64 << 20;

pub struct Store {
    path: Option<PathBuf>,
    trouble: Option<String>,
}

impl Store {
    pub fn in_data_folder() -> Self {
        Self {
            path: dirs::data_dir().map(|data| data.join("games/flipull-progress.json")),
            trouble: None,
        }
    }

    /// Why the last load or save failed, if it did.
    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    pub fn load(&mut self) -> Progress {
        self.attempt(read).unwrap_or_default()
    }

    /// Another game may have saved since the load, so the file is read again, and added to.
    pub fn save(&mut self, progress: &Progress) {
        self.attempt(|path| {
            let mut stored = read(path)?;
            stored.merge(progress);
            write_atomically(path, &stored.to_text())
        });
    }

    fn attempt<T>(&mut self, work: impl FnOnce(&Path) -> Result<T>) -> Option<T> {
        let path = self.path.as_deref().context("there is no data folder");
        let result = path.and_then(|path| work(path).with_context(|| path.display().to_string()));
        self.trouble = result.as_ref().err().map(|why| format!("progress is not saved: {why:#}"));
        result.ok()
    }
}

fn read(path: &Path) -> Result<Progress> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Progress::default()),
        // Opening anything but an ordinary file may wait.
        metadata => ensure!(metadata?.is_file(), "it is no file"),
    }
    Ok(Progress::from_text(&io::read_to_string(File::open(path)?.take(MOST_BYTES))?)?)
}

/// The new file takes the place of the old in one step, so a crash leaves one or the other.
fn write_atomically(path: &Path, text: &str) -> Result<()> {
    // A link to the file stays a link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    ensure!(!fs::metadata(&path).is_ok_and(|old| old.permissions().readonly()), "it is read-only");
    let folder = path.parent().context("it is in no folder")?;
    fs::create_dir_all(folder)?;
    let mut new = NamedTempFile::new_in(folder)?;
    new.write_all(text.as_bytes())?;
    new.as_file().sync_all()?;
    Ok(new.persist(&path).map(drop).map_err(|failure| failure.error)?)
}
