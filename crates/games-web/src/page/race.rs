//! A game of Colorville.

use colorville_engine::{Dealer, Game};
use games_view::colorville::Race;
use wasm_bindgen::prelude::wasm_bindgen;

use super::link::Link;
use crate::json;

/// A game, ready to be stepped through.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Track {
    game: Game,
    /// The cards drawn so far.
    pub drawn: usize,
}

#[wasm_bindgen]
impl Track {
    /// The game of `link`.
    pub fn of(link: &str) -> Result<Self, String> {
        match link.parse()? {
            Link::Colorville(game, drawn) => Ok(Self { game, drawn }),
            _ => Err("This link has no game of Colorville.".into()),
        }
    }

    /// The first game of `seed` that is fun to watch.
    pub fn dealt(seed: u32) -> Self {
        let is_fun = |game: &Game| {
            let colors: std::collections::HashSet<_> = game.board().colors().collect();
            game.players() > 1
                && (4..=8).contains(&colors.len())
                && (12..=40).contains(&game.turns().count())
                && game.board().squares() <= 60
        };
        Self {
            game: Dealer::new(seed.into()).find(is_fun).expect("the dealer never ends"),
            drawn: 0,
        }
    }

    /// Its squares and moves. For a game that is too big to draw, the error has the outcome.
    pub fn race(&self) -> Result<String, String> {
        let too_big = |why| format!("{} The game is not drawn: {why}.", self.game.outcome());
        Race::new(&self.game).map(|race| json(&race)).map_err(too_big)
    }

    /// The link to the position now.
    pub fn link(&self) -> String {
        Link::Colorville(self.game.clone(), self.drawn).text()
    }
}
