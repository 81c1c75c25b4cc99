//! What Linux says of memory, in `/proc` and `/sys`.

use std::fs;
use std::path::Path;

use super::{ADDRESS_SPACE_LIMIT, Room};

/// How a version of control groups lays out its files.
struct Layout {
    /// What `/proc/self/cgroup` calls the controller of memory.
    controller: &'static str,
    mount: &'static str,
    limit_file: &'static str,
    /// The entry of `memory.stat` for what cannot be dropped, as cached files can.
    used_key: &'static str,
}

const LAYOUTS: [Layout; 2] = [
    Layout {
        controller: "memory",
        mount: "sys/fs/cgroup/memory",
        limit_file: "memory.limit_in_bytes",
        used_key: "total_rss",
    },
    Layout { controller: "", mount: "sys/fs/cgroup", limit_file: "memory.max", used_key: "anon" },
];

/// `root` is that of the file system.
pub(super) fn room(root: &Path) -> Room {
    let kibibytes = |file, key| entry(&root.join(file), key).map(|count| count << 10);
    let mapped = || kibibytes("proc/self/status", "VmSize:").unwrap_or(0);
    Room {
        machine: kibibytes("proc/meminfo", "MemAvailable:"),
        container: LAYOUTS.iter().filter_map(|layout| layout.room(root)).min(),
        address_space: ADDRESS_SPACE_LIMIT.map(|limit| limit.saturating_sub(mapped())),
    }
}

impl Layout {
    /// The least that is left in the group of this process, and in those above it.
    fn room(&self, root: &Path) -> Option<u64> {
        let groups = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
        let own = groups.lines().find_map(|line| {
            let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
            controllers.split(',').any(|name| name == self.controller).then_some(path)
        })?;
        let left_in = |group: &Path| {
            let folder = root.join(self.mount).join(group);
            let limit: u64 =
                fs::read_to_string(folder.join(self.limit_file)).ok()?.trim().parse().ok()?;
            Some(
                limit
                    .saturating_sub(entry(&folder.join("memory.stat"), self.used_key).unwrap_or(0)),
            )
        };
        Path::new(own).ancestors().filter_map(left_in).min()
    }
}

/// The number after the word `key`.
fn entry(file: &Path, key: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.split_whitespace().skip_while(|&word| word != key).nth(1)?.parse().ok()
}

#[test]
fn the_tightest_group_counts_in_either_version() {
    let room_with = |files: &[(&str, &str)]| {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in files {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let Room { machine, container, .. } = room(root.path());
        (machine, container)
    };
    assert_eq!(room_with(&[]), (None, None));
    let second_version = [
        ("proc/meminfo", "MemTotal: 9 kB\nMemAvailable:   4 kB\n"),
        ("proc/self/cgroup", "0::/a/b/c\n"),
        ("sys/fs/cgroup/a/b/c/memory.max", "max\n"),
        ("sys/fs/cgroup/a/b/memory.max", "800\n"),
        ("sys/fs/cgroup/a/memory.max", "1000\n"),
        ("sys/fs/cgroup/a/memory.stat", "anon_thp 5\nanon 300\nfile 600\n"),
    ];
    assert_eq!(room_with(&second_version), (Some(4096), Some(700)));
    // A container sees its own group at the mount, under the host's name for it.
    let first_version = [
        ("proc/self/cgroup", "5:cpu:/\n4:blkio,memory:/docker/1f\n0::/\n"),
        ("sys/fs/cgroup/memory/memory.limit_in_bytes", "500\n"),
        ("sys/fs/cgroup/memory/memory.stat", "rss 1\ntotal_rss 20\n"),
    ];
    assert_eq!(room_with(&first_version), (None, Some(480)));
}
