//! The `serde` feature. What is written here must stay readable.

use colorville_engine::{Card, Game};
use serde_json::{from_value, json, to_value};

#[test]
fn a_game_is_its_text_and_an_outcome_its_numbers() {
    let game: Game = from_value(json!("1 2 1\nRG\nGG\n")).unwrap();
    assert_eq!(to_value(&game).unwrap(), json!("1 2 1\nRG\nGG\n"));
    assert_eq!(to_value(game.deck()).unwrap(), json!(["GG"]));
    assert_eq!(to_value(game.outcome()).unwrap(), json!({"won": {"player": 1, "cards": 1}}));
    assert!(from_value::<Card>(json!("RG")).is_err());
}
