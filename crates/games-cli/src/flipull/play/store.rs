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
            // A link to the file stays a link.
            let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
            let folder = path.parent().context("it is in no folder")?;
            fs::create_dir_all(folder)?;
            let lock = File::create(path.with_extension("lock"))?;
            lock.lock()?;
            let mut stored = read(&path)?;
            stored.merge(progress);
            let mut draft = NamedTempFile::new_in(folder)?;
            if let Ok(old) = fs::metadata(&path) {
                ensure!(!old.permissions().readonly(), "it is read-only");
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.write_all(stored.to_text().as_bytes())?;
            draft.as_file().sync_all()?;
            Ok(draft.persist(path).map(drop)?)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_that_save_at_once_lose_no_mark_and_leave_only_the_file_and_its_lock() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.json");
        let store = || Store { path: Some(path.clone()), trouble: None };
        let with_mark = |puzzle| {
            let text = format!(r#"{{"version": 1, "puzzles": {{"{puzzle}": "par"}}}}"#);
            Progress::from_text(&text).unwrap()
        };
        std::thread::scope(|scope| {
            (0..8).for_each(|puzzle| _ = scope.spawn(move || store().save(&with_mark(puzzle))));
        });
        assert_eq!(store().load().to_text().matches("par").count(), 8);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
