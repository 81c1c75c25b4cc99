//! The `serde` feature. What is written here must stay readable.

use flipull_engine::{Playfield, Puzzle, Step};
use serde_json::{from_value, json, to_value};

#[test]
fn a_case_has_the_words_of_its_file() {
    let puzzle: Puzzle = "2 1 O Tiny  OO XO  r1 r2 c1 c2 X X X X X X X X".parse().unwrap();
    let stored = json!({
        "name": "Tiny",
        "start": {"board": "OO\nXO\n", "hand": "O"},
        "ladder": "r1 r2 c1 c2 X X X X X X X X",
        "target": 1,
        "goal": "reach",
        "fire_limit": null,
        "restrictions": {"forbid_five": false, "forbid_just": false, "max_frames": null},
        "start_step": 1,
        "stage": null,
    });
    assert_eq!(to_value(&puzzle).unwrap(), stored);
    assert_eq!(from_value::<Puzzle>(stored).unwrap(), puzzle);
}

#[test]
fn a_stage_comes_back_whole_and_nothing_invalid_comes_in() {
    let stage = Puzzle::normal_stage("OX".parse().unwrap(), Playfield::default(), 7);
    let stored = to_value(&stage).unwrap();
    assert_eq!(from_value::<Puzzle>(stored.clone()).unwrap(), stage);
    for (pointer, value) in [("/ladder", "X X X X X X X X X X X X"), ("/start/board", "OX O")] {
        let mut damaged = stored.clone();
        *damaged.pointer_mut(pointer).unwrap() = json!(value);
        assert!(from_value::<Puzzle>(damaged).is_err(), "{pointer}");
    }
    assert!(from_value::<Step>(json!(13)).is_err());
}

#[test]
fn a_screen_comes_back_with_its_playfield_and_no_frames() {
    let screen = Puzzle::screen("OX".parse().unwrap(), Playfield::usual()).with_target(1);
    let stored = to_value(&screen).unwrap();
    assert_eq!((&stored["stage"], &stored["screen"][11][0]), (&json!(null), &json!("wall")));
    assert_eq!(from_value::<Puzzle>(stored).unwrap(), screen);
}
