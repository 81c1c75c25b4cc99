//! The temporary folder of one run, or of one program.

use std::fs::{self, File, Permissions};
use std::io::{self, Seek, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tempfile::{Builder, TempDir};

const PRIVATE: u32 = 0o700;

/// Dropping it removes the folder.
#[derive(Debug)]
pub(super) struct Scratch(TempDir);

impl Scratch {
    pub(super) fn new() -> io::Result<Self> {
        let folder =
            Builder::new().prefix("games-").permissions(Permissions::from_mode(PRIVATE)).tempdir();
        folder.map(Self).map_err(|why| {
            let parent = tempfile::env::temp_dir();
            io::Error::other(format!(
                "cannot write in the temporary folder {}: {}",
                parent.display(),
                why.kind()
            ))
        })
    }

    pub(super) fn path(&self) -> &Path {
        self.0.path()
    }

    /// A file with `text` and no name. It cannot fill up, as a pipe does that no one reads.
    pub(super) fn input(&self, text: &str) -> io::Result<File> {
        let mut file = tempfile::tempfile_in(self.path())?;
        file.write_all(text.as_bytes()).and_then(|()| file.rewind()).map(|()| file)
    }
}

impl Drop for Scratch {
    /// A folder within may lack the right to be emptied.
    fn drop(&mut self) {
        let mut folders = vec![self.path().to_owned()];
        while let Some(folder) = folders.pop() {
            let _ = fs::set_permissions(&folder, Permissions::from_mode(PRIVATE));
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let inner = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
            folders.extend(inner.map(|entry| entry.path()));
        }
    }
}
