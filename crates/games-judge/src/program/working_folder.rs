//! A guarded program's own copy of the working folder. It may write there as it would in the real one.
//!
//! What is not copied is a link to the real thing, and so is each entry of the folders above, so relative paths
//! lead where they did. The guard follows links, so what they lead to stays as it is.

use std::fs::{self, File, FileTimes, Metadata, Permissions};
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::{env, io};

use super::copy_list::{self, Item};
use super::scratch::Scratch;

/// The bits of a mode that are copied. The others would give away the rights of the copy's owner.
const PERMISSIONS: u32 = 0o777;

/// It serves all runs of one program, as the real one does with no guard.
#[derive(Debug)]
pub(super) struct WorkingFolder {
    path: PathBuf,
    /// It stands for `/`, and only the user may enter it.
    root: Scratch,
}

impl WorkingFolder {
    /// That of the program with this `command`.
    pub(super) fn new(command: &str) -> io::Result<Self> {
        let real = env::current_dir()?;
        // The list comes first, since the copy may lie within what it copies.
        let items = copy_list::of(&real, command);
        let root = Scratch::new()?;
        let folder = Self { path: within(root.path(), &real), root };
        folder.fill(&real, &items).map_err(|why| {
            let place = tempfile::env::temp_dir();
            io::Error::other(format!(
                "cannot copy the working folder to {}: {why}",
                place.display()
            ))
        })?;
        Ok(folder)
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// The folder that holds all of it.
    pub(super) fn root(&self) -> &Path {
        self.root.path()
    }

    /// `text` with the real paths in place of those that lead through here.
    pub(super) fn with_real_paths(&self, text: &str) -> String {
        text.replace(&format!("{}/", self.root().display()), "/")
    }

    fn fill(&self, real: &Path, items: &[Item]) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        for item in items {
            copy(item, &within(self.root(), &item.path))?;
        }
        // A folder gets its mode and its times once it is full.
        for Item { path, metadata } in items.iter().rev() {
            if let Some(folder) = metadata.as_ref().filter(|it| it.is_dir()) {
                copy_mode_and_times(folder, &File::open(within(self.root(), path))?)?;
            }
        }
        real.ancestors().try_for_each(|folder| link_the_rest(folder, &within(self.root(), folder)))
    }
}

fn within(root: &Path, real: &Path) -> PathBuf {
    root.join(real.strip_prefix("/").unwrap_or(real))
}

/// What cannot be read becomes a link.
fn copy(Item { path, metadata }: &Item, own: &Path) -> io::Result<()> {
    let Some(metadata) = metadata else { return symlink(path, own) };
    if metadata.is_dir() {
        fs::create_dir(own)
    } else if metadata.is_symlink() {
        symlink(fs::read_link(path).as_ref().unwrap_or(path), own)
    } else if let Ok(source) = File::open(path) {
        let mut file = File::create_new(own)?;
        // A file that grows meanwhile must not take the copy past its limit.
        io::copy(&mut source.take(metadata.len()), &mut file)?;
        copy_mode_and_times(metadata, &file)
    } else {
        symlink(path, own)
    }
}

fn copy_mode_and_times(real: &Metadata, own: &File) -> io::Result<()> {
    own.set_times(FileTimes::new().set_accessed(real.accessed()?).set_modified(real.modified()?))?;
    own.set_permissions(Permissions::from_mode(real.permissions().mode() & PERMISSIONS))
}

/// Links each entry of `real` that `own` lacks. A folder that cannot be listed gets no links.
fn link_the_rest(real: &Path, own: &Path) -> io::Result<()> {
    for entry in fs::read_dir(real).into_iter().flatten().flatten() {
        match symlink(entry.path(), own.join(entry.file_name())) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            _ => {}
        }
    }
    Ok(())
}
