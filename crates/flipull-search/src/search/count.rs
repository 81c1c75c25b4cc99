//! Counting the shortest wins.

use flipull_engine::Puzzle;

use super::algorithms::{Problem, Runner};
use crate::{Objective, Options, Outcome, Solver, StopReason};

/// What [`count`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The search for the fewest fires.
    pub outcome: Outcome,
    /// The number of wins with that many, or what stopped the count.
    pub solutions: Result<u128, StopReason>,
}

/// Solves `puzzle`, and counts its shortest wins as sequences of positions: fires with the same
/// result are one. It knows fires alone, so neither the objective nor a limit on frames applies.
///
/// ```
/// let puzzle = "4 3 M First  XOXO XOXO OXOX #TOX  r1 r2 r3 r4 c1 c1 c1 c1 c2 c3 c4 X".parse()?;
/// assert_eq!(flipull_search::count(&puzzle, &Default::default()).solutions, Ok(20));
/// # Ok::<(), flipull_engine::ReadError>(())
/// ```
pub fn count(puzzle: &Puzzle, options: &Options) -> Count {
    Solver::default().count(puzzle, options)
}

impl Solver {
    /// As [`count`].
    pub fn count(&mut self, puzzle: &Puzzle, options: &Options) -> Count {
        let mut restrictions = puzzle.restrictions();
        restrictions.max_frames = None;
        let (puzzle, limits) =
            (puzzle.clone().with_restrictions(restrictions), options.start_clock());
        let outcome = self.solve_within(&puzzle, Objective::Fires, u32::MAX, limits);
        let solutions = match &outcome {
            Outcome::Optimal(best) if best.fires() == 0 => Ok(1),
            Outcome::Optimal(best) => {
                let (rules, start) = (&puzzle.rules().with_distinct_lanes(), puzzle.start().bits());
                let problem = Problem { rules, start, step: 1, most_cost: best.fires() as u32 };
                let runner = &mut Runner { limits, stats: self.stats };
                let solutions = self.dispatcher.count(problem, runner);
                self.stats = runner.stats;
                solutions
            }
            Outcome::Unsolvable => Ok(0),
            Outcome::Stopped { reason, .. } => Err(*reason),
        };
        Count { outcome, solutions }
    }
}
