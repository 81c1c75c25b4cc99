//! A player who has only the board.

use std::fs;

use crate::{command, counts, data, games, games_on, run};

const BOARD: &str = "wwww www ww w . . . . #O #OX TOOX #TOX\n";
const ROWS: &str = "#O\n#OX\nTOOX\n#TOX\n";

#[test]
fn rows_with_no_ceiling_are_refused_with_a_line_to_run() {
    for command in ["solve", "analyze", "replay", "play -"] {
        let ran = games_on(&format!("flipull {command} --hand #"), ROWS);
        let line = format!("\necho '{}' | games flipull {command} --hand '#'\n", BOARD.trim());
        assert!(ran.err.ends_with(&line) && ran.out.is_empty(), "{ran:?}");
        ran.fails(2, "these rows have no ceiling");
    }
    games("flipull faults/gap-dots.txt --target 2").fails(2, "| games flipull - --target 2\n");
}

#[test]
fn typed_rows_play_out_unless_the_goal_is_given() {
    for (flags, text) in [("", BOARD), ("--lanes r1_r2_r3_r4_r5_r6_c1_c1_c2_c3_c4_c5", ROWS)] {
        let fires = |goal| games_on(&format!("flipull --target 13 {flags} {goal}"), text).exits(0);
        assert_eq!(counts(&fires("--goal reach")), ["0"]);
        assert_ne!(counts(&fires("")), ["0"]);
        assert_eq!(fires(""), fires("--goal play-out"));
    }
}

#[test]
fn a_pipe_rules_its_step_out_and_a_screen_has_no_frames() {
    let piped = BOARD.replace(" www ", " www...p ");
    let advice = games_on("flipull analyze --hand X", piped).exits(0);
    assert!(!advice.contains("column 4") && !advice.contains("11  c4"), "{advice}");
    games_on("flipull --minimize frames", BOARD).fails(2, "frames need a stage file");
}

#[test]
fn a_typed_screen_gets_a_hint() {
    let ran = games_on("flipull analyze --hand X", BOARD);
    assert_eq!(ran.err, "note: assumed --target 3\n");
    let text = ran.exits(0);
    let hint = text.lines().next().unwrap();
    assert!(include_str!("../../../../README.md").contains(hint), "{hint}");
}

#[test]
fn a_hint_says_when_the_game_is_lost_or_won() {
    let hint = |flags: &str| games_on(&format!("flipull analyze {flags}"), BOARD).exits(0);
    assert!(hint("--hand T").starts_with("The game is lost"));
    assert!(hint("--target 13 --goal reach").starts_with("The puzzle is won"));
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
fn what_is_assumed_is_said_once_and_boards_are_numbered_through_the_call() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["one.txt", "two.txt"].map(|name| folder.path().join(name));
    files.iter().for_each(|file| fs::write(file, BOARD).unwrap());
    let mut solve = command("flipull");
    solve.args(files);
    let ran = run(solve, "");
    assert_eq!(ran.err.matches("assumed --hand M --target 3").count(), 1);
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
    let answers = games_on("flipull flipull/sample.in - --format json", BOARD).json_lines();
    assert_eq!([&answers[3]["file"], &answers[4]["file"]], ["flipull/sample.in", "-"]);
}
