//! Counting the shortest wins.

use flipull_engine::{Puzzle, Restrictions};

use crate::heuristic::database::SIX_BY_SIX;
use crate::options::{Objective, Options};
use crate::outcome::{Outcome, StopReason};
use crate::problem::Problem;
use crate::solver::Solver;
use crate::storage::packing::{Plain, Wild};
use crate::work::Work;

/// What [`count`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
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
        let restrictions = Restrictions { max_frames: None, ..puzzle.restrictions() };
        let (puzzle, work) =
            (puzzle.clone().with_restrictions(restrictions), &mut Work::start(options).in_fires());
        let outcome = self.solve_within(&puzzle, Objective::Fires, u32::MAX, work);
        let solutions = match &outcome {
            Outcome::Optimal(best) if best.fires() == 0 => Ok(1),
            Outcome::Optimal(best) => {
                let (rules, start) = (&puzzle.rules().with_distinct_lanes(), puzzle.start().bits());
                let (fires, expansions) = (best.fires() as u32, work.stats.expansions as usize);
                let solutions =
                    self.run(Problem::new(rules, start), Some(&SIX_BY_SIX), work, |search| {
                        match start.planes.wildcards {
                            0 => search.count::<Plain>(fires, expansions),
                            _ => search.count::<Wild>(fires, expansions),
                        }
                    });
                self.stats = work.stats;
                solutions
            }
            Outcome::Unsolvable => Ok(0),
            Outcome::Stopped { reason, .. } => Err(*reason),
        };
        Count { outcome, solutions }
    }
}
