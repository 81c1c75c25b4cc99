//! A player who has only the board.

use std::fs;

use crate::{command, counts, data, games, games_on, run};

const BOARD: &str = "wwww www ww w . . . . #O #OX TOOX #TOX\n";
const ROWS: &str = "#O\n#OX\nTOOX\n#TOX\n";

#[test]
fn rows_with_no_ceiling_are_refused_with_a_line_to_run() {
    for command in ["solve", "analyze", "replay", "play -"] {
        let ran = games_on(&format!("flipull {command} --hand #"), ROWS);
        let call = format!("games flipull {command} --hand '#' --target B");
        let line = format!("\necho '{}' | {call}\n", BOARD.trim());
        assert!(ran.err.ends_with(&line) && ran.out.is_empty(), "{ran:?}");
        ran.fails(2, "these rows do not tell the target or the ceiling\n");
    }
    games("flipull faults/gap-dots.txt --target 2 --hand O")
        .fails(2, "| games flipull - --target 2 --hand O\n");
}

#[test]
fn no_term_of_typed_rows_is_guessed() {
    let lanes = "--lanes r1_r2_r3_r4_r5_r6_c1_c1_c2_c3_c4_c5";
    for command in ["solve", "analyze", "analyze --all", "replay", "play -"] {
        for (flags, text, missing) in [
            ("", BOARD, "the hand or the target"),
            ("--hand X", BOARD, "the target"),
            ("--target 3", BOARD, "the hand"),
            (lanes, ROWS, "the hand or the target"),
            ("", ROWS, "the hand, the target or the ceiling"),
            ("--hand X --target 3", ROWS, "the ceiling"),
        ] {
            let ran = games_on(&format!("flipull {command} {flags}"), text);
            let tells_of_targets = ran.err.contains("3 in advance mode, and each normal stage has");
            assert!(
                ran.out.is_empty() && tells_of_targets == missing.contains("target"),
                "{ran:?}"
            );
            ran.fails(2, &format!("these rows do not tell {missing}\n"));
        }
    }
}

#[test]
fn a_screen_with_a_slip_gets_the_clean_answer_or_its_cause() {
    let analyze = |file: &str| {
        games_on("flipull analyze --hand X --target 3", data(&format!("faults/{file}.txt")))
    };
    let clean = analyze("screen").exits(0);
    assert_eq!(analyze("screen-spreadsheet").exits(0), clean);
    let titled = analyze("screen-title");
    assert!(titled.err.contains(":1:1: warning: skipped a heading"), "{titled:?}");
    assert_eq!(titled.exits(0), clean);
    analyze("screen-left-wall").fails(2, "the left wall");
    analyze("screen-then-0").fails(2, ":13:1: error: a screen has 12 rows, and this has 13");
    analyze("screen-symbols").fails(2, ":9:1: error: `□` is not a block");
}

#[test]
fn typed_rows_play_out_unless_the_goal_is_given() {
    for (flags, text) in [("", BOARD), ("--lanes r1_r2_r3_r4_r5_r6_c1_c1_c2_c3_c4_c5", ROWS)] {
        let fires =
            |goal| games_on(&format!("flipull --hand M --target 13 {flags} {goal}"), text).exits(0);
        assert_eq!(counts(&fires("--goal reach")), ["0"]);
        assert_ne!(counts(&fires("")), ["0"]);
        assert_eq!(fires(""), fires("--goal play-out"));
    }
}

#[test]
fn a_pipe_rules_its_step_out_and_a_screen_has_no_frames() {
    let piped = BOARD.replace(" www ", " www...p ");
    let advice = games_on("flipull analyze --hand X --target 3", piped).exits(0);
    assert!(!advice.contains("column 4") && !advice.contains("11  c4"), "{advice}");
    games_on("flipull --hand X --target 3 --minimize frames", BOARD)
        .fails(2, "frames need a stage file");
}

#[test]
fn a_hint_says_when_the_game_is_lost_or_won() {
    let hint = |flags: &str| games_on(&format!("flipull analyze {flags}"), BOARD).exits(0);
    assert!(hint("--hand T --target 3").starts_with("The game is lost"));
    assert!(hint("--hand M --target 13 --goal reach").starts_with("The puzzle is won"));
    assert!(
        hint("--target 10 --hand O --goal reach")
            .starts_with("Fire down column 2 (step 9): 1 more fire wins.\n")
    );
}

#[test]
fn the_board_that_check_prints_can_be_pasted() {
    let output = data("flipull/sample.ans").replacen("8 9 10", "8 9 3", 1);
    let complaint = games_on("flipull check flipull/sample.in -", output).err;
    let board = complaint.split_once("in hand:\n").unwrap().1;
    let ran =
        games_on("flipull --hand X --lanes r1_r2_r3_r4_c1_c1_c1_c1_c2_c3_c4_X --target 3", board);
    assert_eq!((ran.err.as_str(), counts(&ran.out)), ("", vec!["5"]));
}

#[test]
fn boards_are_numbered_through_the_call() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["one.txt", "two.txt"].map(|name| folder.path().join(name));
    files.iter().for_each(|file| fs::write(file, BOARD).unwrap());
    let mut solve = command("flipull --hand X --target 3");
    solve.args(files);
    let ran = run(solve, "");
    assert!(ran.out.starts_with("Case 1: one\n") && ran.out.contains("Case 2: two\n"));
}

#[test]
fn flags_override_a_file() {
    assert_eq!(counts(&games("flipull flipull/sample.in --target 36").exits(0)), ["0"; 4]);
    let no_lanes = format!("--lanes {}", "X_".repeat(12));
    assert_eq!(
        counts(&games(&format!("flipull flipull/sample.in {no_lanes}")).exits(0)),
        ["-1"; 4]
    );
    games(&format!("flipull stages/normal-mode/normal-12.in --minimize frames {no_lanes}"))
        .fails(2, "its own lanes");
    games("flipull flipull/sample.in --lanes r1_r2").fails(2, "ladder has 2 steps");
    games("flipull flipull/sample.in --hand Q").fails(2, "expected a hand");
}

#[test]
fn the_judge_takes_neither_gaps_nor_typed_rows() {
    games("flipull validate flipull/ragged/ragged.in").fails(1, "error");
    games_on("flipull validate", BOARD).fails(1, "error");
    games_on("flipull check - flipull/sample.ans", BOARD).fails(3, "it is a screen");
    games_on("flipull check - flipull/sample.ans", ROWS).fails(3, "it is a bare board");
}

#[test]
fn analyze_takes_one_case_and_says_so_or_takes_all() {
    assert!(games("flipull analyze flipull/sample.in").err.contains("took the first case"));
    assert_eq!(games("flipull analyze flipull/sample.in --case 1").err, "");
    assert_eq!(games("flipull analyze stages/normal-mode/normal-12.in").err, "");
    let all = games("flipull analyze flipull/sample.in --all --format json");
    let fires: Vec<String> =
        all.json_lines().iter().map(|case| case["fires"].to_string()).collect();
    assert_eq!(fires, counts(&data("flipull/sample.ans")));
    assert_eq!(all.err, "");
}

#[test]
fn json_names_the_file() {
    let answers = games_on("flipull flipull/sample.in - --hand X --target 3 --format json", BOARD)
        .json_lines();
    assert_eq!([&answers[3]["file"], &answers[4]["file"]], ["flipull/sample.in", "-"]);
}
