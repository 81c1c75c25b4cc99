//! The processes that left a program's group, on Linux.
//!
//! This process asks to become the parent of every orphan among its descendants. Killing its new
//! children then makes orphans of theirs, and so on until none is left.

use std::fs;

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, getpid, kill_process, set_child_subreaper, waitid,
};

/// Dropping it kills the children that this process has gained since it was made.
pub(super) struct Strays {
    spared: Vec<Pid>,
}

impl Strays {
    pub(super) fn adopt() -> Self {
        // If the system refuses, only the group is killed.
        let _ = set_child_subreaper(Some(getpid()));
        Self { spared: children() }
    }
}

impl Drop for Strays {
    fn drop(&mut self) {
        loop {
            let mut strays = children();
            // One that may not be killed must not be waited for.
            strays.retain(|&child| {
                !self.spared.contains(&child) && kill_process(child, Signal::KILL).is_ok()
            });
            if strays.is_empty() {
                return;
            }
            strays
                .into_iter()
                .for_each(|stray| _ = waitid(WaitId::Pid(stray), WaitIdOptions::EXITED));
        }
    }
}

fn children() -> Vec<Pid> {
    // Nearly always there is none, which the system can say without a list of all processes.
    if waitid(WaitId::All, WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT)
        .is_err()
    {
        return Vec::new();
    }
    let child = |entry: fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        // The name, in brackets, may hold anything. The state and the parent follow it.
        let parent =
            String::from_utf8_lossy(&stat).rsplit_once(')')?.1.split_whitespace().nth(1)?.parse();
        (parent == Ok(std::process::id())).then_some(pid)
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}
