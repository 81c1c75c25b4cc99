use crate::{counts, games, games_on};

#[test]
fn the_samples_have_their_known_counts() {
    let answers = games("flipull flipull/sample.in --count --format json").json_lines();
    let solutions: Vec<_> = answers.iter().map(|answer| answer["solutions"].clone()).collect();
    assert_eq!(solutions, [20, 1, 1, 5]);
    let text = games("flipull flipull/sample.in --count").exits(0);
    assert!(
        counts(&text)[0] == "7 fires, 20 solutions" && counts(&text)[1].ends_with(", 1 solution")
    );
}

#[test]
fn an_unsolvable_case_has_none_and_a_stopped_one_has_no_count() {
    assert_eq!(
        games("flipull flipull/walled.in --count --format json").json_lines()[0]["solutions"],
        0
    );
    let stopped = games("flipull flipull/hard.in --count --format json --memory-limit 64K");
    assert!(stopped.code == 3 && stopped.json_lines()[0]["solutions"].is_null());
}

#[test]
fn only_fires_are_counted() {
    for flags in ["--minimize frames", "--max-frames 900", "--run", "--format rows"] {
        games(&format!("flipull stages/normal-mode/normal-12.in --count {flags}"))
            .fails(2, "--count");
    }
}

#[test]
fn unique_cases_have_one_solution() {
    let cases = games("flipull generate --seed 1 --cases 12 --fires 5..9 --unique").exits(0);
    games_on("flipull validate", cases.clone()).exits(0);
    let answers = games_on("flipull --count --format json", cases).json_lines();
    assert!(answers.len() == 12 && answers.iter().all(|answer| answer["solutions"] == 1));
}
