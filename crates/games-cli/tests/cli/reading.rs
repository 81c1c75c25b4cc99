use std::fs;

use insta::assert_snapshot;

use crate::{counts, data, games, games_on, testdata};

fn game_of(file: &str) -> &str {
    file.split('-').next().unwrap()
}

#[test]
fn untidy_files_give_the_samples_output() {
    let entries = fs::read_dir(testdata().join("untidy")).unwrap();
    let mut files: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    files.sort();
    let mut warnings = String::new();
    for file in &files {
        let game = game_of(file);
        let ran = games(&format!("{game} untidy/{file}"));
        warnings += &ran.err;
        assert_eq!(ran.exits(0), games(&format!("{game} {game}/sample.in")).out, "{file}");
    }
    assert_snapshot!(warnings);
}

#[test]
fn bad_files_are_refused_at_their_line() {
    let mut messages = String::new();
    for row in data("bad/expected.tsv").lines().skip(1) {
        let [file, line, cause] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let ran = games(&format!("{} bad/{file}", game_of(file)));
        messages += &format!("# {cause}\n{}\n", ran.err);
        ran.fails(2, &format!("bad/{file}:{line}:"));
    }
    assert_snapshot!(messages);
}

#[test]
fn cases_before_a_fault_keep_their_answers() {
    assert_eq!(counts(&games("flipull bad/flipull-cut-off.in").exits(2)), ["7"]);
    assert_eq!(counts(&games("flipull flipull/sample.in missing.in").exits(2)).len(), 4);
    let stray = data("untidy/colorville-no-terminator.in") + "\nThanks!";
    assert_eq!(games_on("colorville", stray).exits(2), data("colorville/sample.ans"));
}

#[test]
fn a_fault_after_many_tidy_games_has_the_right_place() {
    for line_end in ["\n", "\r\n"] {
        let text =
            ("1 2 2\nRG\nR\nGG\n".repeat(20_000) + "1 2 2\nRG\nR\nGR\n").replace('\n', line_end);
        games_on("colorville", text).fails(2, "<stdin>:80004:1: error: case 20001:");
    }
}

#[test]
fn inputs_that_are_no_files_of_cases_are_named() {
    for game in ["colorville", "flipull"] {
        games(game).fails(2, "<stdin>:1:1: error: the input is empty");
        games(&format!("{game} missing.in")).fails(2, "cannot open missing.in");
        games(&format!("{game} bad")).fails(2, "bad is a folder");
        games_on(game, "hello\n".repeat(5_000)).fails(2, "no case starts in the first 16 KiB");
    }
    games("colorville flipull/sample.in").fails(2, "use `games flipull`");
}

#[test]
fn control_characters_never_come_out_raw() {
    let name = "a\x1b[2J\u{9b}\x7f\u{202e}\"<b>&";
    let case = data("flipull/sample.in").replace("First", name);
    for words in [
        "flipull --stats",
        "flipull --format json",
        "flipull replay",
        "flipull analyze",
        "colorville",
    ] {
        let ran = games_on(words, case.replace("Pipes\nTT", "Pipes\n\x07T"));
        let is_raw = |c: char| c != '\n' && (c.is_control() || c == '\u{202e}');
        assert!(!ran.out.contains(is_raw) && !ran.err.contains(is_raw), "{words}: {ran:?}");
    }
    assert_eq!(games_on("flipull --format json", case).json_lines()[0]["name"], name);
}
