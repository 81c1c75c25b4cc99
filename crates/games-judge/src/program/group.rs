//! A program's process group, which does not outlive this process, even if that is killed.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{self, Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};

/// The variable that marks every process of a program, in the group or not.
const MARK: &str = "GAMES_JUDGE";

/// Its input ends only when this process does. It then kills what has the mark `$1`, where `/proc` shows
/// that, removes the folders that follow it, and kills its own group.
const WATCHDOG: &str = r#"
trap '' HUP INT QUIT TERM
read -r nothing
for try in 1 2 3; do
    for file in $(grep -lsF "$1" /proc/[0-9]*/environ); do
        file=${file#/proc/}
        kill -KILL "${file%/environ}"
    done
done
shift
chmod -R u+rwx "$@"
rm -rf "$@"
kill -KILL 0"#;

/// Dropping it kills all its members.
pub(super) struct Group {
    /// The leader. Until it is waited for, no other group can take the number.
    watchdog: Child,
}

impl Group {
    pub(super) fn new<'a>(folders: impl IntoIterator<Item = &'a Path>) -> io::Result<Self> {
        let mut command = Command::new("sh");
        command.args(["-c", WATCHDOG, "watchdog", &format!("{MARK}={}", mark())]).args(folders);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Self { watchdog: command.process_group(0).spawn()? })
    }

    pub(super) fn id(&self) -> Pid {
        Pid::from_child(&self.watchdog)
    }

    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        command.env(MARK, mark()).process_group(self.id().as_raw_nonzero().get()).spawn()
    }

    pub(super) fn kill(&self) {
        let _ = kill_process_group(self.id(), Signal::KILL);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
        let _ = self.watchdog.wait();
    }
}

/// The dot keeps it from being the start of another process's mark.
fn mark() -> String {
    format!("{}.", process::id())
}
