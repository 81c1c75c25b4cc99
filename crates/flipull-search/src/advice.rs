//! The one win to recommend, where several are equally good.

use flipull_engine::{Puzzle, Replay, Step};

use crate::analysis::steps_matter;
use crate::options::{Objective, Options};
use crate::outcome::{Outcome, Solution};
use crate::solver::Solver;
use crate::work::Work;

/// As [`solve`](crate::solve()), but each fire is from the lowest step that keeps the optimum, as far as
/// the limits let that be found. So each is the first of the best moves of [`analyze`](crate::analyze()).
/// It takes a few times as long.
pub fn advise(puzzle: &Puzzle, options: &Options) -> Outcome {
    let (mut solver, mut replay) = (Solver::default(), Replay::new(puzzle));
    let mut best = match solver.solve(puzzle, options) {
        Outcome::Optimal(best) => best,
        other => return other,
    };
    while let Some(&known) = best.steps.get(replay.fires().len()) {
        let lane = |step| puzzle.ladder().lane(step);
        let is_twin = |step| {
            !steps_matter(puzzle, options)
                && Step::all().any(|lower| lower < step && lane(lower) == lane(step))
        };
        let mut lower = Step::all().filter(|&step| step < known && !is_twin(step));
        best = lower
            .find_map(|step| win_by(&mut solver, &replay, step, best.cost(), options))
            .unwrap_or(best);
        replay.fire(best.steps[replay.fires().len()]).expect("a solution is legal");
    }
    Outcome::Optimal(best)
}

/// A win that has this `cost`, and starts with the fires of `replay` and then one from `step`.
fn win_by(
    solver: &mut Solver,
    replay: &Replay,
    step: Step,
    cost: usize,
    options: &Options,
) -> Option<Solution> {
    let mut replay = replay.clone();
    replay.fire(step).ok()?;
    let (objective, rest) = (options.objective, replay.rest());
    let left = cost.checked_sub(objective.spent(&replay))?;
    // A limit on fires bounds a long search too, which a cap on its cost does not.
    let rest = if objective == Objective::Fires { rest.with_fire_limit(Some(left)) } else { rest };
    let Outcome::Optimal(end) =
        solver.solve_within(&rest, objective, left as u32, &mut Work::start(options))
    else {
        return None;
    };
    Some(Solution {
        steps: [replay.steps(), end.steps].concat(),
        frames: end.frames.map(|_| cost),
        ..end
    })
}
