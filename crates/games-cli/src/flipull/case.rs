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

impl flipull_search::Finding for Finding {
    fn stop_reason(&self) -> Option<StopReason> {
        self.outcome.stop_reason().or(self.solutions.and_then(Result::err))
    }

    fn after(self, earlier: Self) -> Self {
        match (&earlier.outcome, &self.outcome) {
            // Only the count was out of memory.
            (Outcome::Optimal(_), Outcome::Stopped { reason, .. }) => {
                Self { solutions: Some(Err(*reason)), ..earlier }
            }
            _ => Self { outcome: self.outcome.after(earlier.outcome), ..self },
        }
    }
}

impl pool::Case for Case {
    type Finding = Finding;

    fn solve(&self, solver: &mut Solver, options: &Options) -> (Finding, Stats) {
        if self.counts {
            let Count { outcome, solutions, .. } = solver.count(&self.puzzle, options);
            return (Finding { outcome, solutions: Some(solutions) }, solver.stats());
        }
        let options = options.clone().with_objective(self.objective);
        let outcome = solver.solve_once(&self.puzzle, &options);
        (Finding { outcome, solutions: None }, solver.stats())
    }

    fn stop_note(&self, finding: &Finding, reason: StopReason) -> String {
        match &finding.outcome {
            Outcome::Stopped { lower_bound, best, .. } => {
                let best = best.as_ref().map_or(String::new(), |best| {
                    let (cost, steps) =
                        (counted(best.cost(), self.unit()), route::list(best.steps()));
                    format!("; the best so far takes {cost}, by the steps {steps}")
                });
                solving::stop_note(reason, *lower_bound, self.unit()) + &best
            }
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

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use flipull_search::Cancel;

    use super::*;
    use crate::pool::{Limits, Pending, Queue};

    /// It is interrupted as its second try starts.
    struct Interrupted(Case, Cancel);

    impl pool::Case for Interrupted {
        type Finding = Finding;

        fn solve(&self, solver: &mut Solver, options: &Options) -> (Finding, Stats) {
            let found = self.0.solve(solver, options);
            self.1.cancel();
            found
        }

        fn stop_note(&self, finding: &Finding, reason: StopReason) -> String {
            self.0.stop_note(finding, reason)
        }

        fn label(&self) -> String {
            self.0.label()
        }

        fn unit(&self) -> &'static str {
            self.0.unit()
        }
    }

    #[test]
    fn a_case_that_is_stopped_while_it_is_tried_again_keeps_its_best_win() {
        // Its first beam finds a win, long before helper threads take any of its share. Its proof outgrows that.
        let puzzle = include_str!("../../../../testdata/worst/long-proof.in").parse().unwrap();
        let case = Case {
            file: "-".into(),
            number: 1,
            puzzle,
            objective: Objective::Fires,
            counts: false,
        };
        let cancel = Cancel::default();
        let limits = Limits { threads: 4, time: None, memory: 128 << 20, cancel: cancel.clone() };
        let queue = Queue::start(Box::new([Ok(Interrupted(case, cancel))].into_iter()), limits);
        let Ok(Pending::Answer(answer, _)) = queue.next(Duration::from_secs(600)) else {
            panic!("it has a case")
        };
        let outcome = answer.recv().unwrap().finding.outcome;
        assert!(
            matches!(
                outcome,
                Outcome::Stopped { reason: StopReason::Cancelled, best: Some(_), .. }
            ),
            "{outcome:?}"
        );
    }
}
