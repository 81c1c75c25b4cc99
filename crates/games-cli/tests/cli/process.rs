//! Programs that are still running: their pipes, their signals and their end.

use std::ops::{Deref, DerefMut};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process};

use crate::testdata;

/// Far longer than anything here takes, so that only a hang reaches it.
const HANG: Duration = Duration::from_secs(30);

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < HANG, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

/// A line for `sh` in `testdata`, where `$games` is the program.
pub fn shell(line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]).env("games", env!("CARGO_BIN_EXE_games")).current_dir(testdata());
    shell
}

/// A child that is killed if its test fails.
pub struct Running(Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap())
    }

    pub fn piped(mut command: Command) -> Self {
        Self::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(self), signal).unwrap();
    }

    /// Its exit code, or `None` if a signal killed it.
    #[track_caller]
    pub fn ends(&mut self) -> Option<i32> {
        wait_until("the program ends", || self.try_wait().unwrap().is_some());
        self.wait().unwrap().code()
    }

    /// The value of `key` in one of its files under `/proc`.
    pub fn fact(&self, file: &str, key: &str) -> String {
        let text = fs::read_to_string(format!("/proc/{}/{file}", self.id())).unwrap();
        text.lines().find_map(|line| line.strip_prefix(key)).unwrap().trim().to_owned()
    }
}

impl Deref for Running {
    type Target = Child;

    fn deref(&self) -> &Child {
        &self.0
    }
}

impl DerefMut for Running {
    fn deref_mut(&mut self) -> &mut Child {
        &mut self.0
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.kill().and_then(|()| self.wait());
    }
}
