//! What makes a game of Colorville smaller.

use colorville_engine::{Card, Color, Game, Mode, Reader};
use games_parse::Dice;

use super::corners::small_game;
use crate::{Colorville, Problem};

const SMALL_DEALS: usize = 1000;
/// No one cut makes a game valid that has more squares or cards than this.
const MOST_ITEMS: usize = 400;

/// In the order of what matters most to a reader.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    squares_and_cards: usize,
    players: usize,
    doubles: usize,
}

pub(super) fn size(game: &Game) -> Option<Size> {
    let file = Colorville::file(std::slice::from_ref(game));
    Reader::with_mode(file.as_bytes(), Mode::Strict).next()?.ok()?;
    Some(Size {
        squares_and_cards: game.board().squares() + game.deck().len(),
        players: game.players(),
        doubles: game.deck().iter().filter(|card| card.is_double()).count(),
    })
}

pub(super) fn variants(game: &Game) -> Vec<Game> {
    if game.board().squares().max(game.deck().len()) > MOST_ITEMS {
        return Vec::new();
    }
    let (players, board, deck): (_, Vec<Color>, _) =
        (game.players(), game.board().colors().collect(), game.deck());
    let fewer_cards = cuts(deck).map(|deck| Game::new(players, board.clone(), deck));
    let fewer_squares = cuts(&board).map(|board| Game::new(players, board, deck.into()));
    let fewer_players =
        (1..players.min(5)).map(|players| Game::new(players, board.clone(), deck.into()));
    let fewer_doubles = (0..deck.len()).map(|index| {
        let mut deck = deck.to_vec();
        deck[index] = Card::single(deck[index].color());
        Game::new(players, board.clone(), deck)
    });
    fewer_cards.chain(fewer_squares).chain(fewer_players).chain(fewer_doubles).flatten().collect()
}

pub(super) fn small_cases() -> Vec<Game> {
    let mut dice = Dice::new(0);
    (0..SMALL_DEALS).filter_map(|_| small_game(&mut dice, 4)).collect()
}

/// `items` without a run of them: the long runs first, and the late ones before the early.
fn cuts<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let runs =
        std::iter::successors(Some(items.len().div_ceil(2)), |&run| (run > 1).then_some(run / 2));
    let cuts = runs
        .flat_map(|run| (0..items.len()).step_by(run).rev().map(move |start| (start, start + run)));
    cuts.map(|(start, end)| [&items[..start], items.get(end..).unwrap_or(&[])].concat())
}
