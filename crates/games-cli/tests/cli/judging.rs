use std::fs;

use insta::assert_snapshot;

use crate::{Ran, command, data, games, games_on, run};

const INPUT: &str = "4 3 M First XOXO XOXO OXOX #TOX r1 r2 r3 r4 c1 c1 c1 c1 c2 c3 c4 X
    2 0 O Flat OO OO r1 r2 c1 c2 X X X X X X X X";
const FIRST: &str = "Case 1: First\n7\n8 9 10 11 10 2 1\n\n";

fn flat(lines: &str) -> String {
    format!("{FIRST}Case 2: Flat\n{lines}\n")
}

/// Runs the checker under both protocols, which must agree. Returns the run of the plain one.
fn check(words: &str, input: &str, output: impl AsRef<[u8]>, answer: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in
        [("in", input.as_bytes()), ("out", output.as_ref()), ("ans", answer.as_bytes())]
    {
        fs::write(folder.path().join(name), content).unwrap();
    }
    let in_folder = |rest: &str, stdin: &[u8]| {
        let mut command = command(&format!("{words} {rest}"));
        command.current_dir(&folder);
        run(command, stdin)
    };
    let plain = in_folder("in out ans", b"");
    let kattis = in_folder("--kattis in ans . case-sensitive --other 1e-6", output.as_ref());
    assert_eq!(kattis.code, [42, 43, 43, 3][plain.code as usize], "{kattis:?}");
    assert_eq!(fs::read_to_string(folder.path().join("judgemessage.txt")).unwrap(), plain.err);
    if plain.code != 3 {
        assert_eq!(in_folder("in out", b"").err, plain.err, "without the jury's answer");
    }
    plain
}

#[test]
fn flipull_verdicts() {
    let mut messages = String::new();
    for (what, output, code) in [
        ("the jury's own", flat("2\n1 1"), 0),
        ("another optimum", flat("2\n4 3").replace('\n', " \r\n"), 0),
        ("a longer win", flat("3\n3 1 1"), 1),
        ("an illegal step", flat("2\n1 1").replace("9 10 11", "9 3 11"), 1),
        ("no such step", flat("2\n1 13"), 1),
        ("a stop too early", flat("1\n1"), 1),
        ("a false -1", flat("-1\n"), 1),
        ("a stopped search", flat("?\n"), 1),
        ("another name", flat("2\n1 1").replace("Flat", "Round"), 1),
        ("a missing case", FIRST.into(), 2),
        ("too few steps", flat("2\n1"), 2),
        ("too many steps", flat("2\n1 1 1"), 2),
        ("extra text", flat("2\n1 1\n```"), 2),
    ] {
        let ran = check("flipull check", INPUT, output, &flat("2\n1 1"));
        messages += &format!("# {what}\n{}\n", ran.err);
        assert_eq!(ran.code, code, "{what}: {ran:?}");
    }
    assert_snapshot!(messages);
}

#[test]
fn a_beaten_or_broken_jury_is_at_fault() {
    let best = flat("2\n1 1");
    let long = flat("3\n3 1 1");
    for output in [&best, &long, &String::new()] {
        check("flipull check", INPUT, output, &long)
            .fails(3, "answer: case 2 (Flat): wins in 3, but 2 is possible");
    }
    check("flipull check", INPUT, flat("-1"), &flat("-1")).fails(3, "a win in 2 is possible");
    check("flipull check --time-limit 0", INPUT, &best, &long)
        .fails(3, "wins in 2, but the jury's answer is 3");
    check("flipull check", INPUT, "", &flat("2\n3 3")).fails(3, "answer: case 2 (Flat): fire 2");
    check("flipull check", INPUT, &best, FIRST).fails(3, "answer: case 2");
    check("flipull check", &INPUT.replace("OO OO", "OO O"), "", &best).fails(3, "input: 2:");
    check(
        "colorville check",
        "1 1 1 R R",
        "Player 1 won after 1 cards.",
        "No player won after 1 cards.",
    )
    .fails(3, "answer: game 1");
    check("colorville check", "1 1 1 R", "", "").fails(3, "input: 1:");
}

#[test]
fn the_jury_is_trusted_only_where_a_limit_stops_the_search() {
    let words = "flipull check flipull/hard.in flipull/hard.ans flipull/hard.ans";
    assert_eq!(games(words).err, "accepted: 50 cases\n");
    games(&format!("{words} --time-limit 0"))
        .fails(0, "trusted in 50 cases: the time limit stopped the search");
}

#[test]
fn a_true_claim_of_minus_one_is_accepted() {
    let answers = data("flipull/walled.ans");
    check("flipull check", &data("flipull/walled.in"), &answers, &answers).exits(0);
}

#[test]
fn a_rejection_names_the_other_goal_when_that_explains_it() {
    let input = "2 2 O G OO OO r1 X X X X X X X X X X X";
    let (reach, play_out) = ("Case 1: G\n1\n1\n", "Case 1: G\n2\n1 1\n");
    check("flipull check", input, play_out, reach).fails(1, "right under the other goal, play-out");
    check("flipull check --goal play-out", input, reach, play_out)
        .fails(1, "right under the other goal, reach");
}

#[test]
fn kattis_may_pass_the_goal_among_other_flags() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = command("flipull check --kattis flipull/mixed.in flipull/mixed.play-out.ans");
    command.arg(folder.path()).args(["other", "--goal", "play-out"]);
    run(command, data("flipull/mixed.play-out.ans")).exits(42);
}

#[test]
fn colorville_verdicts() {
    let (input, right) = (data("colorville/sample.in"), data("colorville/sample.ans"));
    let mut messages = String::new();
    for (what, output, code) in [
        ("right", right.replace('\n', " \r\n"), 0),
        ("a wrong count", right.replace("7 cards", "8 cards"), 1),
        ("a wrong winner", right.replace("Player 2", "Player 1"), 1),
        ("a false winner", right.replace("No player", "Player 3"), 1),
        ("a wrong word", right.replace("4 cards", "4 card"), 2),
        ("a missing game", right.replace("No player won after 6 cards.\n", ""), 2),
        ("extra text", format!("{right}Bye"), 2),
    ] {
        let ran = check("colorville check", &input, output, &right);
        messages += &format!("# {what}\n{}\n", ran.err);
        assert_eq!(ran.code, code, "{what}: {ran:?}");
    }
    assert_snapshot!(messages);
}

#[test]
fn junk_is_the_contestants_fault() {
    for game in ["colorville", "flipull"] {
        let (input, right) =
            (data(&format!("{game}/sample.in")), data(&format!("{game}/sample.ans")));
        let (huge, padded) = (right.replace('7', "9223372036854775808"), format!("{right}\0"));
        let long = "9".repeat(2 << 20);
        for junk in [
            &b""[..],
            b"\0\0\0",
            b"\xFF\xFE\xFD\x80",
            b"\xFF\xFE\0\0",
            b"\x1b[2J",
            huge.as_bytes(),
            padded.as_bytes(),
            long.as_bytes(),
        ] {
            let ran = check(&format!("{game} check"), &input, junk, &right);
            assert!(ran.code == 2 && !ran.err.contains(['\x1b', '\0']), "{ran:?}");
        }
    }
}

#[test]
fn bad_usage_never_blames_the_contestant() {
    for words in [
        "",
        "flipull/sample.in",
        "missing.in flipull/sample.ans",
        "--bogus a b",
        "- -",
        "--kattis flipull/sample.in flipull/sample.ans",
        "flipull/sample.in flipull/sample.ans flipull/sample.ans report extra",
        "flipull/sample.in flipull/sample.ans flipull/sample.ans flipull/sample.in",
    ] {
        games(&format!("flipull check {words}")).fails(3, "error");
    }
    games("flipull check flipull/sample.in missing.out").fails(2, "cannot open");
}

#[test]
fn a_testlib_judge_may_name_a_test_set_a_group_and_a_report() {
    let folder = tempfile::tempdir().unwrap();
    let report = folder.path().join("report");
    let check = |files: &str, last_words: &[&str], output: &str| {
        let mut command = command(&format!("colorville check --testset tests --group 1 {files}"));
        command.arg(&report).args(last_words);
        (run(command, output).code, fs::read_to_string(&report).unwrap())
    };
    let (files, right) =
        ("colorville/sample.in - colorville/sample.ans", data("colorville/sample.ans"));
    assert_eq!(check(files, &[], &right), (0, "accepted: 3 games\n".into()));
    assert_eq!(check(files, &["--group", "2"], &right), (0, "accepted: 3 games\n".into()));
    for (files, output, code, outcome) in [
        (files, right.clone(), 0, "accepted"),
        (files, right.replace('7', "8"), 1, "wrong-answer"),
        (files, "<a>&\x01".into(), 2, "presentation-error"),
        ("missing.in - colorville/sample.ans", right.clone(), 3, "fail"),
    ] {
        let (exit, xml) = check(files, &["-appes"], &output);
        let xml = roxmltree::Document::parse(&xml).unwrap();
        assert_eq!((exit, xml.root_element().attribute("outcome")), (code, Some(outcome)));
    }
}

#[test]
fn a_validator_takes_what_judges_pass() {
    let validate =
        |words: &str, input: &str| games_on(&format!("flipull validate {words}"), input).code;
    let valid = data("flipull/sample.in");
    assert_eq!(validate("--testset tests --group 1 --testOverviewLogFileName log", &valid), 0);
    for flag in ["--testMarkupFileName stdout", "--testCase 1 --testCaseFileName case"] {
        assert_eq!([validate(flag, &valid), validate(flag, "x")], [0, 1], "{flag}");
    }
    for words in ["sub1", "--max-n 5 -x", "flipull --group", "n=5 --allow-crlf --time-limit 9 more"]
    {
        assert_eq!(
            [
                validate(&format!("--kattis {words}"), &valid),
                validate(&format!("--kattis {words}"), "x")
            ],
            [42, 43],
            "{words}"
        );
    }
    assert_eq!(validate("sub1 --kattis --allow-crlf", &valid.replace('\n', "\r\n")), 42);
    // As in the first release, a file may be named.
    assert_eq!(validate("--kattis flipull/sample.in", "x"), 42);
    assert_eq!(validate("--kattis missing.in", &valid), 2);
    assert_eq!(validate("sub1", &valid), 2);
}
