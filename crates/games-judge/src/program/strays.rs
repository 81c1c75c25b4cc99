//! The processes that left a program's group, on Linux.
//!
//! This process asks to become the parent of every orphan among its descendants. Killing its new
//! children then makes orphans of theirs, and so on until none is left.

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, getpid, kill_process, set_child_subreaper, waitid,
};

use super::procfs::{self, Process};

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

    pub(super) fn include(&self, process: &Process) -> bool {
        process.parent == Some(getpid()) && !self.spared.contains(&process.id)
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
    let children = procfs::processes().filter(|process| process.parent == Some(getpid()));
    children.map(|child| child.id).collect()
}
