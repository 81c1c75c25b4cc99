//! The `games` binary, as its users run it.

mod boards;
mod cartridge;
mod counting;
#[cfg(target_os = "linux")]
mod examples;
mod generating;
#[cfg(target_os = "linux")]
mod guard;
mod guidance;
mod judging;
mod limits;
#[cfg(target_os = "linux")]
mod marks;
#[cfg(unix)]
mod overwriting;
mod packaging;
mod plotting;
#[cfg(target_os = "linux")]
mod process;
#[cfg(target_os = "linux")]
mod progress;
mod reading;
#[cfg(target_os = "linux")]
mod signals;
mod solving;
mod speedrunning;
#[cfg(target_os = "linux")]
mod streams;
#[cfg(target_os = "linux")]
mod terminal;
#[cfg(target_os = "linux")]
mod testing;
mod views;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod working_folder;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

fn testdata() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata")
}

fn data(file: &str) -> String {
    fs::read_to_string(testdata().join(file)).unwrap()
}

/// The command with these words, in `testdata`. An `_` in a word is a space.
fn command(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_games"));
    command.current_dir(testdata()).env_remove("CLICOLOR_FORCE");
    command.args(words.split_whitespace().map(|word| word.replace('_', " ")));
    command
}

#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

fn run(command: Command, stdin: impl Into<Vec<u8>>) -> Ran {
    let mut command = assert_cmd::Command::from_std(command);
    let ended = command.write_stdin(stdin).timeout(Duration::from_secs(120)).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: ended.status.code().unwrap(), out: text(ended.stdout), err: text(ended.stderr) }
}

fn games(words: &str) -> Ran {
    run(command(words), "")
}

fn games_on(words: &str, stdin: impl Into<Vec<u8>>) -> Ran {
    run(command(words), stdin)
}

impl Ran {
    /// Its standard output, after checking its exit code.
    #[track_caller]
    fn exits(self, code: i32) -> String {
        assert_eq!(self.code, code, "{self:?}");
        self.out
    }

    #[track_caller]
    fn fails(self, code: i32, cause: &str) {
        assert!(self.code == code && self.err.contains(cause), "{self:?}");
    }

    fn json_lines(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// The second line of each Flipull answer.
fn counts(answers: &str) -> Vec<&str> {
    answers.lines().skip(1).step_by(4).collect()
}
