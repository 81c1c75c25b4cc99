//! The rules of play.

use std::iter::FusedIterator;

use smallvec::{SmallVec, smallvec};

use crate::limits::Limits;
use crate::{Card, Game};

/// One card drawn and played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Turn {
    /// How many cards are drawn, this one included.
    pub number: usize,
    /// Who drew it, from 1.
    pub player: usize,
    /// The card.
    pub card: Card,
    /// The square that the piece left, or 0 at the start.
    pub from: usize,
    /// The square that the piece reached.
    pub to: usize,
    /// Whether the card named no square ahead, which sends the piece to the last one.
    pub ran_off: bool,
    /// Whether the piece reached the last square, by either route.
    pub wins: bool,
}

/// The turns of a [`Game`]. Cards after the win are not played.
#[derive(Clone, Debug)]
pub struct Turns<'a> {
    game: &'a Game,
    /// The square of each piece that has a card to draw.
    squares: SmallVec<[usize; Limits::CONTEST.players]>,
    drawn: usize,
    player_index: usize,
    won: bool,
}

impl<'a> Turns<'a> {
    pub(crate) fn new(game: &'a Game) -> Self {
        let squares = smallvec![0; game.players().min(game.deck().len())];
        Self { game, squares, drawn: 0, player_index: 0, won: false }
    }
}

impl Iterator for Turns<'_> {
    type Item = Turn;

    #[inline(always)]
    fn next(&mut self) -> Option<Turn> {
        let card = *self.game.deck().get(self.drawn).filter(|_| !self.won)?;
        let last = self.game.board().squares();
        let from = self.squares[self.player_index];
        let target = self.game.board().target(from, card);
        let to = target.unwrap_or(last);
        let player = self.player_index + 1;

        self.squares[self.player_index] = to;
        self.player_index = if player == self.game.players() { 0 } else { player };
        self.drawn += 1;
        self.won = to == last;
        let ran_off = target.is_none();
        Some(Turn { number: self.drawn, player, card, from, to, ran_off, wins: self.won })
    }
}

impl FusedIterator for Turns<'_> {}
