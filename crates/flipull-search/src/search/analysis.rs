//! The exact value of every step, and of every fire of a play.

use flipull_engine::{Position, Puzzle, Replay, Step};

use crate::{Objective, Options, Outcome, Solver, StopReason};

/// How a position or a step turns out with the best play. It counts fires, or frames where it comes
/// from [`analyze_frames`] or [`review_frames`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Value {
    /// The shortest win has this many fires.
    Wins(usize),
    /// Nothing wins.
    Loses,
    /// A search stopped. A win would take at least this many fires.
    AtLeast(usize),
}

impl Value {
    /// The fires of the shortest win, if one is proven.
    pub fn fires(self) -> Option<usize> {
        if let Self::Wins(fires) = self { Some(fires) } else { None }
    }
}

/// A legal step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Move {
    /// The step.
    pub step: Step,
    /// The shortest win that starts with it, counting it.
    pub value: Value,
}

/// What [`analyze`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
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
#[non_exhaustive]
pub struct Review {
    /// For the start and after each fire: the shortest win that begins with the fires so far,
    /// counting them. Fires after a win do not count.
    pub values: Vec<Value>,
    /// The first fire after which no win is as short as the optimum.
    pub gave_up_optimum: Option<usize>,
    /// The first fire after which nothing wins, if something did at the start.
    pub lost_game: Option<usize>,
    /// What stopped the first search that stopped, if any did.
    pub stopped: Option<StopReason>,
}

/// Rates every legal step at the start of `puzzle`, in fires whatever the objective is. The limits
/// hold for each step's search. For a later position, pass [`Replay::rest`].
pub fn analyze(puzzle: &Puzzle, options: &Options) -> Analysis {
    analysis(puzzle, Rater::new(options, Objective::Fires))
}

/// As [`analyze`], in frames, if `puzzle` is a stage.
pub fn analyze_frames(puzzle: &Puzzle, options: &Options) -> Option<Analysis> {
    Some(analysis(puzzle, Rater::new(options, Objective::Frames(puzzle.timing()?))))
}

fn analysis(puzzle: &Puzzle, mut rater: Rater) -> Analysis {
    // Only frames tell two steps apart that lead to one position.
    let steps_matter =
        rater.objective != Objective::Fires || puzzle.restrictions().max_frames.is_some();
    let mut replay = Replay::new(puzzle);
    let mut rated: Vec<(Position, Move)> = Vec::new();
    for step in Step::all() {
        let Ok(shot) = replay.fire(step) else { continue };
        let known = rated.iter().find(|(position, _)| *position == shot.after() && !steps_matter);
        let value = known.map_or_else(|| rater.value(&replay), |(_, twin)| twin.value);
        rated.push((shot.after(), Move { step, value }));
        replay.undo();
    }
    let moves: Vec<Move> = rated.into_iter().map(|(_, rated)| rated).collect();
    // Of a win and a bound with the same number, the win is the answer.
    let best = moves.iter().map(|rated| rated.value).min_by_key(|value| match *value {
        Value::Wins(fires) => (fires, false),
        Value::AtLeast(fires) => (fires, true),
        Value::Loses => (usize::MAX, true),
    });
    let value = if replay.is_won() { rater.value(&replay) } else { best.unwrap_or(Value::Loses) };
    Analysis { value, moves, stopped: rater.stopped }
}

/// Finds where the fires of `played` went wrong. A mark is set only when it is proven to be the
/// first.
pub fn review(played: &Replay, options: &Options) -> Review {
    verdicts(played, Rater::new(options, Objective::Fires))
}

/// As [`review`], in frames, if the puzzle is a stage.
pub fn review_frames(played: &Replay, options: &Options) -> Option<Review> {
    Some(verdicts(played, Rater::new(options, Objective::Frames(played.puzzle().timing()?))))
}

fn verdicts(played: &Replay, mut rater: Rater) -> Review {
    let mut replay = Replay::new(played.puzzle());
    let mut value = rater.value(&replay);
    let mut values = vec![value];
    let mut is_over = replay.is_won();
    for &(step, _) in played.fires() {
        if !is_over && value != Value::Loses && replay.fire(step).is_ok() {
            (value, is_over) = (rater.value(&replay), replay.is_won());
        }
        values.push(value);
    }
    let first = |went_wrong: &dyn Fn(Value, Value) -> bool| {
        values.windows(2).position(|pair| went_wrong(pair[0], pair[1])).map(|index| index + 1)
    };
    let gave_up_optimum = first(&|before, after| match (before, after) {
        (Value::Wins(best), Value::Wins(now) | Value::AtLeast(now)) => {
            before == values[0] && now > best
        }
        (Value::Wins(_), Value::Loses) => before == values[0],
        _ => false,
    });
    let lost_game = first(&|before, after| before.fires().is_some() && after == Value::Loses);
    Review { values, gave_up_optimum, lost_game, stopped: rater.stopped }
}

struct Rater {
    solver: Solver,
    objective: Objective,
    options: Options,
    stopped: Option<StopReason>,
}

impl Rater {
    fn new(options: &Options, objective: Objective) -> Self {
        let options = options.clone().with_objective(objective);
        Self { solver: Solver::default(), objective, options, stopped: None }
    }

    /// The cheapest win that begins with the fires of `replay`.
    fn value(&mut self, replay: &Replay) -> Value {
        let played = match self.objective {
            Objective::Fires => replay.fires().len(),
            Objective::Frames(timing) => timing.frames_by_fire(replay).sum::<u32>() as usize,
        };
        match self.solver.solve(&replay.rest(), &self.options) {
            Outcome::Optimal(solution) => Value::Wins(played + solution.cost()),
            Outcome::Unsolvable => Value::Loses,
            Outcome::Stopped { lower_bound, reason, .. } => {
                self.stopped.get_or_insert(reason);
                Value::AtLeast(played + lower_bound)
            }
        }
    }
}
