use std::fs;

use insta::assert_snapshot;
use serde_json::json;

use crate::{command, data, games, games_on, run};

/// The text and the picture, which must be well-formed.
fn replay(words: &str, stdin: &str, code: i32) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("replay.svg");
    let mut command = command(words);
    command.arg("--svg").arg(&path);
    let (text, picture) = (run(command, stdin).exits(code), fs::read_to_string(path).unwrap());
    roxmltree::Document::parse(&picture).unwrap();
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    (text, picture)
}

#[test]
fn flipull_replay() {
    let (text, picture) =
        replay("flipull replay flipull/sample.in --steps 8_9_10_11_10_2_1", "", 0);
    assert_snapshot!(text);
    assert_snapshot!(picture);
}

#[test]
fn an_illegal_step_is_explained() {
    assert_snapshot!(replay("flipull replay flipull/sample.in --case 2 --steps 4_1", "", 1).0);
    games("flipull analyze flipull/sample.in --case 2 --steps 4_3")
        .fails(1, "Fire 2, from step 3, is illegal");
    games("flipull replay flipull/sample.in --steps 13").fails(2, "no step 13");
    games("flipull replay flipull/sample.in --case 5").fails(2, "there is no case 5");
}

#[test]
fn a_replay_ends_with_how_it_went() {
    for (words, ending) in [
        ("flipull/hard.in --case 3", "Won in 20 fires, the fewest possible."),
        ("flipull/walled.in", "It cannot be won"),
        ("flipull/sample.in --steps 8", "Not won after 1 fire"),
        ("flipull/mixed.in --case 2", "Won in"),
        ("stages/fire-limit/limit-02.in", "frames."),
    ] {
        let (text, _) = replay(&format!("flipull replay {words}"), "", 0);
        assert!(text.lines().last().unwrap().contains(ending), "{text}");
    }
}

#[test]
fn a_name_stays_text_in_a_picture() {
    let name = "</text><script>&amp;\"]]>\x01\u{ffff}";
    let (_, picture) =
        replay("flipull replay", &data("flipull/sample.in").replace("First", name), 0);
    let picture = roxmltree::Document::parse(&picture).unwrap();
    let title = picture.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!(title.text(), Some(r#"Case 1: </text><script>&amp;"]]>\u{1}\u{ffff}"#));
}

#[test]
fn colorville_replay() {
    let (text, picture) = replay("colorville replay", "3 13 8 RYGPBRYGBRPOP R B GG Y P B P RR", 0);
    assert_snapshot!(text);
    assert_snapshot!(picture);
    assert!(
        replay("colorville replay colorville/edge.in --case 9", "", 0)
            .0
            .ends_with("after 200 cards.\n")
    );
}

#[test]
fn a_huge_game_is_narrated_but_not_pictured() {
    let game = format!("1000 1000000 2\n{}B\nA BB", "A".repeat(999_999));
    assert!(games_on("colorville replay", game.clone()).exits(0).contains("to 1000000"));
    games_on("colorville replay --svg unwritten.svg", game).fails(2, "a picture holds at most");
}

#[test]
fn colour_is_for_terminals_and_yields_to_no_color() {
    let has_colour = |variables: &[&str]| {
        let mut command = command("flipull replay flipull/sample.in");
        command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1")));
        run(command, "").exits(0).contains('\x1b')
    };
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&[]) && !has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn analysis() {
    assert_snapshot!(games("flipull analyze flipull/sample.in").exits(0));
    assert_snapshot!(games("flipull analyze flipull/sample.in --steps 8_4_5").exits(0));
}

#[test]
fn analysis_as_json() {
    let ran = games_on(
        "flipull analyze --steps 3 --format json",
        "2 0 O Flat OO OO r1 r2 c2 X X X X X X X X X",
    );
    let moves = json!([{"step": 1, "status": "optimal", "fires": 2}, {"step": 2, "status": "optimal", "fires": 1}]);
    let expected = json!({"case": 1, "name": "Flat", "status": "optimal", "fires": 1, "moves": moves, "gave_up_optimum": null, "lost_game": null, "optimum": 2, "played": [{"step": 3, "loss": 0, "better_step": null}]});
    assert_eq!(ran.json_lines(), [expected]);
}

#[test]
fn playing_needs_a_terminal() {
    games("flipull play").fails(2, "needs a terminal");
    games("flipull play --case 99").fails(2, "there is no case 99");
}
