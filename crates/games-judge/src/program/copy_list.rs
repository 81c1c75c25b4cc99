//! What a program gets a copy of. People also grade in a home folder, or beside a build, so it is bounded.

use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

const MOST_BYTES: u64 = 256 << 20;
const MOST_FILES: u64 = 5_000;

/// A file, a folder or a link.
pub(super) struct Item {
    pub(super) path: PathBuf,
    /// `None` if it is not to be copied.
    pub(super) metadata: Option<Metadata>,
}

/// The entries of `folder` that fit, each with all that is in it. A folder comes before its contents. Entries
/// that the `command` names are taken first, and then the smallest.
pub(super) fn of(folder: &Path, command: &str) -> Vec<Item> {
    let (Ok(entries), Ok(home)) = (fs::read_dir(folder), fs::metadata(folder)) else {
        return Vec::new();
    };
    let mut trees = Vec::from_iter(entries.flatten().filter_map(|entry| {
        let is_named = command.contains(&*entry.file_name().to_string_lossy());
        Some((is_named, Tree::list(entry.path(), home.dev())?))
    }));
    trees.sort_by_cached_key(|(is_named, tree)| {
        (!is_named, tree.size.share(), tree.items[0].path.clone())
    });
    let (mut items, mut total) = (Vec::new(), Size::default());
    for (_, tree) in trees {
        if let Some(sum) = total.plus(tree.size) {
            total = sum;
            items.extend(tree.items);
        }
    }
    items
}

#[derive(Clone, Copy, Default)]
struct Size {
    bytes: u64,
    files: u64,
}

impl Size {
    /// The sum, if it is within the limits.
    fn plus(self, other: Self) -> Option<Self> {
        let (bytes, files) = (self.bytes.saturating_add(other.bytes), self.files + other.files);
        (bytes <= MOST_BYTES && files <= MOST_FILES).then_some(Self { bytes, files })
    }

    /// How much it takes of both limits, on one scale.
    fn share(self) -> u64 {
        self.bytes + self.files * (MOST_BYTES / MOST_FILES)
    }
}

/// An entry, and all that is in it.
struct Tree {
    items: Vec<Item>,
    size: Size,
}

impl Tree {
    /// That of `top`, unless it is over the limits alone. It stays on this `device`.
    fn list(top: PathBuf, device: u64) -> Option<Self> {
        let mut tree = Self { items: Vec::new(), size: Size::default() };
        tree.add(top, device)?;
        let mut next = 0;
        while let Some(item) = tree.items.get_mut(next) {
            next += 1;
            if !item.metadata.as_ref().is_some_and(Metadata::is_dir) {
                continue;
            }
            match fs::read_dir(&item.path) {
                Ok(entries) => entries.flatten().try_for_each(|it| tree.add(it.path(), device))?,
                Err(_) => item.metadata = None,
            }
        }
        Some(tree)
    }

    /// Hidden entries hold a user's keys and caches, and another device may be remote, or hold no real files.
    fn add(&mut self, path: PathBuf, device: u64) -> Option<()> {
        let is_hidden = path.file_name()?.as_encoded_bytes().starts_with(b".");
        let is_copied = |it: &Metadata| {
            !is_hidden && (it.is_file() || it.is_symlink() || it.is_dir() && it.dev() == device)
        };
        let metadata = fs::symlink_metadata(&path).ok().filter(is_copied);
        let bytes = metadata.as_ref().map_or(0, Metadata::len);
        self.size = self.size.plus(Size { bytes, files: 1 })?;
        self.items.push(Item { path, metadata });
        Some(())
    }
}
