use serde_json::json;

use crate::{games, games_on};

const FLAT: &str = "letting initGrid be [[2, 1], [1, 1]] letting goalBlocksRemaining be 2";

#[test]
fn shots_are_in_the_files_own_coordinates() {
    let only_the_top_row =
        "letting initGrid be [[1, 1, 1], [2, 3, 2]] letting goalBlocksRemaining be 3";
    assert_eq!(games_on("plotting", only_the_top_row).exits(0), "stdin: 1 shot: R1\n");
    let only_the_first_column =
        "letting initGrid be [[1, 2], [1, 3], [1, 2]] letting goalBlocksRemaining be 3";
    let answer = json!({"name": "stdin", "status": "optimal", "fires": 1, "lower_bound": 1, "shots": ["C1"]});
    assert_eq!(
        games_on("plotting solve --format json", only_the_first_column).json_lines(),
        [answer]
    );
}

#[test]
fn no_plan_and_a_stopped_search_are_told_apart() {
    assert_eq!(games_on("plotting", FLAT.replace("be 2", "be 0")).exits(0), "stdin: unsolvable\n");
    let ran = games("plotting plotting/own-7x7-4colours-16goal.param --time-limit 0 --format json");
    assert_eq!(
        (&ran.json_lines()[0]["status"], &ran.json_lines()[0]["shots"]),
        (&json!("stopped"), &json!(null))
    );
    ran.fails(3, "stopped by the time limit; a win takes at least");
}

#[test]
fn instances_before_a_fault_keep_their_answers() {
    let ran = games_on("plotting - flipull/sample.in", FLAT);
    assert!(ran.out.starts_with("stdin: 1 shot"));
    ran.fails(2, "flipull/sample.in:1:1: error: the input has text but no instance");
    games_on("plotting", "$ y\n".repeat(100_000)).fails(2, "far too long");
}
