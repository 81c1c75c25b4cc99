//! A guarded program's own working folder, in which relative paths lead where they did.
//!
//! For each folder from the root down to the real working one, it has a folder with a link to each entry.
//! The program starts in the last, and may write there alone. The guard follows links, so what they lead to
//! stays as it is.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};

use super::scratch::{self, Scratch};

/// Any change to a folder's entries gives it a later time.
const UNCHANGED: SystemTime = SystemTime::UNIX_EPOCH;

/// Making the links takes longer than most runs do, so it serves all runs of one program.
#[derive(Debug)]
pub(super) struct WorkingFolder {
    real: PathBuf,
    path: PathBuf,
    root: Scratch,
}

impl WorkingFolder {
    pub(super) fn new() -> io::Result<Self> {
        let (root, real) = (Scratch::new()?, env::current_dir()?);
        let own = |real: &Path| root.path().join(real.strip_prefix("/").unwrap_or(real));
        let path = own(&real);
        fs::create_dir_all(&path)?;
        real.ancestors().skip(1).try_for_each(|folder| link_entries(folder, &own(folder)))?;
        Ok(Self { real, path, root })
    }

    /// The folder that holds all of it.
    pub(super) fn root(&self) -> &Path {
        self.root.path()
    }

    /// Its path, once nothing is left there of an earlier run.
    pub(super) fn fresh(&self) -> io::Result<&Path> {
        let path = &self.path;
        if fs::metadata(path)?.modified()? != UNCHANGED {
            scratch::unlock(path);
            fs::remove_dir_all(path)?;
            fs::create_dir(path)?;
            link_entries(&self.real, path)?;
            File::open(path)?.set_modified(UNCHANGED)?;
        }
        Ok(path)
    }

    /// `text` with the real paths in place of those that lead through here.
    pub(super) fn with_real_paths(&self, text: &str) -> String {
        text.replace(&format!("{}/", self.root.path().display()), "/")
    }
}

/// A folder that cannot be listed gets no links. An entry that `own` has already is the way down.
fn link_entries(real: &Path, own: &Path) -> io::Result<()> {
    for entry in fs::read_dir(real).into_iter().flatten().flatten() {
        match symlink(entry.path(), own.join(entry.file_name())) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            _ => {}
        }
    }
    Ok(())
}
