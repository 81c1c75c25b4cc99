//! Running other people's programs.

use std::fs;
use std::path::Path;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::process::{Running, wait_until};
use crate::{Ran, command, games, games_on, run};

/// Each program is a line for `sh`, where `$games` is ours and `$folder` is `folder`.
pub fn test_command(words: &str, programs: &[&str], folder: &Path) -> std::process::Command {
    let mut command = command(words);
    command.env("games", env!("CARGO_BIN_EXE_games")).env("folder", folder);
    command.args(programs.iter().flat_map(|program| ["--command", program]));
    command
}

pub fn test(words: &str, programs: &[&str]) -> Ran {
    run(test_command(words, programs, Path::new("")), "")
}

fn grades(line: &Value) -> Value {
    json!(["status", "right", "wrong", "unreadable", "crashed", "too_slow"].map(|key| &line[key]))
}

fn is_running(folder: &Path, name: &str) -> bool {
    let pids = fs::read_to_string(folder.join(name)).unwrap();
    // An orphan that has ended stays in the list until the system waits for it.
    let state = |pid| fs::read_to_string(format!("/proc/{pid}/stat"));
    pids.lines().flat_map(state).any(|stat| !stat.contains(") Z "))
}

#[test]
fn a_right_program_passes() {
    for game in ["colorville", "flipull"] {
        let table = test(&format!("{game} test"), &[&format!("$games {game}")]).exits(0);
        let cells: Vec<&str> = table.lines().nth(1).unwrap().split_whitespace().skip(2).collect();
        assert!(cells[0] == cells[1] && cells[2..] == ["0"; 5], "{table}");
        assert_eq!(table.contains("Speed was not tested"), game == "flipull");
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
        "read line; echo started; echo oops >&2; exit 127",
    ];
    let ran = test("colorville test colorville/sample.in --format json", &programs);
    let lines = ran.json_lines();
    let expected = json!([
        ["wrong", 2, 1, 0, 0, 0],
        ["unreadable", 0, 0, 3, 0, 0],
        ["crashed", 0, 0, 0, 3, 0],
        ["crashed", 0, 0, 0, 3, 0],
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
        let words = format!(
            "colorville test colorville/sample.in --trust --format json --time-limit {limit}"
        );
        let ran = run(test_command(&words, &[&program], folder.path()), "");
        assert_eq!(grades(&ran.json_lines()[0]), expected);
        assert!(!is_running(folder.path(), "pids"));
    }
}

#[test]
fn an_interrupt_ends_the_program_too() {
    let folder = tempfile::tempdir().unwrap();
    let program = "echo $$ > $folder/new; mv $folder/new $folder/pid; exec sleep 999";
    let mut running = Running::piped(test_command(
        "colorville test --trust --time-limit 999",
        &[program],
        folder.path(),
    ));
    wait_until("the program runs", || folder.path().join("pid").exists());
    running.signal(Signal::TERM);
    assert_eq!(running.ends(), Some(3));
    assert!(!is_running(folder.path(), "pid"));
}

#[test]
fn a_program_does_not_outlive_a_judge_that_is_killed() {
    let program = "setsid sleep 999 & echo $! > $folder/new; env -i sleep 999 & echo $! >> $folder/new; \
                   mv $folder/new $folder/pids; wait";
    for signal in [Signal::QUIT, Signal::KILL] {
        let folder = tempfile::tempdir().unwrap();
        // A job in the background inherits an ignored SIGQUIT, which `env` undoes.
        let mut command = std::process::Command::new("env");
        command.args(["--default-signal=QUIT", env!("CARGO_BIN_EXE_games")]);
        command.args([
            "colorville",
            "test",
            "--trust",
            "--time-limit",
            "999",
            "--command",
            program,
        ]);
        command.env("folder", folder.path());
        // A core file would be written there.
        command.current_dir(folder.path());
        let running = Running::piped(command);
        wait_until("the program runs", || folder.path().join("pids").exists());
        running.signal(signal);
        wait_until("the program ends", || !is_running(folder.path(), "pids"));
    }
}

#[test]
fn a_suspension_and_a_short_sleep_cost_no_time() {
    let program = "kill -STOP $PPID; sleep 2.2; kill -CONT $PPID; sleep 1.1; $games colorville";
    test("colorville test colorville/sample.in --trust --time-limit 1", &[program]).exits(0);
}

#[test]
fn a_crash_costs_only_the_cases_that_cause_it() {
    let if_input = |condition: &str| {
        let program = format!(
            r#"input=$(cat); echo "$input" | {condition} && exit 1; echo "$input" | $games colorville"#
        );
        test("colorville test programs/four.in --format json", &[&program]).json_lines().remove(0)
    };
    assert_eq!(grades(&if_input("grep -q '^3 '")), json!(["crashed", 3, 0, 0, 1, 0]));
    let on_long_files = if_input("sed -n 8p | grep -q .");
    assert_eq!(grades(&on_long_files), json!(["crashed", 1, 0, 0, 3, 0]));
    let message = on_long_files["failure"]["message"].as_str().unwrap();
    assert!(message.contains("fails only on a file of several."), "{message}");
}

#[test]
fn a_long_complaint_keeps_its_start_and_its_end() {
    let program = r"{ printf 'first\tline\n'; seq 9999; } >&2; echo; exit 1";
    let report = test("colorville test colorville/sample.in", &[program]).exits(1);
    for part in ["\n  first    line\n  1\n", "\n  274\n  ...\n  9901\n", "\n  9999\n"] {
        assert!(report.contains(part), "{part:?} in {report}");
    }
}

#[test]
fn a_guess_is_offered_only_if_it_explains_every_answer() {
    let is_guessed = |program| {
        test("flipull test flipull/edge-corners.in", &[program]).exits(1).contains("other goal")
    };
    assert!(is_guessed("$games flipull --goal play-out"));
    assert!(!is_guessed("$games flipull --goal play-out | sed '/^Case 2:/{n;s/.*/0/;n;s/.*//}'"));
}

#[test]
fn a_win_that_was_missed_is_drawn() {
    for count in ["0", "-1"] {
        let program = format!("$games flipull | sed '2~4s/.*/{count}/; 3~4s/.*//'");
        let report = test("flipull test flipull/sample.in", &[&program]).exits(1);
        assert!(report.contains("How it is won:") && report.contains("Fire 1: step"), "{report}");
    }
}

#[test]
fn a_table_for_a_spreadsheet_holds_no_formula() {
    let programs = ["$games colorville # \"a\", b", "=1+1 2>&-", " @x 2>&-;=1 2>&-"];
    let expected = r#"command,status,cases,right,wrong,unreadable,crashed,too_slow,out_of_memory,seed
"$games colorville # ""a"", b",right,3,3,0,0,0,0,0,
'=1+1 2>&-,no_mark,3,,,,,,,
' @x 2>&-;'=1 2>&-,no_mark,3,,,,,,,
"#;
    assert_eq!(
        test("colorville test colorville/sample.in --format csv", &programs).exits(2),
        expected
    );
}

#[test]
fn the_smallest_failure_is_drawn_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = test_command(
        "flipull test --seed 1",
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
