use std::fs;

use serde_json::json;

use crate::{command, games, games_on, run};

const FLAT: &str = "letting initGrid be [[2, 1], [1, 1]] letting goalBlocksRemaining be 2";

#[test]
fn shots_are_in_the_files_own_coordinates() {
    let only_the_top_row =
        "letting initGrid be [[1, 1, 1], [2, 3, 2]] letting goalBlocksRemaining be 3";
    assert_eq!(games_on("plotting", only_the_top_row).exits(0), "stdin: 1 shot: R1\n");
    let only_the_first_column =
        "letting initGrid be [[1, 2], [1, 3], [1, 2]] letting goalBlocksRemaining be 3";
    let answer = json!({"name": "stdin", "status": "optimal", "fires": 1, "lower_bound": 1, "shots": ["C1"], "best": null,
        "rows": 3, "columns": 2, "colours": 3, "goal": 3, "length": null});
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
    games_on("plotting", "$ y\n".repeat(600_000)).fails(2, "far too long");
}

const SMALL: &str = "plotting/own-2x4-2colours-2goal.param";

#[test]
fn a_plan_is_judged() {
    let check = |plan| games_on(&format!("plotting check {SMALL} -"), plan);
    let printed = games(&format!("plotting {SMALL}")).exits(0);
    assert!(check(&*printed).exits(0).ends_with("No plan is shorter.\n"));
    assert!(check("R1").exits(1).contains("more than the goal of 2"));
    assert!(check("R1 R7").exits(1).starts_with("Not won: shot 2, R7, is illegal"));
    check("R1 7").fails(2, "<stdin>:1:4: error: expected a shot");
    games(&format!("plotting check {SMALL} missing")).fails(2, "cannot open missing");
}

#[test]
fn a_table_has_the_keys_of_the_json_and_a_row_for_each_length() {
    let table = "name,status,fires,lower_bound,shots,best,rows,columns,colours,goal,length
stdin,unsatisfiable,,,,,2,2,2,2,0
stdin,satisfiable,1,,R2,,2,2,2,2,1
";
    let ran =
        games_on("plotting --length 0..1 --format csv", format!("{FLAT} letting noSteps be many"));
    assert_eq!((ran.out.as_str(), ran.err.as_str()), (table, ""));
    let with_stats = |format| games_on(&format!("plotting --stats --format {format}"), FLAT);
    let csv = with_stats("csv").exits(0);
    let mut columns = Vec::from_iter(csv.lines().next().unwrap().split(','));
    columns.sort_unstable();
    assert!(with_stats("json").json_lines()[0].as_object().unwrap().keys().eq(columns));
}

#[test]
fn a_name_in_a_table_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("=SUM(1,2).param");
    fs::write(&file, FLAT).unwrap();
    let mut table = command("plotting --format csv");
    table.arg(file);
    assert!(run(table, "").exits(0).contains("\n\"'=SUM(1,2)\",optimal,1,"));
}

#[test]
fn any_one_length_is_answered_and_a_range_ends_at_1000() {
    let ask = |lengths: &str| games_on(&format!("plotting --length {lengths}"), FLAT);
    assert_eq!(ask("5000000000").exits(0), "stdin: unsatisfiable for a plan of 5000000000\n");
    assert_eq!(ask("1..1000").exits(0).matches(": satisfiable").count(), 3);
    ask("1..1001").fails(2, "a range ends at 1000");
    ask("3..2").fails(2, "the range is empty");
    ask("two").fails(2, "expected a length");
}

#[test]
fn exact_answers_the_files_own_question() {
    let ask = |steps: usize| format!("{FLAT} letting noSteps be {steps}");
    let status = |steps| {
        games_on("plotting --exact --format json", ask(steps)).json_lines()[0]["status"].clone()
    };
    assert_eq!(
        [0, 1, 2, 3, 4].map(status).map(|status| status == "satisfiable"),
        [false, true, true, true, false]
    );
    assert_eq!(
        games_on("plotting --exact", ask(4)).exits(0),
        "stdin: unsatisfiable for a plan of 4\n"
    );
    games_on("plotting --exact", FLAT).fails(2, "--exact needs `letting noSteps");

    let folder = tempfile::tempdir().unwrap();
    let [file, plan] = ["a.param", "plan"].map(|name| folder.path().join(name));
    fs::write(&file, ask(2)).unwrap();
    fs::write(&plan, games_on("plotting --exact", ask(2)).exits(0)).unwrap();
    let mut check = command("plotting check");
    check.args([file, plan]);
    assert!(run(check, "").exits(0).contains("It is not the shortest. A shortest plan has 1 shot"));
}

#[test]
fn a_grid_is_solved_once_and_no_steps_is_noted_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut solve = command("plotting --format json --stats");
    for steps in 1..=3 {
        let file = folder.path().join(format!("{steps}.param"));
        fs::write(&file, format!("{FLAT} letting noSteps be {steps}")).unwrap();
        solve.arg(file);
    }
    let ran = run(solve, "");
    let answers = ran.json_lines();
    assert!(answers.iter().all(|answer| answer["fires"] == 1 && answer["seconds"].is_f64()));
    assert_eq!(
        Vec::from_iter(answers.iter().map(|answer| answer["expansions"] == 0)),
        [false, true, true]
    );
    assert_eq!(ran.err.matches("`noSteps` is ignored").count(), 1);
}

#[test]
fn a_search_that_runs_out_of_memory_gives_its_best_plan() {
    let ran =
        games("plotting plotting/own-7x7-4colours-16goal.param --threads 1 --memory-limit 500K");
    assert!(ran.out.contains("the best so far has"), "{ran:?}");
    let check = "plotting check plotting/own-7x7-4colours-16goal.param - --time-limit 0";
    assert!(games_on(check, ran.exits(3)).exits(0).contains("It may not be the shortest"));
}

#[test]
fn a_replay_is_the_same_way_round_as_the_file() {
    let grid = "letting initGrid be [[1, 1, 2], [3, 1, 2]] letting goalBlocksRemaining be 2";
    insta::assert_snapshot!(games_on("plotting replay --shots R1_R2", grid).exits(1));
    let fires = json!([{"shot": "R1", "removed": 2, "hand": "2", "board": ["..1", "312"]}]);
    let play = json!({"name": "stdin", "won": false, "frames": null, "fires": fires});
    assert_eq!(games_on("plotting replay --shots R1 --format json", grid).json_lines(), [play]);
    let picture = games("plotting replay plotting/own-7x7-7colours-16goal.param --svg -").exits(0);
    assert!(
        roxmltree::Document::parse(&picture).is_ok() && picture.contains("the fewest possible")
    );
}
