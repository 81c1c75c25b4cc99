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
use crate::solve::Search;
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
        let (best, stopped) = self.plan(instance, None, options);
        if let (Some(optimum), None) = (&best, stopped) {
            self.stats.lower_bound = optimum.len();
        }
        Outcome::new(best, stopped, self.stats.lower_bound)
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
            (_, Some(reason)) => Exact::Stopped(reason),
            (None, None) => Exact::Unsatisfiable,
            (Some(plan), None) => {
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
    fn plan(
        &mut self,
        instance: &Instance,
        exactly: Option<u32>,
        options: &Options,
    ) -> (Option<Vec<Lane>>, Option<StopReason>) {
        let (rules, work) = (&instance.rules().with_distinct_lanes(), &mut Work::start(options));
        let problem = Problem::new(rules, instance.start());
        let Ending { best, stopped } = without_search(problem, exactly).unwrap_or_else(|| {
            let (planes, (columns, rows)) = (problem.start.planes, problem.start.planes.extent());
            // Each takes the least packing that holds the grid.
            self.run(problem, work, |search| match (planes.kinds[2], columns.max(rows)) {
                (0, ..=6) => search_grid::<Plain>(search, exactly),
                (0, _) => search_grid::<Plain<7>>(search, exactly),
                _ => search_grid::<Wide>(search, exactly),
            })
        });
        self.stats = work.stats;
        let lane = |&step: &u8| instance.lanes().nth(usize::from(step - 1));
        let shots: Option<Vec<Lane>> = best.map(|steps| steps.iter().flat_map(lane).collect());
        let is_win = shots.as_ref().is_none_or(|shots| instance.is_won_by(shots));
        assert!(is_win, "the search's shots must win under the engine's rules");
        (shots, stopped)
    }
}

fn without_search(problem: Problem<'_>, exactly: Option<u32>) -> Option<Ending> {
    // Every shot removes a block.
    let most = problem.start.planes.blocks() - problem.fewest_blocks_left();
    match exactly {
        None => solver::without_search(problem, 0),
        Some(0) => Some(solver::without_search(problem, 0).unwrap_or_default()),
        Some(shots) => (shots > most || problem.is_hopeless()).then(Ending::default),
    }
}

/// A program that never solves a grid does not link the wide tables.
fn search_grid<P: Packing>(mut search: Search<'_, '_>, exactly: Option<u32>) -> Ending {
    if P::SIDE == 6 {
        search.aim(Some(&SIX_BY_SIX));
    } else {
        search.aim(SEVEN_BY_SEVEN.as_ref());
        search.tuning = search.tuning.for_large_grid();
    }
    match exactly {
        None => search.fewest_fires::<P>(),
        Some(shots) => search.exactly::<P>(shots),
    }
}
