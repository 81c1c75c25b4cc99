use std::fmt;

use crate::limits::Limits;
use crate::{Board, Card, Color, Turns};

/// A game that is ready to play: the players, the board and the deck in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    players: usize,
    board: Board,
    deck: Vec<Card>,
}

/// Why [`Game::new`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidGame {
    /// There are no players, or more than 1,000.
    #[error("a game has 1 to {} players", Limits::ENGINE.players)]
    Players,
    /// There are no squares, or more than 1,000,000.
    #[error("a board has 1 to {} squares", Limits::ENGINE.squares)]
    Squares,
    /// There are no cards, or more than 10,000,000.
    #[error("a deck has 1 to {} cards", Limits::ENGINE.cards)]
    Cards,
}

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Outcome {
    /// A piece reached the last square.
    Won {
        /// The winner, from 1.
        player: usize,
        /// The cards drawn, the winning one included.
        cards: usize,
    },
    /// The deck ran out.
    NoWinner {
        /// The cards in the deck.
        cards: usize,
    },
}

impl Game {
    /// A game with the squares of `board` and the cards of `deck`, top card first.
    ///
    /// # Errors
    /// If a count is zero or over its limit.
    pub fn new(players: usize, board: Vec<Color>, deck: Vec<Card>) -> Result<Self, InvalidGame> {
        Self::from_colors(players, board.into_iter(), deck)
    }

    #[inline]
    pub(crate) fn from_colors(
        players: usize,
        board: impl ExactSizeIterator<Item = Color>,
        deck: Vec<Card>,
    ) -> Result<Self, InvalidGame> {
        let require = |count, most, fault| (1..=most).contains(&count).then_some(()).ok_or(fault);
        require(players, Limits::ENGINE.players, InvalidGame::Players)?;
        require(board.len(), Limits::ENGINE.squares, InvalidGame::Squares)?;
        require(deck.len(), Limits::ENGINE.cards, InvalidGame::Cards)?;
        Ok(Self { players, board: Board::new(board), deck })
    }

    /// The number of players.
    pub fn players(&self) -> usize {
        self.players
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The deck, top card first.
    pub fn deck(&self) -> &[Card] {
        &self.deck
    }

    /// Plays the game, turn by turn, until a player wins or the deck runs out.
    pub fn turns(&self) -> Turns<'_> {
        Turns::new(self)
    }

    /// Plays the game to its end.
    pub fn outcome(&self) -> Outcome {
        match self.turns().find(|turn| turn.wins) {
            Some(turn) => Outcome::Won { player: turn.player, cards: turn.number },
            None => Outcome::NoWinner { cards: self.deck.len() },
        }
    }
}

/// As in a contest file, with the last line end.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {} {}", self.players, self.board.squares(), self.deck.len())?;
        writeln!(f, "{}", self.board)?;
        self.deck.iter().try_for_each(|card| writeln!(f, "{card}"))
    }
}

/// The contest's line of output, without its line end.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Won { player, cards } => write!(f, "Player {player} won after {cards} cards."),
            Self::NoWinner { cards } => write!(f, "No player won after {cards} cards."),
        }
    }
}
