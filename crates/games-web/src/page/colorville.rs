//! The screen where a game of Colorville is watched.

use std::collections::HashSet;

use colorville_engine::{Dealer, Game};
use games_view::colorville::{Race, Swatch};
use maud::{Markup, html};

use super::event::Event;
use super::link::Link;
use super::widgets::{self, button, control};

/// More would crowd a square, and be slow to move.
const MOST_PLAYERS: usize = 100;
/// More would not fit a link.
const MOST_CARDS: usize = 10_000;
const TOO_BIG: &str = "The game is not drawn and has no link, since it has more than 100 players, 2,000 squares or 10,000 cards.";

#[derive(Debug)]
pub(super) struct Colorville {
    pub(super) game: Game,
    /// A game that is too big has none.
    race: Option<Race>,
    /// The cards drawn so far.
    pub(super) drawn: usize,
    pub(super) is_watched: bool,
}

impl Colorville {
    pub(super) fn new(game: Game, drawn: usize) -> Self {
        let is_small = game.players() <= MOST_PLAYERS && game.deck().len() <= MOST_CARDS;
        let race = is_small.then(|| Race::new(&game).ok()).flatten();
        let mut screen = Self { race, game, drawn: 0, is_watched: false };
        screen.draw(drawn);
        screen
    }

    /// The first game of `seed` that is fun to watch.
    pub(super) fn dealt(seed: u32) -> Self {
        let is_fun = |game: &Game| {
            let colors: HashSet<_> = game.board().colors().collect();
            game.players() > 1
                && (4..=8).contains(&colors.len())
                && (12..=40).contains(&game.turns().count())
                && game.board().squares() <= 60
        };
        Self::new(Dealer::new(seed.into()).find(is_fun).expect("the dealer never ends"), 0)
    }

    pub(super) fn handle(&mut self, event: Event, value: &str) {
        self.is_watched = event == Event::Watch && !self.is_watched;
        match event {
            Event::Watch if self.is_watched => self.draw((self.drawn + 1) % (self.turns() + 1)),
            Event::Draw(cards) => self.draw(cards),
            Event::Slide => self.draw(value.parse().unwrap_or(self.drawn)),
            _ => {}
        }
    }

    pub(super) fn draw(&mut self, cards: usize) {
        self.drawn = cards.min(self.turns());
        self.is_watched &= self.drawn < self.turns();
    }

    pub(super) fn link(&self) -> Option<Link> {
        self.race.as_ref().map(|_| Link::Colorville(self.game.clone(), self.drawn))
    }

    fn turns(&self) -> usize {
        self.race.as_ref().map_or(0, |race| race.moves.len())
    }

    /// `picker` lists the games of the last file, and `text` is what was pasted.
    pub(super) fn html(&self, top: Markup, picker: Option<Markup>, text: &str) -> Markup {
        html! {
            #colorville {
                .screen {
                    (top)
                    .heading {
                        h1.unseen[picker.is_some()] { "Colorville" }
                        (picker.unwrap_or_default())
                        (button("Deal a game", Event::Deal))
                    }
                    @match &self.race {
                        Some(race) => { (self.turn(race)) (self.track(race)) (self.controls()) },
                        None => p.news role="status" { (self.game.outcome()) " " (TOO_BIG) },
                    }
                }
                .more {
                    p.faint {
                        "A card moves a piece to the next square of its colour, and a double card to the second next. "
                        "With no such square, it goes to the last one, and wins."
                    }
                    (widgets::opener("Paste or drop a contest file", "2 6 5\nRYGRYB\nR YY G G B", text))
                }
            }
        }
    }

    fn turn(&self, race: &Race) -> Markup {
        let (last, is_over) = (race.moves[..self.drawn].last(), self.drawn == self.turns());
        html! {
            .turn {
                .card aria-hidden="true" { @for swatch in last.iter().flat_map(|last| &last.card) { (painted(swatch, None)) } }
                p.news role="status" {
                    (last.map_or("The pieces stand at the start.", |last| &last.words))
                    @if is_over { " " (race.outcome) }
                }
            }
        }
    }

    fn controls(&self) -> Markup {
        html! {
            #controls {
                input type="range" min="0" max=(self.turns()) value=(self.drawn) aria-label="Cards drawn" data-input=(Event::Slide);
                .controls {
                    (control("Back", Event::Draw(self.drawn.saturating_sub(1)), self.drawn > 0, false))
                    (control(if self.is_watched { "Pause" } else { "Watch" }, Event::Watch, true, true))
                    (control("Next card", Event::Draw(self.drawn + 1), self.drawn < self.turns(), false))
                }
            }
        }
    }

    fn track(&self, race: &Race) -> Markup {
        let (played, mut squares) = (&race.moves[..self.drawn], vec![0; race.players]);
        played.iter().for_each(|turn| squares[turn.player - 1] = turn.to);
        html! {
            ol #track.track tabindex="0" aria-label="The board" {
                @for square in 0..=race.squares.len() {
                    li {
                        @if square == 0 { span { "Start" } } @else { (painted(&race.squares[square - 1], Some(square))) }
                        .players {
                            @for (player, _) in (1..).zip(&squares).filter(|&(_, &at)| at == square) {
                                span #{ "player-" (player) }.piece.has-moved[played.last().is_some_and(|last| last.player == player)]
                                    role="img" aria-label={ "player " (player) } data-hop { (player) }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// It is SVG, since the page's security policy allows no `style` attribute.
fn painted(swatch: &Swatch, square: Option<usize>) -> Markup {
    html! {
        svg.swatch fill=(swatch.lettering) {
            rect width="100%" height="100%" fill=(swatch.paint) {}
            @if let Some(square) = square {
                text x="4" y="1.1em" { (swatch.letter) }
                text.square x="100%" dx="-4" y="1.2em" { (square) }
            } @else {
                text.letter x="50%" y="50%" { (swatch.letter) }
            }
        }
    }
}
