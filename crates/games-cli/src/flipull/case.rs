//! A puzzle, as the pool solves it.

use std::sync::Arc;

use flipull_engine::Puzzle;
use flipull_search::{Count, Objective, Options, Outcome, Solver, Stats, StopReason};
use games_parse::{counted, escape};

use super::route;
use crate::{pool, solving};

pub struct Case {
    /// As the command line names it.
    pub file: Arc<str>,
    pub number: usize,
    pub puzzle: Puzzle,
    pub objective: Objective,
    /// Whether to count its solutions.
    pub counts: bool,
}

pub struct Finding {
    pub outcome: Outcome,
    /// If they were to be counted, their number, or what stopped the count.
    pub solutions: Option<Result<u128, StopReason>>,
}

pub type Solved = pool::Solved<Case>;

impl pool::Case for Case {
    type Finding = Finding;

    fn solve(&self, solver: &mut Solver, options: Options) -> (Finding, Stats) {
        if self.counts {
            let Count { outcome, solutions, .. } = solver.count(&self.puzzle, &options);
            return (Finding { outcome, solutions: Some(solutions) }, solver.stats());
        }
        let outcome = solver.solve(&self.puzzle, &options.with_objective(self.objective));
        (Finding { outcome, solutions: None }, solver.stats())
    }

    fn stop_reason(finding: &Finding) -> Option<StopReason> {
        match finding.outcome {
            Outcome::Stopped { reason, .. } => Some(reason),
            _ => finding.solutions?.err(),
        }
    }

    fn stop_note(&self, finding: &Finding, reason: StopReason, bound: usize) -> String {
        let note = solving::stop_note(reason, bound, self.unit());
        match &finding.outcome {
            Outcome::Stopped { best: Some(best), .. } => {
                let cost = counted(best.cost(), self.unit());
                format!(
                    "{note}; the best so far takes {cost}, by the steps {}",
                    route::list(best.steps())
                )
            }
            Outcome::Stopped { .. } => note,
            _ => format!(
                "the optimum is proven, but the count of its solutions was stopped by {reason}"
            ),
        }
    }

    fn label(&self) -> String {
        format!("case {} ({})", self.number, escape(self.puzzle.name()))
    }

    fn unit(&self) -> &'static str {
        self.objective.noun()
    }
}
