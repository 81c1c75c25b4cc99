//! Flipull: a play as a story, an analysis as a report, and a game in play.

mod book;
mod drawing;
mod game;
mod panel;
mod picture;
mod plotting;
mod report;
mod scene;
mod story;
mod tiles;

pub use self::book::{Chapter, Lesson, book};
pub use self::drawing::{Drawing, Piece};
pub use self::game::{
    Action, Answer, Contents, Difficulty, Entry, Game, Mark, Moves, Outlook, Page, Place, Progress,
    ProgressError, Question, Saved, Search, Standing, Status, puzzle_key, refusal,
};
pub use self::report::{rating, report, way};
pub use self::scene::{Face, Fate, Point, Scene, playfield};
pub use self::story::{Ending, Story};
pub use self::tiles::LEGEND;

/// The rules, for a player.
pub const RULES: &str = "A block removes its own kind, and swaps with the first other kind that it \
    meets. The wall and the bricks turn it down, and the floor sends it back. Each fire must remove \
    something. M becomes the first kind that it meets. Any block removes a wildcard, *, and flies on. \
    It may meet one first only while some step lets it hit its own kind first, and M never.";
