//! The exact value of every step, and of every fire of a play.

use flipull_engine::{Position, Puzzle, Replay, Step};

use crate::options::{Objective, Options};
use crate::outcome::{Outcome, StopReason};
use crate::solver::Solver;

/// How a position or a step turns out with the best play. It counts fires or frames, as the objective has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Value {
    /// The best win takes this many.
    Wins(usize),
    /// Nothing wins.
    Loses,
    /// A search stopped. A win would take at least this many.
    AtLeast(usize),
}

impl Value {
    /// What the best win takes, if one is proven.
    pub fn cost(self) -> Option<usize> {
        if let Self::Wins(cost) = self { Some(cost) } else { None }
    }
}

/// A legal step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    /// The step.
    pub step: Step,
    /// The best win that starts with it, counting it.
    pub value: Value,
}

/// What [`analyze`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Analysis {
    /// The value of the position.
    pub value: Value,
    /// Every legal step, from the bottom of the ladder.
    pub moves: Vec<Move>,
    /// What stopped the first search that stopped, if any did.
    pub stopped: Option<StopReason>,
}

/// What [`review`] found. Fires are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Review {
    /// For the start and after each fire: the best win that begins with the fires so far,
    /// counting them. Fires after a win do not count.
    pub values: Vec<Value>,
    /// The first fire after which no win is as good as the optimum.
    pub gave_up_optimum: Option<usize>,
    /// The first fire after which nothing wins, if something did at the start.
    pub lost_game: Option<usize>,
    /// What stopped the first search that stopped, if any did.
    pub stopped: Option<StopReason>,
    /// For each fire that is proven to be a mistake, its number and a best step in its place.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub better_steps: Vec<(usize, Step)>,
}

impl Review {
    /// A best step in place of the fire with this number, if that was a mistake.
    pub fn better_step(&self, fire: usize) -> Option<Step> {
        self.better_steps.iter().find(|&&(number, _)| number == fire).map(|&(_, step)| step)
    }
}

/// Rates every legal step at the start of `puzzle`. The limits hold for each step's search. For a later
/// position, pass [`Replay::rest`].
pub fn analyze(puzzle: &Puzzle, options: &Options) -> Analysis {
    let mut rater = Rater::new(options);
    let mut replay = Replay::new(puzzle);
    let mut rated: Vec<(Position, Move)> = Vec::new();
    for step in Step::all() {
        let Ok(shot) = replay.fire(step) else { continue };
        let known = rated
            .iter()
            .find(|(position, _)| *position == shot.after() && !steps_matter(puzzle, options));
        let value = known.map_or_else(|| rater.value(&replay), |(_, twin)| twin.value);
        rated.push((shot.after(), Move { step, value }));
        replay.undo();
    }
    let moves: Vec<Move> = rated.into_iter().map(|(_, rated)| rated).collect();
    // Of a win and a bound with the same number, the win is the answer.
    let best = moves.iter().map(|rated| rated.value).min_by_key(|value| match *value {
        Value::Wins(cost) => (cost, false),
        Value::AtLeast(cost) => (cost, true),
        Value::Loses => (usize::MAX, true),
    });
    let value = if replay.is_won() { rater.value(&replay) } else { best.unwrap_or(Value::Loses) };
    Analysis { value, moves, stopped: rater.stopped }
}

/// Only frames tell two steps apart that lead to one position.
fn steps_matter(puzzle: &Puzzle, options: &Options) -> bool {
    options.objective == Objective::Frames || puzzle.restrictions().max_frames.is_some()
}

/// Finds where the fires of `played` went wrong. A mark is set only when it is proven to be the
/// first.
pub fn review(played: &Replay, options: &Options) -> Review {
    let mut rater = Rater::new(options);
    let mut replay = Replay::new(played.puzzle());
    let (mut value, mut best_step) = rater.best(&replay);
    let (mut values, mut better_steps) = (vec![value], Vec::new());
    let mut is_over = replay.is_won();
    for (number, &(step, _)) in (1..).zip(played.fires()) {
        if !is_over && value != Value::Loses && replay.fire(step).is_ok() {
            let (before, better) = (value, best_step);
            ((value, best_step), is_over) = (rater.best(&replay), replay.is_won());
            better_steps
                .extend(better.filter(|_| is_worse(value, before)).map(|step| (number, step)));
        }
        values.push(value);
    }
    let first = |went_wrong: &dyn Fn(Value, Value) -> bool| {
        values.windows(2).position(|pair| went_wrong(pair[0], pair[1])).map(|index| index + 1)
    };
    let gave_up_optimum = first(&|before, after| before == values[0] && is_worse(after, before));
    let lost_game = first(&|before, after| before.cost().is_some() && after == Value::Loses);
    Review { values, gave_up_optimum, lost_game, stopped: rater.stopped, better_steps }
}

/// Whether that is proven.
fn is_worse(value: Value, than: Value) -> bool {
    match (value, than) {
        (Value::Wins(cost) | Value::AtLeast(cost), Value::Wins(best)) => cost > best,
        (Value::Loses, Value::Wins(_)) => true,
        _ => false,
    }
}

struct Rater<'a> {
    solver: Solver,
    options: &'a Options,
    stopped: Option<StopReason>,
}

impl<'a> Rater<'a> {
    fn new(options: &'a Options) -> Self {
        Self { solver: Solver::default(), options, stopped: None }
    }

    fn value(&mut self, replay: &Replay) -> Value {
        self.best(replay).0
    }

    /// The cheapest win that begins with the fires of `replay`, and its next step.
    fn best(&mut self, replay: &Replay) -> (Value, Option<Step>) {
        let played = self.options.objective.spent(replay);
        match self.solver.solve(&replay.rest(), self.options) {
            Outcome::Optimal(solution) => {
                (Value::Wins(played + solution.cost()), solution.steps().first().copied())
            }
            Outcome::Unsolvable => (Value::Loses, None),
            Outcome::Stopped { lower_bound, reason, .. } => {
                self.stopped.get_or_insert(reason);
                (Value::AtLeast(played + lower_bound), None)
            }
        }
    }
}
