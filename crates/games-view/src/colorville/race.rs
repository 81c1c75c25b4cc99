//! A game as squares and moves, which the web page draws and steps through.

use colorville_engine::{Color, Game, Turn};

use super::palette::Paint;
use super::{TooBig, narration, picture};

/// A whole game, for a view that draws it itself.
#[derive(Clone, Debug)]
pub struct Race {
    /// How many play.
    pub players: usize,
    /// The board, from its first square.
    pub squares: Vec<Swatch>,
    /// One for each card that is drawn.
    pub moves: Vec<Move>,
    /// Who won, in a sentence.
    pub outcome: String,
}

/// How a colour is drawn.
#[derive(Clone, Debug)]
pub struct Swatch {
    /// Its letter.
    pub letter: char,
    /// Its paint, as in `#ff0000`.
    pub paint: String,
    /// A paint for text that stands out against that.
    pub lettering: String,
}

/// One turn of a [`Race`].
#[derive(Clone, Debug)]
pub struct Move {
    /// Who moves, from 1.
    pub player: usize,
    /// The card's colour, twice for a double card.
    pub card: Vec<Swatch>,
    /// The square that the piece moves to.
    pub to: usize,
    /// The turn in a sentence.
    pub words: String,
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
