//! The fewest shots for an instance of Plotting: see [`flipull_engine::plotting`].
//!
//! ```
//! use flipull_engine::plotting::Instance;
//! use flipull_search::plotting::Outcome;
//! use flipull_search::{Options, Solver};
//!
//! let instance = Instance::new(&[[1, 1, 2, 1], [2, 2, 1, 2]], 2)?;
//! let Outcome::Optimal(shots) = Solver::default().solve_plotting(&instance, &Options::default()) else {
//!     panic!("it can be won");
//! };
//! assert_eq!(shots.len(), 3);
//! # Ok::<(), flipull_engine::plotting::InvalidInstance>(())
//! ```

use flipull_engine::plotting::{Instance, Shot};

use super::algorithms::{Problem, Runner};
use super::outcome::Ending;
use crate::{Options, Solver, StopReason};

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome {
    /// Nothing wins with fewer shots than these.
    Optimal(Vec<Shot>),
    /// Nothing wins.
    Unsolvable,
    /// The search stopped before it had a proof.
    #[non_exhaustive]
    Stopped {
        /// Nothing wins with fewer shots than this.
        lower_bound: usize,
        /// What stopped it.
        reason: StopReason,
        /// The shortest plan that it had found, which may not be optimal.
        best: Option<Vec<Shot>>,
    },
}

/// How the search for a plan of one length ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Exact {
    /// This plan has that length, and wins.
    Satisfiable(Vec<Shot>),
    /// No plan of that length wins.
    Unsatisfiable,
    /// This stopped the search before it knew.
    Stopped(StopReason),
}

impl Solver {
    /// Finds the fewest shots that win `instance`, whatever the objective of `options` is.
    // What is inlined is compiled only if it is called, which spares the web page half of this crate.
    #[cfg_attr(not(feature = "large-grids"), inline)]
    pub fn solve_plotting(&mut self, instance: &Instance, options: &Options) -> Outcome {
        match self.plan(instance, None, options) {
            (best, Some(reason)) => {
                Outcome::Stopped { lower_bound: self.stats.lower_bound, reason, best }
            }
            (None, None) => Outcome::Unsolvable,
            (Some(shots), None) => {
                self.stats.lower_bound = shots.len();
                Outcome::Optimal(shots)
            }
        }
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
    ) -> (Option<Vec<Shot>>, Option<StopReason>) {
        let (rules, runner) = (&instance.rules(), &mut Runner::new(options.start_clock()));
        let problem = Problem { rules, start: instance.start(), step: 1, most_cost: u32::MAX };
        let Ending { best, stopped } = self.dispatcher.solve_grid(problem, exactly, runner);
        self.stats = runner.stats;
        let shot = |&step: &u8| instance.shots().nth(usize::from(step - 1));
        let shots: Option<Vec<Shot>> = best.map(|steps| steps.iter().flat_map(shot).collect());
        let is_win = shots.as_ref().is_none_or(|shots| instance.is_won_by(shots));
        assert!(is_win, "the search's shots must win under the engine's rules");
        (shots, stopped)
    }
}
