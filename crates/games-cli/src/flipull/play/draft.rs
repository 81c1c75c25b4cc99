//! Replacing a file in one step, and one process at a time.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use same_file::Handle;

const RETRY: Duration = Duration::from_millis(5);

/// The next version of a file, beside it under a fixed name. It is also the lock on that file. Dropping
/// it unpublished removes it.
pub struct Draft {
    file: File,
    /// `None` once it is published.
    path: Option<PathBuf>,
    target: PathBuf,
}

impl Draft {
    /// It waits up to `patience` for another process to publish its own.
    pub fn beside(target: &Path, patience: Duration) -> Result<Self> {
        // A link to the file stays a link.
        let target = fs::canonicalize(target).unwrap_or_else(|_| target.into());
        let (path, start) = (target.with_added_extension("new"), Instant::now());
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            match file.try_lock() {
                // The last holder may have renamed the file since it was opened here.
                Ok(())
                    if Handle::from_path(&path).ok()
                        == Some(Handle::from_file(file.try_clone()?)?) =>
                {
                    return Ok(Self { file, path: Some(path), target });
                }
                Err(TryLockError::Error(error)) => return Err(error.into()),
                _ if start.elapsed() >= patience => bail!("another game keeps it locked"),
                _ => thread::sleep(RETRY),
            }
        }
    }

    pub fn publish(mut self, text: &str) -> Result<()> {
        let is_read_only = fs::metadata(&self.target).is_ok_and(|old| old.permissions().readonly());
        ensure!(!is_read_only, "it is read-only");
        self.file.set_len(0)?;
        self.file.write_all(text.as_bytes())?;
        self.file.sync_all()?;
        self.path.iter().try_for_each(|path| fs::rename(path, &self.target))?;
        self.path = None;
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // One that stays is used again by the next save.
        let _ = self.path.take().map(fs::remove_file);
    }
}
