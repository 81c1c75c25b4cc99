//! Counting the shortest wins.

mod census;

use flipull_engine::Puzzle;

pub(crate) use self::census::{Census, Counting};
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
        let outcome = self.solve_within(&puzzle, Objective::Fires, u32::MAX, &limits);
        let solutions = match &outcome {
            Outcome::Optimal(best) if best.fires() == 0 => Ok(1),
            Outcome::Optimal(best) => self.searcher.count(Census {
                rules: &puzzle.rules().with_distinct_lanes(),
                start: puzzle.start().bits(),
                optimum: best.fires() as u32,
                limits: &limits,
                stats: &mut self.stats,
            }),
            Outcome::Unsolvable => Ok(0),
            Outcome::Stopped { reason, .. } => Err(*reason),
        };
        Count { outcome, solutions }
    }
}
