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
fn a_program_that_never_prints_gets_no_mark_and_the_others_do() {
    for (silent, end, cause) in [
        ("./typo", "exit status: 127", "not found"),
        ("cat | ./typo", "exit status: 127", "not found"),
        ("./colorville/sample.in", "exit status: 126", "denied"),
        ("env typo", "exit status: 127", "No such file"),
        ("python3 typo.py", "exit status: 2", "typo.py"),
        ("cd nobody && ./a.out", "exit status: ", "nobody"),
        ("echo Keine Berechtigung >&2; exit 1", "exit status: 1", "\n  Keine Berechtigung"),
        ("echo oops >&2", "exit status: 0", "\n  oops"),
        ("true", "exit status: 0", ""),
        ("kill -SEGV $$", "signal: 11", ""),
    ] {
        let words = "colorville test colorville/sample.in --format json";
        let ran = test(words, &[silent, "$games colorville"]);
        let [none, full] = &ran.json_lines()[..] else { panic!("{ran:?}") };
        let keys = ["command", "status", "cases", "right", "unreadable", "crashed"];
        assert_eq!(
            json!(keys.map(|key| &none[key])),
            json!([silent, "no_mark", 3, null, null, null])
        );
        assert_eq!(full["right"], 3);
        let (_, told) = ran.err.split_once(&format!("`{silent}` gets no mark")).unwrap();
        for part in [&format!("ended with {end}"), cause, "smallest input", "\n  0 0 0\n"] {
            assert!(told.contains(part), "{part}: {ran:?}");
        }
        ran.fails(2, "--trust lifts the guard");
    }
}

#[test]
fn a_program_with_no_mark_has_a_row_in_every_format() {
    for (flags, row) in [
        ("--format csv", "\n./typo,no_mark,4,,,,,,,\n"),
        ("--trust", "\n./typo       4  no mark\n"),
    ] {
        let ran = test(&format!("colorville test programs/four.in {flags}"), &["./typo"]);
        assert!(ran.out.ends_with(row) && ran.err.contains("smallest input"), "{ran:?}");
        assert_eq!(ran.err.contains("--trust"), flags != "--trust");
        ran.fails(2, "not found");
    }
}

#[test]
fn a_program_that_prints_on_the_sample_is_marked_on_its_saved_failure() {
    let program = r#"input=$(cat); echo "$input" | grep -q '^1 1 1$' && exit 1; echo "$input" | $games colorville"#;
    let ran = run(
        test_command("colorville test - --format json", &[program], Path::new("")),
        "1 1 1\nA\nA\n0 0 0\n",
    );
    assert_eq!((ran.code, &ran.json_lines()[0]["crashed"]), (1, &json!(1)));
}

#[test]
fn a_run_for_which_there_is_no_process_gets_no_mark() {
    let words = "colorville test colorville/sample.in --format csv";
    let mut command = test_command(words, &["true"], Path::new(""));
    command.env("PATH", "/nonexistent");
    let ran = run(command, "");
    assert!(ran.out.ends_with("\ntrue,no_mark,3,,,,,,,\n"), "{ran:?}");
    ran.fails(2, "`true` gets no mark");
}

#[test]
fn a_closing_line_is_shrunk_and_named_if_it_is_the_cause() {
    let on_other_ends = |bug: &str| {
        format!(
            r#"input=$(cat); echo "$input" | $games colorville; echo "$input" | grep -q '^0 0 0' || {bug}"#
        )
    };
    for (program, closing_line) in [
        (on_other_ends("exit 1"), "0 7 3"),
        (on_other_ends("echo No player won after 3 cards."), "0 7 3"),
        (on_other_ends("while :; do :; done"), "0 7 3"),
        ("$games colorville | sed 's/Player 2/Player 1/'".into(), "0 0 0"),
    ] {
        let words = "colorville test colorville/sample.in --time-limit 0.3 --format json";
        let failure = &test(words, &[&program]).json_lines()[0]["failure"];
        assert_eq!(failure["input"].as_str().unwrap().lines().last(), Some(closing_line));
        let is_named =
            failure["message"].to_string().contains("right if the closing line is `0 0 0`");
        assert_eq!(is_named, closing_line == "0 7 3", "{failure}");
    }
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
