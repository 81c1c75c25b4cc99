//! The fewest shots for an instance of Plotting: see [`flipull_engine::plotting`].
//!
//! ```
//! use flipull_engine::plotting::Instance;
//! use flipull_search::{Options, Outcome, Solver};
//!
//! let instance = Instance::new(&[[1, 1, 2, 1], [2, 2, 1, 2]], 2)?;
//! let Outcome::Optimal(shots) = Solver::default().solve_plotting(&instance, &Options::default()) else {
//!     panic!("it can be won");
//! };
//! assert_eq!(shots.len(), 3);
//! # Ok::<(), flipull_engine::plotting::InvalidInstance>(())
//! ```

use flipull_engine::plotting::{Instance, Lane};

use crate::heuristic::database::{SEVEN_BY_SEVEN, SIX_BY_SIX};
use crate::options::Options;
use crate::outcome::{Ending, Outcome, StopReason};
use crate::problem::Problem;
use crate::solver::{self, Solver};
use crate::storage::packing::{Packing, Plain, Wide};
use crate::work::Work;

/// How the search for a plan of one length ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Exact {
    /// This plan has that length, and wins.
    Satisfiable(Vec<Lane>),
    /// No plan of that length wins.
    Unsatisfiable,
    /// This stopped the search before it knew.
    Stopped(StopReason),
}

impl Solver {
    /// Finds the fewest shots that win `instance`, whatever the objective of `options` is.
    // What is inlined is compiled only if it is called, which spares the web page half of this crate.
    #[cfg_attr(not(feature = "large-grids"), inline)]
    pub fn solve_plotting(&mut self, instance: &Instance, options: &Options) -> Outcome<Vec<Lane>> {
        let outcome =
            self.plan(instance, None, options).outcome(|steps| Some(shots(instance, &steps)));
        if let Outcome::Optimal(best) = &outcome {
            self.stats.lower_bound = best.len();
        }
        outcome
    }

    /// Finds a plan of exactly so many legal `shots` that wins `instance`. It may go on after it has
    /// reached the goal. This is the question that `noSteps` asks.
    #[cfg_attr(not(feature = "large-grids"), inline)]
    pub fn solve_plotting_exactly(
        &mut self,
        instance: &Instance,
        shots: usize,
        options: &Options,
    ) -> Exact {
        match self.plan(instance, Some(shots.try_into().unwrap_or(u32::MAX)), options) {
            Ending::Stopped { reason, .. } => Exact::Stopped(reason),
            Ending::NoWin => Exact::Unsatisfiable,
            Ending::Found(steps) => {
                let plan = self::shots(instance, &steps);
                assert_eq!(
                    plan.len(),
                    shots,
                    "the search's plan must have the length that was asked for"
                );
                Exact::Satisfiable(plan)
            }
        }
    }

    #[cfg_attr(not(feature = "large-grids"), inline)]
    fn plan(&mut self, instance: &Instance, exactly: Option<u32>, options: &Options) -> Ending {
        let (rules, work) =
            (&instance.rules().with_distinct_lanes(), &mut Work::start(options).in_fires());
        let problem = Problem::new(rules, instance.start());
        let ending = without_search(problem, exactly).unwrap_or_else(|| {
            let (planes, (columns, rows)) = (problem.start.planes, problem.start.planes.extent());
            // Each takes the least packing that holds the grid.
            match (planes.kinds[2], columns.max(rows)) {
                (0, ..=6) => self.search_grid::<Plain>(problem, exactly, work),
                (0, _) => self.search_grid::<Plain<7>>(problem, exactly, work),
                _ => self.search_grid::<Wide>(problem, exactly, work),
            }
        });
        self.stats = work.stats;
        ending
    }

    /// A program that never solves a grid does not link the wide tables.
    fn search_grid<P: Packing>(
        &mut self,
        problem: Problem<'_>,
        exactly: Option<u32>,
        work: &mut Work<'_>,
    ) -> Ending {
        let database = if P::SIDE == 6 { Some(&SIX_BY_SIX) } else { SEVEN_BY_SEVEN.as_ref() };
        self.run(problem, database, work, |mut search| {
            if P::SIDE > 6 {
                search.tuning = search.tuning.for_large_grid();
            }
            match exactly {
                None => search.fewest_fires::<P>(),
                Some(shots) => search.exactly::<P>(shots),
            }
        })
    }
}

/// Plays `steps` by the engine's plain rules, as a last check of the search.
fn shots(instance: &Instance, steps: &[u8]) -> Vec<Lane> {
    let shots =
        Vec::from_iter(steps.iter().flat_map(|&step| instance.lanes().nth(usize::from(step - 1))));
    assert!(instance.is_won_by(&shots), "the search's shots must win under the engine's rules");
    shots
}

fn without_search(problem: Problem<'_>, exactly: Option<u32>) -> Option<Ending> {
    // Every shot removes a block.
    let most = problem.start.planes.blocks() - problem.fewest_blocks_left();
    match exactly {
        None => solver::without_search(problem, 0),
        Some(0) => Some(solver::without_search(problem, 0).unwrap_or(Ending::NoWin)),
        Some(shots) => (shots > most || problem.is_hopeless()).then_some(Ending::NoWin),
    }
}
