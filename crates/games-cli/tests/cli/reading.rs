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
fn bytes_that_are_not_utf8_are_harmless_only_in_a_heading_or_a_comment() {
    let ran = games("flipull faults/name-in-gbk.in");
    assert_eq!(ran.out, "");
    ran.fails(2, "save the file as UTF-8");
    let (flipull, grid) = ("flipull/sample.in", "plotting/own-3x3-3colours-1goal.param");
    for (game, start, file) in
        [("flipull", &b"Aufgabe f\xFCr heute\n"[..], flipull), ("plotting", b"$ caf\xE9\n", grid)]
    {
        let headed = games_on(game, [start, data(file).as_bytes()].concat());
        assert_eq!(headed.exits(0), games_on(game, data(file)).out);
    }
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

#[test]
fn a_stage_gets_no_answer_until_its_whole_file_is_read() {
    for words in ["solve", "replay", "analyze"] {
        let file = "faults/stage-extra-row.in";
        let on_pipe = games_on(&format!("flipull {words}"), data(file));
        for ran in [games(&format!("flipull {words} {file}")), on_pipe] {
            assert_eq!(ran.out, "");
            ran.fails(2, ":15:1: error: case 1: `3143....` follows the stage's 12 rows");
        }
    }
}

#[test]
fn a_case_that_runs_on_gets_no_answer() {
    for words in ["solve", "replay"] {
        let ran = games(&format!("colorville {words} faults/colorville-extra-cards.in"));
        assert_eq!(ran.out, "");
        ran.fails(2, ":6:1: error: case 1: more cards than the header's 3");
    }
    for words in ["replay", "analyze"] {
        let ran = games_on(
            &format!("flipull {words}"),
            data("flipull/sample.in").replacen("c4 X", "c4 X\nc5", 1),
        );
        assert_eq!(ran.out, "");
        ran.fails(2, "case 1: `c5` follows the ladder's 12 steps");
    }
}

#[test]
fn a_fault_inside_a_later_case_does_not_stop_an_earlier_one_from_being_picked() {
    games("flipull replay bad/flipull-cut-off.in").exits(0);
}

#[test]
fn text_after_a_closing_line_with_no_case_before_it_is_an_error() {
    let (file, cause) = ("faults/starts-with-zero.in", "a closing line that has no case before it");
    for game in ["colorville", "flipull"] {
        games(&format!("{game} {file}")).fails(2, cause);
        games_on(game, data(file)).fails(2, cause);
        games_on(game, "0 games here").fails(2, cause);
        games(&format!("{game} check {file} -")).fails(3, cause);
        assert_eq!(games_on(game, "0\n").exits(0), "");
    }
}

#[test]
fn a_lane_that_crosses_a_wall_is_answered_with_a_warning() {
    let ran = games("flipull faults/stage-through-wall.in");
    assert_eq!(counts(&ran.out), ["1"]);
    ran.fails(0, "4:2: warning: case 1: the block from step 12 is taken to fall through this wall");
    assert_eq!(games("flipull stages/fire-limit/limit-02.in").err, "");
}

#[test]
fn a_stage_with_damaged_numbers_is_told_so() {
    let ran = games("flipull faults/stage-letter-for-hand.in");
    assert!(ran.err.contains("a stage file writes X as 2"), "{ran:?}");
    ran.fails(2, "2:1: error: case 1: expected the hand, found `X`");
    let stage = data("faults/stage-letter-for-hand.in");
    for (header, cause) in [
        ("advance\n2 nine", "expected the limit on fires, found `nine`"),
        ("normal\nthree", "expected the target, found `three`"),
        ("advance\n2 9 3", "2:5: error"),
    ] {
        games_on("flipull", stage.replace("advance\nX 9", header)).fails(2, cause);
    }
}

#[test]
fn blanks_may_stand_for_line_ends_but_words_may_not_touch() {
    assert_eq!(
        games_on("colorville", "2 4 3 ABCD A BB C").exits(0),
        "Player 2 won after 2 cards.\n"
    );
    games_on("colorville", "2 4 3ABCDABBC").fails(2, "expected the number of cards");
    assert!(data("../docs/input.md").contains("`2 4 3ABCDABBC`"));
}
