//! The `serde` feature. What is written here must stay readable.

use crate::{Options, Outcome, solve};
use serde_json::{from_value, json, to_value};

#[test]
fn an_outcome_comes_back_whole() {
    let puzzle = "1 0 O One  O  r1 X X X X X X X X X X X".parse().unwrap();
    let outcome = solve(&puzzle, &Options::default());
    let stored = json!({"optimal": {"steps": [1], "blocks_left": 0, "frames": null}});
    assert_eq!(to_value(&outcome).unwrap(), stored);
    assert_eq!(from_value::<Outcome>(stored).unwrap(), outcome);
}
