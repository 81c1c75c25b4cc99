//! Frames in every command, routes, and runs of several stages.

use serde_json::json;

use crate::games;

const STAGE: &str = "stages/fire-limit/limit-02.in";
const RUN: &str = "stages/wildcard/wild-01.in stages/wildcard/wild-04.in";
const STEPS: &str = "10,4,10,4,1,2,3";
const ROWS: &str = "3,9,3,9,12,11,10";

#[test]
fn a_replay_shows_each_fires_frames_and_their_total() {
    let text = games(&format!("flipull replay {STAGE} --minimize frames")).exits(0);
    assert!(text.ends_with("That takes 1211 frames, the fewest possible.\n"), "{text}");
    let picture = games(&format!("flipull replay {STAGE} --steps {STEPS} --svg -")).exits(0);
    // Nine steps up, and a throw down column 3 that ends in row 3.
    for shown in [text, picture] {
        assert!(
            shown.contains("254 frames, 254 so far")
                && shown.contains("33 frames to clear, 1211 in all"),
            "{shown}"
        );
    }
}

#[test]
fn a_route_is_converted() {
    let replay = |flags: &str| games(&format!("flipull replay {STAGE} {flags}"));
    assert_eq!(replay(&format!("--steps {STEPS} --format rows")).exits(0), format!("{ROWS}\n"));
    assert_eq!(
        replay(&format!("--rows {ROWS} --format bizhawk")).exits(0).lines().count(),
        1211 - 33
    );
    let log = |flag| replay(&format!("--rows {ROWS} --format bizhawk {flag}")).exits(0);
    assert_eq!(log("--last-stage"), log(""));
    assert_eq!(
        replay(&format!("--rows \u{feff}{ROWS} --format rows")).exits(0),
        format!("{ROWS}\n")
    );
    let play = replay(&format!("--rows {ROWS} --format json --last-stage")).json_lines().remove(0);
    assert_eq!((&play["name"], &play["won"]), (&json!("limit-02"), &json!(true)));
    assert_eq!(play["fires"].as_array().unwrap().len(), 7);
    assert_eq!(replay("--steps 10,10 --format bizhawk").exits(1), "");
    let first =
        games("flipull replay flipull/sample.in --steps 8 --format json").json_lines().remove(0);
    let fire =
        json!({"step": 8, "removed": 2, "hand": "O", "board": [".OXO", ".OXO", "XXOX", "#TOX"]});
    assert_eq!(first, json!({"name": "First", "won": false, "frames": null, "fires": [fire]}));
}

#[test]
fn rows_that_are_given_as_steps_get_a_hint() {
    for command in ["replay", "analyze"] {
        games(&format!("flipull {command} {STAGE} --steps {ROWS}"))
            .fails(1, &format!("try `--rows {ROWS}`"));
        assert_eq!(games(&format!("flipull {command} {STAGE} --steps {STEPS}")).err, "");
    }
}

#[test]
fn analysis_counts_the_frames_from_where_the_player_stands() {
    let report =
        games(&format!("flipull analyze {STAGE} --minimize frames --steps 10 --format json"))
            .json_lines()
            .remove(0);
    assert_eq!((&report["frames"], &report["gave_up_optimum"]), (&json!(1211 - 254), &json!(null)));
    assert!(report["moves"].as_array().unwrap().iter().any(|rated| rated["frames"] == 1211 - 254));
    insta::assert_snapshot!(
        games("flipull analyze stages/wildcard/wild-01.in --minimize frames --rows 12,9").exits(0)
    );
}

#[test]
fn a_limit_on_frames_makes_a_stage_unsolvable_and_a_route_illegal() {
    for (limit, status) in [(1210, "unsolvable"), (1211, "optimal")] {
        assert_eq!(
            games(&format!("flipull {STAGE} --max-frames {limit} --format json")).json_lines()[0]["status"],
            status
        );
    }
    games(&format!("flipull analyze {STAGE} --steps {STEPS} --max-frames 1210"))
        .fails(1, "1211 frames, which is over");
    games("flipull flipull/sample.in --max-frames 9").fails(2, "frames need a stage file");
}

#[test]
fn a_run_has_one_last_stage_and_a_total() {
    let totals: Vec<_> = games(&format!("flipull {RUN} --run --format json"))
        .json_lines()
        .iter()
        .map(|line| line["run_frames"].clone())
        .collect();
    assert_eq!(totals, [938, 938 + 665]);
    assert!(
        games(&format!("flipull {RUN} --run")).exits(0).ends_with("Run: 1603 frames, 2 stages\n")
    );
    assert_eq!(
        games(&format!("flipull {RUN} --run --max-frames 900 --format json")).json_lines()[1]["run_frames"],
        json!(null)
    );
}

#[test]
fn several_stages_get_a_word_on_how_to_join_them() {
    games(&format!("flipull {RUN} --minimize frames --last-stage"))
        .fails(0, "`--run` times only the last");
    games(&format!("flipull {RUN} --run --format bizhawk")).fails(0, "one by one");
    assert_eq!(
        games(&format!("flipull {STAGE} --minimize frames --last-stage --format bizhawk")).err,
        ""
    );
}

#[test]
fn a_speedrunners_flag_gives_the_fastest_route_unless_fires_are_asked_for() {
    for command in ["solve", "replay", "analyze"] {
        for flags in ["--format rows", "--format bizhawk", "--last-stage"] {
            if command == "analyze" && flags != "--last-stage" {
                continue;
            }
            let [default, frames, fires] =
                ["", "--minimize frames", "--minimize fires"].map(|unit| {
                    games(&format!(
                        "flipull {command} stages/normal-mode/normal-12.in {flags} {unit}"
                    ))
                });
            assert_eq!((default.code, default.err.as_str()), (0, ""));
            assert_eq!(default.out, frames.exits(0), "{command} {flags}");
            assert_ne!(default.out, fires.exits(0), "{command} {flags}");
        }
    }
    // A contest case has no frames.
    let rows = games("flipull flipull/sample.in --format rows").exits(0);
    assert_eq!(rows.lines().next().unwrap().split(',').count(), 7);
}
