use serde_json::json;

use crate::{counts, data, games, games_on};

const GOALS_DIFFER: &str = "2 2 O Goals  OO OO  r1 X X X X X X X X X X X";

#[test]
fn colorville_prints_the_contests_exact_output() {
    let answers = data("colorville/sample.ans");
    assert_eq!(games("colorville colorville/sample.in").exits(0), answers);
    assert_eq!(
        games_on("colorville solve - colorville/sample.in", data("colorville/sample.in")).exits(0),
        answers.repeat(2)
    );
}

#[test]
fn colorville_prints_json() {
    let lines = games("colorville colorville/sample.in --format json").json_lines();
    assert_eq!(
        lines[1..],
        [
            json!({"case": 2, "winner": 2, "cards": 4}),
            json!({"case": 3, "winner": null, "cards": 6})
        ]
    );
}

#[test]
fn flipull_prints_the_contests_layout_under_each_goal() {
    assert_eq!(games_on("flipull", GOALS_DIFFER).exits(0), "Case 1: Goals\n1\n1\n\n");
    assert_eq!(
        games_on("flipull solve --goal play-out", GOALS_DIFFER).exits(0),
        "Case 1: Goals\n2\n1 1\n\n"
    );
    assert_eq!(games("flipull flipull/walled.in").exits(0), data("flipull/walled.ans"));
}

#[test]
fn flipull_prints_json() {
    let won = json!({"case": 1, "name": "Goals", "file": "-", "status": "optimal", "fires": 1, "steps": [1], "blocks_left": 2, "lower_bound": 1, "best": null});
    assert_eq!(games_on("flipull --format json", GOALS_DIFFER).json_lines(), [won]);
    let lost = json!({"case": 1, "name": "walled-1", "file": "flipull/walled.in", "status": "unsolvable", "fires": null, "steps": null, "blocks_left": null, "lower_bound": null, "best": null});
    assert_eq!(games("flipull --format json flipull/walled.in").json_lines()[0], lost);
}

#[test]
fn threads_do_not_change_the_output() {
    let alone = games("flipull flipull/mixed.in --threads 1").exits(0);
    assert_eq!(counts(&alone), counts(&data("flipull/mixed.ans")));
    assert_eq!(games("flipull flipull/mixed.in --threads 7").exits(0), alone);
}

#[test]
fn a_stopped_case_says_so_and_the_run_goes_on() {
    let ran = games("flipull flipull/hard.in --time-limit 0 --format json");
    for (line, count) in ran.json_lines().iter().zip(counts(&data("flipull/hard.ans"))) {
        assert_eq!((&line["status"], &line["fires"]), (&json!("stopped"), &json!(null)));
        assert!((1..=count.parse().unwrap()).contains(&line["lower_bound"].as_u64().unwrap()));
    }
    assert_eq!(ran.json_lines().len(), 50);
    ran.fails(3, "stopped by the time limit; a win takes at least");
}

#[test]
fn under_a_memory_limit_every_case_is_right_or_stopped() {
    let (answers, right) =
        (games("flipull flipull/hard.in --memory-limit 2M").exits(3), data("flipull/hard.ans"));
    let solved =
        counts(&answers).into_iter().zip(counts(&right)).filter(|&(count, _)| count != "?");
    assert!(solved.inspect(|(count, right)| assert_eq!(count, right)).count() > 0);
}

#[test]
fn a_case_that_outgrows_its_share_of_memory_is_tried_alone() {
    let case = "plotting plotting/own-6x6-4colours-6goal.param";
    let ran = games(&format!("{case} --threads 3 --memory-limit 9M --stats"));
    let mebibytes = |line: &str| line.split(", ").nth(1)?.strip_suffix(" MiB")?.parse::<f64>().ok();
    assert!(ran.err.lines().filter_map(mebibytes).any(|used| used > 3.0), "{ran:?}");
    assert_eq!(ran.exits(0), games(&format!("{case} --threads 1")).exits(0));
}

#[test]
fn stages_are_solved_for_frames() {
    let stages = "stages/fire-limit/limit-02.in stages/normal-mode/normal-02.in";
    let text = games(&format!("flipull {stages} --minimize frames")).exits(0);
    assert!(
        text.starts_with("Case 1: limit-02\n1211 frames, 7 fires\n")
            && text.contains("Case 2: normal-02\n1098 frames")
    );
    let last = games(&format!("flipull {stages} --minimize frames --last-stage --format json"));
    assert_eq!(last.json_lines()[0]["frames"], 1083);
}

#[test]
fn screen_rows_count_from_the_top() {
    assert_eq!(games_on("flipull --goal play-out --format rows", GOALS_DIFFER).exits(0), "12,12\n");
}

#[test]
fn the_input_log_leaves_out_only_the_clearing() {
    let log =
        games("flipull stages/fire-limit/limit-02.in --minimize frames --format bizhawk").exits(0);
    assert_eq!(log.lines().count(), 1211 - 3 * 11);
    assert_eq!(log.lines().filter(|&line| line == "|..|.......A|........|").count(), 7);
}

#[test]
fn frames_need_a_stage_file() {
    games("flipull flipull/sample.in --minimize frames").fails(2, "frames need a stage file");
    games("flipull flipull/sample.in --format bizhawk").fails(2, "frames need a stage file");
    games("flipull flipull/sample.in --last-stage").fails(2, "frames need a stage file");
}

#[test]
fn bad_flags_are_refused() {
    for flag in
        ["--threads 0", "--time-limit=-1", "--time-limit nan", "--memory-limit lots", "--goal none"]
    {
        games(&format!("flipull flipull/sample.in {flag}")).fails(2, "invalid value");
    }
}

#[test]
fn every_command_has_help_with_an_example() {
    let both = ["", "solve", "check", "validate", "generate", "replay"];
    let commands = both
        .iter()
        .flat_map(|command| ["colorville", "flipull"].map(|game| format!("{game} {command}")));
    for command in commands.chain(
        [
            "",
            "completions",
            "flipull analyze",
            "flipull play",
            "flipull extract",
            "flipull seeds",
            "plotting",
            "plotting solve",
        ]
        .map(Into::into),
    ) {
        assert!(games(&format!("{command} --help")).exits(0).contains("Example"), "{command}");
    }
    assert_eq!(games("--version").exits(0), format!("games {}\n", env!("CARGO_PKG_VERSION")));
    assert!(games("completions bash").exits(0).contains("--memory-limit"));
}

#[test]
fn tiny_cases_are_answered_in_order_around_a_big_one() {
    let (tiny, big) = (format!("{GOALS_DIFFER}\n").repeat(500), data("flipull/hard.in"));
    let big: String = big.split_inclusive('\n').take(9).collect();
    let lines = games_on("flipull --threads 3 --format json", [&tiny[..], &big, &tiny].concat())
        .json_lines();
    let expected = (1..=1001).map(|case| (json!(case), case == 501));
    assert!(lines.iter().map(|line| (line["case"].clone(), line["fires"] != 1)).eq(expected));
}
