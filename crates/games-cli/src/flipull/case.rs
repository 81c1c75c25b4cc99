//! A puzzle, as the pool solves it.

use flipull_engine::Puzzle;
use flipull_search::{Objective, Options, Outcome, Solver, StopReason};
use games_parse::escape;

use crate::pool;

/// A board with no more blocks than this is solved in microseconds.
const TINY: usize = 16;

pub struct Case {
    pub number: usize,
    pub puzzle: Puzzle,
    pub objective: Objective,
    /// Whether the next case can be read without waiting.
    pub is_followed: bool,
}

pub type Solved = pool::Solved<Case>;

impl pool::Case for Case {
    type Outcome = Outcome;

    fn solve(&self, solver: &mut Solver, options: Options) -> Outcome {
        solver.solve(&self.puzzle, &options.with_objective(self.objective))
    }

    fn stop_reason(outcome: &Outcome) -> Option<StopReason> {
        if let Outcome::Stopped { reason, .. } = outcome { Some(*reason) } else { None }
    }

    fn can_lead_on(&self) -> bool {
        self.is_followed && self.puzzle.start().board().blocks() <= TINY
    }

    fn label(&self) -> String {
        format!("case {} ({})", self.number, escape(self.puzzle.name()))
    }

    fn unit(&self) -> &'static str {
        unit(self.objective)
    }
}

pub fn unit(objective: Objective) -> &'static str {
    if objective == Objective::Fires { "fire" } else { "frame" }
}
