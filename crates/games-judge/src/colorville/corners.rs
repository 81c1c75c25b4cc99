//! A file that exercises every rule.
//!
//! For each misreading, games are dealt until it changes the outcome. The other games take each limit
//! to its end. A seed must give the same file in every release, so nothing here may change what is drawn
//! or kept.

use colorville_engine::{Card, Color, Dealer, Game, Outcome};
use games_parse::Dice;

use super::misreading;

const GAMES_OF_MISREADING: usize = 2;

pub(super) fn deal(seed: u64) -> Vec<Game> {
    let mut dice = Dice::new(seed);
    let mut games = Vec::new();
    let mut find = |fits: &dyn Fn(&Game) -> bool| {
        games.extend(std::iter::repeat_with(|| small_game(&mut dice, 12)).flatten().find(fits));
    };
    for mistake in misreading::ALL.repeat(GAMES_OF_MISREADING) {
        find(&|game| misreading::outcome(game, Some(mistake)) != game.outcome());
    }
    // Each winner, and a lone card with and without one.
    for winner in 1..=4 {
        find(&|game| matches!(game.outcome(), Outcome::Won { player, .. } if player == winner));
    }
    find(&|game| game.outcome() == Outcome::NoWinner { cards: 1 });
    find(&|game| game.outcome() == Outcome::Won { player: 1, cards: 1 } && game.deck().len() > 1);
    games.extend(longest());
    // These have the smallest and the largest counts, and every way to end.
    games.extend(Dealer::new(seed).take(20));
    dice.shuffle(&mut games);
    games
}

/// A game of up to `most` squares and cards, in a few neighbouring colours.
pub(super) fn small_game(dice: &mut Dice, most: usize) -> Option<Game> {
    let (players, squares, cards) = (1 + dice.below(4), 1 + dice.below(most), 1 + dice.below(most));
    let (colors, first) = (1 + dice.below(4), dice.below(26));
    let color = |dice: &mut Dice| nth_color(first + dice.below(colors));
    let board = (0..squares).map(|_| color(dice)).collect::<Option<_>>()?;
    let card = |_| Some(if dice.below(3) == 0 { Card::double } else { Card::single }(color(dice)?));
    Game::new(players, board, (0..cards).map(card).collect::<Option<_>>()?).ok()
}

/// Four pieces that cross 79 squares in every colour, where the very last card wins or does not.
fn longest() -> impl Iterator<Item = Game> {
    let game = |last_card: usize| {
        let board = (0..79).map(nth_color).collect::<Option<_>>()?;
        // Each card moves a piece by one square, until the last round.
        let deck = (0..196).map(|card| Some(Card::single(nth_color(card / 4)?)));
        let last_round = [49, 49, 49].map(|square| nth_color(square).map(Card::single));
        let last_card = nth_color(last_card).map(Card::double);
        Game::new(4, board, deck.chain(last_round).chain([last_card]).collect::<Option<_>>()?).ok()
    };
    [78, 49].into_iter().filter_map(game)
}

fn nth_color(index: usize) -> Option<Color> {
    Color::from_letter(char::from(b'A' + (index % 26) as u8))
}
