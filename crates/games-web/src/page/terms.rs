//! All that the advice for a board depends on, but for its pile and its lanes.

use flipull_engine::{Cell, Goal, Hand, Position, Puzzle, Step};
use flipull_search::Objective;
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::event::Event;
use super::widgets;
use super::words::{HANDS, shape};

/// The cartridge keeps the limit in a byte.
const MOST_FIRES: usize = 255;
const OBJECTIVES: [Objective; 2] = [Objective::Fires, Objective::Frames];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Terms {
    pub(super) hand: Hand,
    pub(super) target: usize,
    pub(super) goal: Goal,
    pub(super) fire_limit: Option<usize>,
    /// The one that the player stands on. Only frames depend on it.
    pub(super) step: Step,
    pub(super) objective: Objective,
}

/// One that has a control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Term {
    Hand,
    Target,
    Goal,
    FireLimit,
    Objective,
}

impl Terms {
    pub(super) fn of(puzzle: &Puzzle, objective: Objective) -> Self {
        Self {
            hand: puzzle.start().hand(),
            target: puzzle.target(),
            goal: puzzle.goal(),
            fire_limit: puzzle.fire_limit(),
            step: puzzle.start_step(),
            objective,
        }
    }

    /// `puzzle` under these. With a playfield it becomes a stage: of advance mode if it has a limit on
    /// fires, and else of normal mode.
    pub(super) fn apply(self, puzzle: &Puzzle) -> Puzzle {
        let start = Position::new(puzzle.start().board(), self.hand);
        let moded = match (puzzle.playfield(), self.fire_limit) {
            (Some(&playfield), Some(limit)) => Puzzle::advance_stage(start, playfield, limit),
            (Some(&playfield), None) => Puzzle::normal_stage(start.board(), playfield, self.target),
            (None, limit) => puzzle.clone().with_fire_limit(limit),
        };
        moded
            .with_start(start)
            .with_start_step(self.step)
            .with_target(self.target)
            .with_goal(self.goal)
            .with_name(puzzle.name())
    }

    /// After the control of `term` is set to `value`. The error says why that is refused.
    pub(super) fn with(self, term: Term, value: &str) -> Result<Self, String> {
        let number = |most| value.trim().parse().ok().filter(|&number: &usize| number <= most);
        let (cells, target) = (Cell::all().count(), self.target);
        let limit = self.fire_limit.map_or("none".into(), |limit| limit.to_string());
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
            Term::FireLimit if value.trim().is_empty() => Self { fire_limit: None, ..self },
            Term::FireLimit => Self {
                fire_limit: Some(number(MOST_FIRES).ok_or(format!(
                    "The limit is the most fires allowed: a whole number from 0 to {MOST_FIRES}, or nothing for no limit. It stays {limit}."
                ))?),
                ..self
            },
            Term::Objective => Self { objective: number(1).map_or(self.objective, |index| OBJECTIVES[index]), ..self },
        })
    }

    pub(super) fn hand_and_target(self) -> Markup {
        let picked = HANDS.iter().position(|&listed| listed == self.hand).unwrap_or(0);
        html! {
            #terms.row {
                (widgets::select("Hand", Event::Set(Term::Hand), &HANDS.map(|hand| shape(hand).into()), picked))
                (number("Target", Term::Target, Some(self.target)))
            }
        }
    }

    /// The other controls. Only a board with a playfield `has_frames`.
    pub(super) fn others(self, has_frames: bool) -> Markup {
        let counts_frames = self.objective == Objective::Frames;
        html! {
            (number("Limit on fires from here, as in advance mode", Term::FireLimit, self.fire_limit))
            label.term {
                input type="checkbox" checked[self.goal == Goal::PlayOut] data-change=(Event::Set(Term::Goal));
                "A win also leaves no legal fire, as on the NES"
            }
            @if has_frames {
                .row {
                    (widgets::select("Fewest", Event::Set(Term::Objective), &OBJECTIVES.map(|it| format!("{}s", it.noun())), counts_frames.into()))
                    @if counts_frames { p.faint { "You stand on step " (self.step) "." } }
                }
            }
        }
    }
}

/// It is a field of text, since one of numbers hides what it cannot read, as if it were empty.
fn number(label: &str, term: Term, value: Option<usize>) -> Markup {
    html! {
        label.term {
            span { (label) }
            input type="text" inputmode="numeric" autocomplete="off" value=[value]
                placeholder=[(term == Term::FireLimit).then_some("none")] data-change=(Event::Set(term));
        }
    }
}
