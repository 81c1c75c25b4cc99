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
use super::dispatch::Ending;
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
    },
}

impl Solver {
    /// Finds the fewest shots that win `instance`, whatever the objective of `options` is.
    // What is inlined is compiled only if it is called, which spares the web page half of this crate.
    #[cfg_attr(not(feature = "large-grids"), inline)]
    pub fn solve_plotting(&mut self, instance: &Instance, options: &Options) -> Outcome {
        let (rules, runner) = (&instance.rules(), &mut Runner::new(options.start_clock()));
        let problem = Problem { rules, start: instance.start(), step: 1, most_cost: u32::MAX };
        let Ending { best, stopped } = self.dispatcher.solve_grid(problem, runner);
        self.stats = runner.stats;
        match (stopped, best) {
            (Some(reason), _) => Outcome::Stopped { lower_bound: self.stats.lower_bound, reason },
            (None, None) => Outcome::Unsolvable,
            (None, Some(steps)) => {
                let shots: Vec<Shot> = steps
                    .iter()
                    .flat_map(|&step| instance.shots().nth(usize::from(step - 1)))
                    .collect();
                assert!(
                    instance.is_won_by(&shots),
                    "the search's shots must win under the engine's rules"
                );
                self.stats.lower_bound = shots.len();
                Outcome::Optimal(shots)
            }
        }
    }
}
