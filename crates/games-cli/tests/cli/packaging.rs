//! Writing a package. `cargo xtask conformance` and `clients` compile and run what is in one.

use std::fs;
use std::path::Path;

use crate::{Ran, command, data, games, games_on, run};

fn package(words: &str, folder: &Path) -> Ran {
    let mut command = command(words);
    command.arg(folder);
    run(command, "")
}

#[test]
fn the_data_is_valid_and_answered_and_the_sample_is_real() {
    for game in ["colorville", "flipull"] {
        let folder = tempfile::tempdir().unwrap();
        package(&format!("{game} package"), folder.path()).exits(0);
        let read = |path: String| fs::read_to_string(folder.path().join(path)).unwrap();
        assert_eq!(read("data/sample/1.in".into()), data(&format!("{game}/sample.in")));
        assert_eq!(read(".timelimit".into()), "4\n");
        let statement = read("problem.txt".into());
        assert!(statement.contains("\nInput\n=====\n") && !statement.contains(['\\', '{', '$']));
        for group in ["easy", "corner", "hard"] {
            let input = read(format!("data/secret/{group}/1.in"));
            games_on(&format!("{game} validate"), input.clone()).exits(0);
            assert_eq!(games_on(game, input).exits(0), read(format!("data/secret/{group}/1.ans")));
        }
    }
}

#[test]
fn a_folder_that_is_not_empty_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(".hidden"), "").unwrap();
    package("colorville package", folder.path()).fails(2, "is not empty");
    package("colorville package", &folder.path().join(".hidden")).fails(2, "cannot write into");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    games("colorville package x --spec 2023").fails(2, "2025-09");
}

#[test]
fn corners_take_only_a_seed() {
    for flag in ["--cases 3", "--size 4", "--target 3", "--fires 1..2", "--unique"] {
        games(&format!("flipull generate --corners --seed 1 {flag}"))
            .fails(2, "cannot be used with");
    }
    games("colorville generate --seed 1").fails(2, "--cases");
}
