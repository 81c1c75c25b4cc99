//! A game of Colorville, in words or as a picture.

mod narration;
mod palette;
mod picture;
mod race;

use colorville_engine::Game;
use games_parse::counted;

pub use self::narration::narration;
pub(crate) use self::palette::Paint;
pub use self::picture::{TooBig, picture};
pub use self::race::{Move, Race, Swatch};

fn title(game: &Game, case: usize) -> String {
    let counts = [
        (game.players(), "player"),
        (game.board().squares(), "square"),
        (game.deck().len(), "card"),
    ];
    format!("Game {case}: {}", counts.map(|(count, noun)| counted(count, noun)).join(", "))
}
