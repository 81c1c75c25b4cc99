//! Flipull: a play as a story, an analysis as a report, and a game in play.

mod game;
mod picture;
mod report;
mod scene;
mod status;
mod story;
mod tiles;

use flipull_engine::{Puzzle, Reader};

pub use self::game::{Action, Game, Search};
pub use self::report::{Unit, report};
pub use self::status::Status;
pub use self::story::{Ending, Story};
pub use self::tiles::LEGEND;

/// The rules, for a player.
pub const RULES: &str = "A block removes its own kind, and swaps with the first other kind that it \
    meets. The wall turns it down, and the floor sends it back. Each fire must remove something. \
    M becomes the first kind that it meets. Any block removes a wildcard, *, and flies on.";

/// Puzzles to play, from easy to hard.
pub fn built_in_puzzles() -> Vec<Puzzle> {
    let puzzles = Reader::new(include_str!("puzzles.txt").as_bytes());
    puzzles.map(|puzzle| puzzle.expect("the built-in puzzles are valid")).collect()
}
