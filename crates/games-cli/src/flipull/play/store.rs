//! The file that keeps a player's progress. Nothing that is wrong with it stops the game.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use games_view::flipull::Progress;

use super::draft::Draft;

/// Room for half a million puzzles.
const MOST_BYTES: u64 = 64 << 20;

/// How long a save waits for that of another game.
const PATIENCE: Duration = Duration::from_secs(3);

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
        // Taking the draft and dropping it removes one that a killed game has left.
        let tidy_and_read = |path: &Path| {
            drop(Draft::beside(path, Duration::ZERO));
            read(path)
        };
        self.attempt(tidy_and_read).unwrap_or_default()
    }

    /// Another game may have saved since the load, so the file is read again, and added to.
    pub fn save(&mut self, progress: &Progress) {
        self.attempt(|path| {
            fs::create_dir_all(path.parent().context("it is in no folder")?)?;
            let draft = Draft::beside(path, PATIENCE)?;
            let mut stored = read(path)?;
            stored.merge(progress);
            draft.publish(&stored.to_text())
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
    fn games_that_save_at_once_lose_no_mark_and_leave_one_file() {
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
        fs::write(path.with_added_extension("new"), "left by a kill").unwrap();
        assert_eq!(store().load().to_text().matches("par").count(), 8);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
