//! The searches that a game needs. Its caller runs them, on a thread, in a worker or on the spot.

use std::fmt;

use flipull_engine::{Puzzle, Replay, Step};
use flipull_search::{
    Analysis, DealError, Dealer, Objective, Options, Outcome, Request, Solver, analyze, review,
};

/// How hard the endless puzzles are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Difficulty {
    /// 4 by 4, with a par of 4 to 6.
    Easy,
    /// 5 by 5, with a par of 7 to 10.
    Medium,
    /// 6 by 6, with a par of 12 to 16.
    Hard,
}

impl Difficulty {
    /// From the easiest.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Easy, Self::Medium, Self::Hard].into_iter()
    }

    fn deal(self, seed: u64) -> Result<Puzzle, DealError> {
        let (size, target, fires) = match self {
            Self::Easy => (4, 5, 4..=6),
            Self::Medium => (5, 5, 7..=10),
            Self::Hard => (6, 4, 12..=16),
        };
        let request = Request { size: Some(size), target: Some(target), fires, ..Request::new(1) };
        let puzzle = Dealer::new(seed, &request)?.next().expect("one case was asked for")?;
        Ok(puzzle.with_name(format!("{self}-{seed}")))
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        })
    }
}

/// What a game wants to know.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Question {
    /// A best win of this.
    Solve(Box<Puzzle>, Objective),
    /// The puzzle of this difficulty and seed.
    Deal(Difficulty, u64),
    /// The value of each step at the start of this.
    Rate(Box<Puzzle>, Objective),
    /// Which of these fires lost the game.
    Blame(Box<Puzzle>, Vec<Step>),
}

/// What a [`Question`] leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Answer {
    /// To [`Question::Solve`].
    Solved(Outcome),
    /// To [`Question::Deal`].
    Dealt(Box<Puzzle>),
    /// To [`Question::Rate`].
    Rated(Analysis),
    /// To [`Question::Blame`]: the fire, from 1, if one is proven to be it.
    Blamed(Option<usize>),
    /// Why there is no answer.
    Failed(String),
}

impl Question {
    /// Searches on this thread, and on any that `options` has spare. A `solver` that is kept makes the commonest question quicker.
    pub fn answer(&self, solver: &mut Solver, options: &Options) -> Answer {
        let options_for = |&objective| options.clone().with_objective(objective);
        match self {
            Self::Solve(puzzle, objective) => {
                Answer::Solved(solver.solve(puzzle, &options_for(objective)))
            }
            Self::Rate(puzzle, objective) => {
                Answer::Rated(analyze(puzzle, &options_for(objective)))
            }
            Self::Blame(puzzle, steps) => {
                let mut replay = Replay::new(puzzle);
                Answer::Blamed(
                    replay.fire_all(steps).ok().and_then(|()| review(&replay, options).lost_game),
                )
            }
            Self::Deal(difficulty, seed) => match difficulty.deal(*seed) {
                Ok(puzzle) => Answer::Dealt(Box::new(puzzle)),
                Err(why) => Answer::Failed(why.to_string()),
            },
        }
    }
}

/// A [`Question`] that is being answered. The game drops it once the answer is of no use.
pub trait Search {
    /// The answer, once there is one.
    fn answer(&self) -> Option<&Answer>;
}

/// A search that has ended already.
impl Search for Answer {
    fn answer(&self) -> Option<&Answer> {
        Some(self)
    }
}

/// Whether `search` ended in a way that another try may mend.
pub(super) fn has_failed(search: &impl Search) -> bool {
    matches!(search.answer(), Some(Answer::Failed(_)))
}

/// Starts a search.
pub(super) type Ask<S> = dyn FnMut(Question) -> S;
