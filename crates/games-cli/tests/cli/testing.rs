//! Running other people's programs.

use std::fs;
use std::path::Path;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::process::{Running, wait_until};
use crate::{Ran, command, games, games_on, run};

/// Each program is a line for `sh`, where `$games` is ours and `$folder` is `folder`.
fn test_command(words: &str, programs: &[&str], folder: &Path) -> std::process::Command {
    let mut command = command(words);
    command.env("games", env!("CARGO_BIN_EXE_games")).env("folder", folder);
    command.args(programs.iter().flat_map(|program| ["--command", program]));
    command
}

fn test(words: &str, programs: &[&str]) -> Ran {
    run(test_command(words, programs, Path::new("")), "")
}

fn grades(line: &Value) -> Value {
    json!(["status", "right", "wrong", "unreadable", "crashed", "too_slow"].map(|key| &line[key]))
}

fn is_running(folder: &Path, name: &str) -> bool {
    let pids = fs::read_to_string(folder.join(name)).unwrap();
    pids.lines().any(|pid| Path::new("/proc").join(pid).exists())
}

#[test]
fn a_right_program_passes() {
    for game in ["colorville", "flipull"] {
        let table = test(&format!("{game} test"), &[&format!("$games {game}")]).exits(0);
        let cells: Vec<&str> = table.lines().nth(1).unwrap().split_whitespace().skip(2).collect();
        assert!(cells[0] == cells[1] && cells[2..] == ["0"; 4], "{table}");
    }
}

#[test]
fn the_ways_to_fail_are_told_apart() {
    let programs = [
        "$games colorville | sed 's/Player 2/Player 1/'",
        "$games colorville | tr a-z A-Z",
        "$games colorville | head -n 1; echo oops >&2; exit 7",
        "$games colorville; kill -SEGV $$",
        "yes",
        "no-such-program",
    ];
    let ran = test("colorville test colorville/sample.in --format json", &programs);
    let lines = ran.json_lines();
    let expected = json!([
        ["wrong", 2, 1, 0, 0, 0],
        ["unreadable", 0, 0, 3, 0, 0],
        ["crashed", 1, 0, 0, 2, 0],
        ["crashed", 2, 0, 0, 1, 0],
        ["unreadable", 0, 0, 3, 0, 0],
        ["crashed", 0, 0, 0, 3, 0],
    ]);
    assert_eq!((ran.code, json!(lines.iter().map(grades).collect::<Vec<_>>())), (1, expected));
    assert_eq!(lines[2]["failure"]["message"], "it ended with exit status: 7\n  oops");
}

#[test]
fn a_program_that_hangs_or_forks_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let strays = "sleep 999 & echo $! >> $folder/pids; setsid sleep 999 & echo $! >> $folder/pids";
    let (hangs, ends) = (format!("{strays}; yes >&2"), format!("{strays}; $games colorville"));
    for (program, limit, expected) in [
        (hangs, "0.5", json!(["too_slow", 0, 0, 0, 0, 3])),
        (ends, "60", json!(["right", 3, 0, 0, 0, 0])),
    ] {
        let words =
            format!("colorville test colorville/sample.in --format json --time-limit {limit}");
        let ran = run(test_command(&words, &[&program], folder.path()), "");
        assert_eq!(grades(&ran.json_lines()[0]), expected);
        assert!(!is_running(folder.path(), "pids"));
    }
}

#[test]
fn an_interrupt_ends_the_program_too() {
    let folder = tempfile::tempdir().unwrap();
    let program = "echo $$ > $folder/new; mv $folder/new $folder/pid; exec sleep 999";
    let mut running =
        Running::piped(test_command("colorville test --time-limit 999", &[program], folder.path()));
    wait_until("the program runs", || folder.path().join("pid").exists());
    running.signal(Signal::TERM);
    assert_eq!(running.ends(), Some(3));
    assert!(!is_running(folder.path(), "pid"));
}

#[test]
fn the_smallest_failure_is_drawn_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = test_command(
        "flipull test",
        &["$games flipull", "sed 's/r[56]/c1/; s/c[2-6]/c1/g' | $games flipull"],
        folder.path(),
    );
    command.arg("--save").arg(folder.path().join("smallest.in"));
    let report = run(command, "").exits(1);
    let saved = fs::read_to_string(folder.path().join("smallest.in")).unwrap();
    games_on("flipull validate", saved.clone()).exits(0);
    assert!(saved.starts_with("4 ") && saved.lines().count() == 8, "{saved}");
    assert!(report.contains("Fire 1: step") && report.matches("== ").count() == 1, "{report}");
}

#[test]
fn what_a_program_prints_stays_text() {
    let report = test(
        "flipull test flipull/sample.in",
        &["printf '\\033]0;title\\a'; printf '\\033[2J' >&2; exit 1 # \x1b[1m"],
    );
    assert!(
        report.out.contains("\\u{1b}]0;title")
            && report.out.contains("\\u{1b}[2J")
            && report.out.contains("\\u{1b}[1m")
    );
}

#[test]
fn bad_usage_runs_nothing() {
    games("flipull test").fails(2, "--command");
    test("flipull test stages/normal-mode/normal-12.in", &["true"]).fails(2, "no contest file");
    test("flipull test flipull/sample.in --save flipull/sample.in", &["true"])
        .fails(2, "will not write over");
}
