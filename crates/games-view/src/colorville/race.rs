//! A game as squares and moves, which the web page draws and steps through.

use colorville_engine::{Color, Game, Turn};
use serde::Serialize;

use super::palette::Paint;
use super::{TooBig, narration, picture};

/// A whole game. It serialises as its squares and moves, for a view that draws them itself.
#[derive(Clone, Debug, Serialize)]
pub struct Race {
    players: usize,
    squares: Vec<Swatch>,
    moves: Vec<Move>,
    outcome: String,
}

#[derive(Clone, Debug, Serialize)]
struct Swatch {
    letter: char,
    paint: String,
    lettering: String,
}

#[derive(Clone, Debug, Serialize)]
struct Move {
    player: usize,
    card: Vec<Swatch>,
    to: usize,
    words: String,
}

impl Race {
    /// Plays `game` to its end.
    ///
    /// # Errors
    /// If it has more than 2,000 squares or 10,000 turns.
    pub fn new(game: &Game) -> Result<Self, TooBig> {
        let told = |turn: &Turn| Move {
            player: turn.player,
            card: vec![swatch(turn.card.color()); 1 + usize::from(turn.card.is_double())],
            to: turn.to,
            words: narration::words(turn).join(" "),
        };
        Ok(Self {
            moves: picture::turns(game)?.iter().map(told).collect(),
            players: game.players(),
            squares: game.board().colors().map(swatch).collect(),
            outcome: game.outcome().to_string(),
        })
    }
}

fn swatch(color: Color) -> Swatch {
    let paint = Paint::of(color);
    Swatch { letter: color.letter(), paint: paint.hex(), lettering: paint.lettering().hex() }
}
