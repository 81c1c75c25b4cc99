//! What a player sets beside a board, in the editor and on the screen that solves.

use flipull_engine::{Cell, Goal, Hand, Position, Puzzle};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::event::Event;
use super::widgets;
use super::words::{HANDS, shape};

/// The cartridge keeps the limit in a byte.
const MOST_FIRES: usize = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Terms {
    pub(super) hand: Hand,
    pub(super) target: usize,
    pub(super) goal: Goal,
    pub(super) fire_limit: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Term {
    Hand,
    Target,
    Goal,
    FireLimit,
}

impl Default for Terms {
    fn default() -> Self {
        Self { hand: Hand::Magic, target: 3, goal: Goal::PlayOut, fire_limit: None }
    }
}

impl Terms {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        Self {
            hand: puzzle.start().hand(),
            target: puzzle.target(),
            goal: puzzle.goal(),
            fire_limit: puzzle.fire_limit(),
        }
    }

    /// `puzzle` under these. A stage is of advance mode if it has a limit on fires, and else of normal mode.
    pub(super) fn apply(self, puzzle: &Puzzle) -> Puzzle {
        let start = Position::new(puzzle.start().board(), self.hand);
        let moded = match (puzzle.playfield(), self.fire_limit) {
            (Some(&playfield), Some(limit)) => Puzzle::advance_stage(start, playfield, limit),
            (Some(&playfield), None) => Puzzle::normal_stage(start.board(), playfield, self.target),
            (None, limit) => puzzle.clone().with_fire_limit(limit),
        };
        moded
            .with_start(start)
            .with_target(self.target)
            .with_goal(self.goal)
            .with_name(puzzle.name())
    }

    /// After the control of `term` is set to `value`. The error says why that is refused.
    pub(super) fn with(self, term: Term, value: &str) -> Result<Self, String> {
        let number = |most| value.parse().ok().filter(|&number: &usize| number <= most);
        let (cells, target) = (Cell::all().count(), self.target);
        Ok(match term {
            Term::Hand => Self { hand: number(HANDS.len() - 1).map_or(self.hand, |index| HANDS[index]), ..self },
            Term::Target => Self {
                target: number(cells).ok_or(format!(
                    "The target is the most blocks that a win leaves: a whole number from 0 to {cells}. It stays {target}."
                ))?,
                ..self
            },
            Term::Goal if self.goal == Goal::Reach => Self { goal: Goal::PlayOut, ..self },
            Term::Goal => Self { goal: Goal::Reach, ..self },
            Term::FireLimit if value.is_empty() => Self { fire_limit: None, ..self },
            Term::FireLimit => Self {
                fire_limit: Some(number(MOST_FIRES).ok_or(format!(
                    "The limit is the most fires allowed: a whole number from 0 to {MOST_FIRES}, or nothing for no limit."
                ))?),
                ..self
            },
        })
    }

    pub(super) fn hand_and_target(self) -> Markup {
        let picked = HANDS.iter().position(|&listed| listed == self.hand).unwrap_or(0);
        html! {
            (widgets::select("Hand", Event::Set(Term::Hand), &HANDS.map(|hand| shape(hand).into()), picked))
            label.term {
                span { "Target" }
                input type="number" min="0" max=(Cell::all().count()) value=(self.target) data-change=(Event::Set(Term::Target));
            }
        }
    }

    pub(super) fn limit_and_goal(self) -> Markup {
        html! {
            label.term {
                span { "Limit on fires, as in advance mode" }
                input type="number" min="0" max=(MOST_FIRES) placeholder="none" value=[self.fire_limit] data-change=(Event::Set(Term::FireLimit));
            }
            label.term {
                input type="checkbox" checked[self.goal == Goal::PlayOut] data-change=(Event::Set(Term::Goal));
                "A win also leaves no legal fire, as on the NES"
            }
        }
    }
}
