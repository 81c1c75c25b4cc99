//! The exact value of every step, and of every fire of a play.

use flipull_engine::{Puzzle, Replay, Step};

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
    let start = Replay::new(puzzle);
    // The plays to solve, and for each legal step the index of its own.
    let (mut plays, mut steps) = (Vec::<Replay>::new(), Vec::new());
    for step in Step::all() {
        let mut play = start.clone();
        let Ok(shot) = play.fire(step) else { continue };
        let is_twin =
            |other: &Replay| other.position() == shot.after() && !steps_matter(puzzle, options);
        let twin = plays.iter().position(is_twin);
        steps.push((step, twin.unwrap_or(plays.len())));
        plays.extend(twin.is_none().then_some(play));
    }
    let is_won = start.is_won();
    plays.extend(is_won.then_some(start));
    let (ratings, stopped) = rate(&plays, options, &|_, _| false);
    let moves =
        Vec::from_iter(steps.into_iter().map(|(step, play)| Move { step, value: ratings[play].0 }));
    // Of a win and a bound with the same number, the win is the answer.
    let best = moves.iter().map(|rated| rated.value).min_by_key(|value| match *value {
        Value::Wins(cost) => (cost, false),
        Value::AtLeast(cost) => (cost, true),
        Value::Loses => (usize::MAX, true),
    });
    let value = if is_won { ratings.last().map(|&(value, _)| value) } else { best };
    Analysis { value: value.unwrap_or(Value::Loses), moves, stopped }
}

/// Only frames tell two steps apart that lead to one position.
fn steps_matter(puzzle: &Puzzle, options: &Options) -> bool {
    options.objective == Objective::Frames || puzzle.restrictions().max_frames.is_some()
}

/// Finds where the fires of `played` went wrong. A mark is set only when it is proven to be the
/// first.
pub fn review(played: &Replay, options: &Options) -> Review {
    let mut plays = vec![Replay::new(played.puzzle())];
    for &(step, _) in played.fires() {
        let mut play = plays[plays.len() - 1].clone();
        if play.is_won() || play.fire(step).is_err() {
            break;
        }
        plays.push(play);
    }
    let (ratings, stopped) = rate(&plays, options, &|_, outcome| *outcome == Outcome::Unsolvable);
    let better_step = |(number, pair): (usize, &[(Value, Option<Step>)])| {
        pair[0].1.filter(|_| is_worse(pair[1].0, pair[0].0)).map(|step| (number, step))
    };
    let better_steps = (1..).zip(ratings.windows(2)).filter_map(better_step).collect();
    // Nothing changes after a win or a loss.
    let mut values = Vec::from_iter(ratings.iter().map(|&(value, _)| value));
    values.resize(played.fires().len() + 1, values[values.len() - 1]);
    let first = |went_wrong: &dyn Fn(Value, Value) -> bool| {
        values.windows(2).position(|pair| went_wrong(pair[0], pair[1])).map(|index| index + 1)
    };
    let gave_up_optimum = first(&|before, after| before == values[0] && is_worse(after, before));
    let lost_game = first(&|before, after| before.cost().is_some() && after == Value::Loses);
    Review { values, gave_up_optimum, lost_game, stopped, better_steps }
}

/// Whether that is proven.
fn is_worse(value: Value, than: Value) -> bool {
    match (value, than) {
        (Value::Wins(cost) | Value::AtLeast(cost), Value::Wins(best)) => cost > best,
        (Value::Loses, Value::Wins(_)) => true,
        _ => false,
    }
}

/// For each of `plays`, up to the one that `is_last`: the cheapest win that begins with its fires, and the next step
/// of that. With them comes what stopped the first search that stopped.
fn rate(
    plays: &[Replay],
    options: &Options,
    is_last: &(dyn Fn(usize, &Outcome) -> bool + Sync),
) -> (Vec<(Value, Option<Step>)>, Option<StopReason>) {
    let rests = Vec::from_iter(plays.iter().map(Replay::rest));
    let mut stopped = None;
    let rating = |(outcome, play): (Outcome, &Replay)| {
        let played = options.objective.spent(play);
        match outcome {
            Outcome::Optimal(best) => {
                (Value::Wins(played + best.cost()), best.steps().first().copied())
            }
            Outcome::Unsolvable => (Value::Loses, None),
            Outcome::Stopped { lower_bound, reason, .. } => {
                stopped.get_or_insert(reason);
                (Value::AtLeast(played + lower_bound), None)
            }
        }
    };
    let outcomes = Solver::default().solve_until(&rests, options, is_last);
    (outcomes.into_iter().zip(plays).map(rating).collect(), stopped)
}
