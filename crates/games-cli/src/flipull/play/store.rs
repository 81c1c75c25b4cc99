//! The file that keeps a player's progress. Nothing that is wrong with it stops the game.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use games_view::flipull::Progress;
use tempfile::NamedTempFile;

/// Room for half a million puzzles.
const MOST_BYTES: u64 = 64 << 20;
/// Another game holds the lock for a few milliseconds. Keys wait meanwhile.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);
const BETWEEN_TRIES: Duration = Duration::from_millis(5);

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
            let lock_path = path.with_extension("lock");
            let _lock = lock(&lock_path)
                .with_context(|| format!("cannot take the lock {}", lock_path.display()))?;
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

/// It is held until the file is dropped.
fn lock(path: &Path) -> Result<File> {
    // Opening anything but an ordinary file may wait.
    ensure!(path.is_file() || !path.exists(), "it is no file");
    let (file, start) = (File::create(path)?, Instant::now());
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(error.into()),
            Err(TryLockError::WouldBlock) if start.elapsed() > LOCK_PATIENCE => {
                bail!("another program holds it")
            }
            Err(TryLockError::WouldBlock) => thread::sleep(BETWEEN_TRIES),
        }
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
            // On a busy machine, the wait for the lock may run out.
            let save = move |puzzle| {
                let mut store = store();
                while {
                    store.save(&with_mark(puzzle));
                    store.trouble().is_some_and(|why| why.contains("holds it"))
                } {}
            };
            (0..8).for_each(|puzzle| _ = scope.spawn(move || save(puzzle)));
        });
        assert_eq!(store().load().to_text().matches("par").count(), 8);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }

    #[test]
    fn a_lock_that_is_held_is_named_and_not_waited_for() {
        let folder = tempfile::tempdir().unwrap();
        let mut store = Store { path: Some(folder.path().join("progress.json")), trouble: None };
        let held = lock(&folder.path().join("progress.lock")).unwrap();
        store.save(&Progress::default());
        assert!(store.trouble().unwrap().ends_with("progress.lock: another program holds it"));
        drop(held);
        store.save(&Progress::default());
        assert_eq!(store.trouble(), None);
    }
}
