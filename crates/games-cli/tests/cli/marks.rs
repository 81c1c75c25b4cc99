//! A program's mark depends on that program alone.

use std::path::Path;

use serde_json::json;

use crate::process::shell;
use crate::testing::{test, test_command};
use crate::{data, games_on, run};

#[test]
fn what_a_program_printed_before_it_was_stopped_does_not_count() {
    // It answers a file of one or two games, and is stopped on a longer one.
    for (stop, grade) in [("exit 1", "crashed"), ("while :; do :; done", "too_slow")] {
        let program = |printed: usize| {
            format!(
                r#"out=$($games colorville); [ $(echo "$out" | wc -l) -le 2 ] || {{ echo "$out" | head -n {printed}; {stop}; }}; echo "$out""#
            )
        };
        let words = "colorville test programs/four.in --time-limit 0.2 --format json";
        let lines = test(words, &[&program(0), &program(4)]).json_lines();
        let marks = Vec::from_iter(lines.iter().map(|line| [&line["right"], &line[grade]]));
        assert_eq!(json!(marks), json!([[2, 2], [2, 2]]), "{stop}");
    }
}

#[test]
fn a_program_that_cannot_start_gets_no_mark_and_the_others_do() {
    for (typo, cause) in [
        ("./typo", "not found"),
        ("cat | ./typo", "not found"),
        ("./colorville/sample.in", "denied"),
        ("env typo", "No such file"),
        ("python3 typo.py", "typo.py"),
    ] {
        let ran = test(
            "colorville test colorville/sample.in --format json",
            &[typo, "$games colorville"],
        );
        let rows = Vec::from_iter(ran.json_lines().into_iter().map(|line| line["command"].clone()));
        assert_eq!(rows, ["$games colorville"]);
        assert!(ran.err.contains(&format!("`{typo}` gets no mark")), "{ran:?}");
        ran.fails(2, cause);
    }
}

#[test]
fn a_run_for_which_there_is_no_process_gets_no_mark() {
    let mut command =
        test_command("colorville test colorville/sample.in", &["true"], Path::new(""));
    command.env("PATH", "/nonexistent");
    let ran = run(command, "");
    assert_eq!(ran.out, "");
    ran.fails(2, "`true` gets no mark");
}

#[test]
fn the_judges_own_surroundings_are_not_blamed_on_the_program() {
    let under = |setting: &str| {
        run(
            shell(&format!("env {setting} $games colorville test --command '$games colorville'")),
            "",
        )
    };
    under("--ignore-signal=CHLD").exits(0);
    let ran = under("TMPDIR=/nonexistent");
    assert!(!ran.err.contains("colorville"), "{ran:?}");
    ran.fails(2, "the temporary folder /nonexistent");
}

#[test]
fn the_cases_come_from_a_new_seed_which_all_programs_share() {
    let program = "$games colorville | sed 's/Player 2/Player 1/'";
    let grade =
        |flags: &str| test(&format!("colorville test --format json {flags}"), &[program; 2]);
    let (ran, other) = (grade(""), grade("").json_lines());
    let lines = ran.json_lines();
    let seed = lines[0]["seed"].as_u64().unwrap();
    assert!(lines[0] == lines[1] && other[0]["seed"] != seed && seed < 1 << 53);
    assert!(ran.err.contains(&format!("--seed {seed}")), "{ran:?}");
    assert_eq!(grade(&format!("--seed {seed}")).json_lines(), lines);
    assert_eq!(grade("colorville/sample.in").json_lines()[0]["seed"], json!(null));
    let table = test("colorville test --format csv --seed 77", &["$games colorville"]).exits(0);
    assert!(table.ends_with(",0,77\n"), "{table}");
}

#[test]
fn cases_after_the_closing_line_are_a_fault_of_the_input() {
    for game in ["colorville", "flipull"] {
        let (sample, file) =
            (data(&format!("{game}/sample.in")), tempfile::NamedTempFile::new().unwrap());
        let (path, cause) = (file.path().display().to_string(), "a case follows the closing line");
        for between in [String::new(), "\n".repeat(100_000) + "The second file\n"] {
            std::fs::write(&file, format!("{sample}{between}{sample}")).unwrap();
            let mut command = test_command(&format!("{game} test"), &["true"], Path::new(""));
            command.arg(&path);
            run(command, "").fails(2, cause);
            let mut check = crate::command(&format!("{game} check"));
            check.args([&path, &format!("{game}/sample.ans")]);
            run(check, "").fails(3, cause);
        }
        games_on(&format!("{game} test - --command true"), sample.repeat(2)).fails(2, cause);
        let with_answers = format!("untidy/{game}-answers-pasted-below.in");
        test(&format!("{game} test {with_answers}"), &[&format!("$games {game}")]).exits(0);
        crate::games(&format!("{game} check {with_answers} {game}/sample.ans")).exits(0);
    }
}
