//! Writing a package. `cargo xtask conformance` and `clients` compile and run what is in one.

use std::fs;
use std::path::{Path, PathBuf};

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
        assert_eq!(read("domjudge-problem.ini".into()), "timelimit = 4\n");
        assert!(read("problem.yaml".into()).contains("\n  memory: 1024\n"));
        let statement = read("problem.txt".into());
        assert!(statement.contains("\nInput\n=====\n") && !statement.contains(['\\', '{', '$']));
        for group in ["easy", "corner", "hard"] {
            let input = read(format!("data/secret/{group}/1.in"));
            games_on(&format!("{game} validate"), input.clone()).exits(0);
            assert_eq!(games_on(game, input).exits(0), read(format!("data/secret/{group}/1.ans")));
        }
    }
}

/// What `package` says with these `words`, and the text of each secret file.
fn secrets(words: &str) -> (String, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let notes = package(words, folder.path()).err;
    let list = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = list(folder.path().join("data/secret")).flat_map(list).collect();
    files.sort();
    (notes, files.iter().map(|file| fs::read_to_string(file).unwrap()).collect())
}

#[test]
fn the_secret_data_is_random_and_only_its_maker_learns_the_seed() {
    for game in ["colorville", "flipull"] {
        let (notes, first) = secrets(&format!("{game} package"));
        let seed: u64 = notes
            .split(['`', ' '])
            .skip_while(|&word| word != "--seed")
            .nth(1)
            .unwrap()
            .parse()
            .unwrap();
        assert_eq!(secrets(&format!("{game} package --seed {seed}")).1, first);
        for flags in [String::new(), format!("--seed {}", seed.wrapping_add(1))] {
            let (_, other) = secrets(&format!("{game} package {flags}"));
            assert!(other.iter().all(|file| !first.contains(file)), "{game} {seed}");
        }
        // No seed at all shows, since no number is long enough to be one.
        let numbers = first.iter().flat_map(|file| file.split(|c: char| !c.is_ascii_digit()));
        assert!(numbers.map(str::len).max() < Some(6), "{game} {seed}");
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
