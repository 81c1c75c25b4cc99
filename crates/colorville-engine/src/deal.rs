//! Dealing games for test data.
//!
//! A seed must give the same games in every release. So the order of the draws below must never
//! change.

use games_parse::Dice;

use crate::limits::Limits;
use crate::{Card, Color, Game};

#[derive(Clone, Copy, Debug)]
enum Size {
    Any,
    Smallest,
    Largest,
}

#[derive(Clone, Copy, Debug)]
enum Ending {
    Any,
    Lands,
    LandsOnDouble,
    RunsOff,
    RunsOffOnDouble,
    WinsOnLastCard,
    NoWinner,
}

/// The games take these forms in turn.
const FORMS: [(Size, Ending); 10] = [
    (Size::Any, Ending::Lands),
    (Size::Any, Ending::RunsOff),
    (Size::Any, Ending::NoWinner),
    (Size::Largest, Ending::Any),
    (Size::Smallest, Ending::Any),
    (Size::Any, Ending::LandsOnDouble),
    (Size::Any, Ending::RunsOffOnDouble),
    (Size::Any, Ending::WinsOnLastCard),
    (Size::Largest, Ending::NoWinner),
    (Size::Any, Ending::Any),
];

/// An endless supply of games within the contest's limits, the same for a seed on every platform
/// and in every release.
///
/// Any ten in a row have wins by both routes, with single and double cards, a win on the last
/// card, games without a winner, and the smallest and largest counts.
#[derive(Clone, Debug)]
pub struct Dealer {
    dice: Dice,
    dealt: usize,
}

impl Dealer {
    /// The games of `seed`.
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::new(seed), dealt: 0 }
    }

    fn deal(&mut self, size: Size) -> Option<Game> {
        let limits = Limits::CONTEST;
        let [players, squares, cards] =
            [limits.players, limits.squares, limits.cards].map(|most| match size {
                Size::Any => 1 + self.dice.below(most),
                Size::Smallest => 1,
                Size::Largest => most,
            });
        // Few colours and few doubles make long games.
        let most_colors = [2, 6, Color::COUNT][self.dice.below(3)];
        let (colors, first) = (1 + self.dice.below(most_colors), self.dice.below(Color::COUNT));
        let doubles_in_ten = self.dice.below(6);
        let color = |dealer: &mut Self| {
            Color(b'A' + ((first + dealer.dice.below(colors)) % Color::COUNT) as u8)
        };
        let board = (0..squares).map(|_| color(self)).collect();
        let deck = (0..cards).map(|_| Card::new(color(self), self.dice.below(10) < doubles_in_ten));
        Game::new(players, board, deck.collect()).ok()
    }
}

impl Ending {
    fn fits(self, game: &Game) -> bool {
        let win = game.turns().find(|turn| turn.wins);
        let route = win.map(|turn| (turn.ran_off, turn.card.is_double()));
        match self {
            Self::Any => true,
            Self::Lands => route == Some((false, false)),
            Self::LandsOnDouble => route == Some((false, true)),
            Self::RunsOff => route == Some((true, false)),
            Self::RunsOffOnDouble => route == Some((true, true)),
            Self::WinsOnLastCard => win.is_some_and(|turn| turn.number == game.deck().len()),
            Self::NoWinner => win.is_none(),
        }
    }
}

impl Iterator for Dealer {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        let (size, ending) = FORMS[self.dealt % FORMS.len()];
        self.dealt += 1;
        // The rarest ending, a win on the last card, takes about 200 deals.
        std::iter::from_fn(|| self.deal(size)).find(|game| ending.fits(game))
    }
}
