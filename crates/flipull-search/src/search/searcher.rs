//! Choosing the packing, the heuristic and the cost of one run of A*, and keeping their memory.

use flipull_engine::Puzzle;

use super::a_star::{AStar, Ending, Problem, Workspace};
use super::cost::{Fires, Frames, Outline};
use super::cpu::Level;
use super::frontier::Frontier;
use super::heuristic::{self, Additive, Heuristic, Measure};
use super::options::Limits;
use super::packing::{Packing, Plain, Wild};
use crate::Objective;

#[derive(Debug, Default)]
pub(crate) struct Searcher {
    machine: Machine,
    plain: Frontier<<Plain as Packing>::Node>,
    wild: Frontier<<Wild as Packing>::Node>,
    heuristic: Option<Additive>,
}

/// What every run shares, whatever its packing.
#[derive(Debug, Default)]
pub(crate) struct Machine {
    level: Level,
    space: Workspace,
}

/// One run: what to minimise for which puzzle, and when to stop.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) objective: Objective,
    pub(crate) most_cost: u32,
    pub(crate) limits: &'a Limits<'a>,
}

impl Searcher {
    pub(crate) fn with_level(level: Level) -> Self {
        Self { machine: Machine { level, space: Workspace::default() }, ..Self::default() }
    }

    /// The cheapest win that costs at most `most_cost`. It knows no other limit on frames.
    pub(crate) fn search(
        &mut self,
        puzzle: &Puzzle,
        objective: Objective,
        most_cost: u32,
        limits: &Limits<'_>,
    ) -> Ending {
        let (rules, start) = (puzzle.rules(), puzzle.start().bits());
        if rules.is_won(start) {
            let cost = match objective {
                Objective::Fires => 0,
                Objective::Frames(timing) => timing.finish(0, start.planes.blocks() as usize),
            };
            return Ending { best: (cost <= most_cost).then(Vec::new), ..Ending::default() };
        }
        if Some(heuristic::fewest_blocks_left(&rules, start)) > rules.most_blocks_left() {
            return Ending::default();
        }
        let spare = heuristic::spare_blocks(&rules, start);
        let heuristic = self.heuristic.get_or_insert_with(|| Additive::new(spare, Measure::Fires));
        heuristic.set_spare(spare);
        let task = Task { puzzle, objective, most_cost, limits };
        match start.planes.wildcards {
            0 => self.machine.run::<Plain>(task, heuristic, &mut self.plain),
            _ => self.machine.run::<Wild>(task, heuristic, &mut self.wild),
        }
    }
}

impl Machine {
    /// For a puzzle that is not won at its start.
    pub(crate) fn run<P: Packing>(
        &mut self,
        task: Task<'_>,
        heuristic: &mut impl Heuristic<P>,
        frontier: &mut Frontier<P::Node>,
    ) -> Ending {
        let Task { puzzle, objective, most_cost, limits } = task;
        let (rules, start, step) =
            (&puzzle.rules(), puzzle.start().bits(), puzzle.start_step().get());
        match objective {
            Objective::Fires => {
                let problem = Problem {
                    rules: &rules.with_distinct_lanes(),
                    start,
                    step,
                    cost: &Fires,
                    most_cost,
                };
                self.level.run(AStar::new(problem, heuristic, limits, &mut self.space, frontier))
            }
            Objective::Frames(timing) => {
                let cost = &Frames::new(rules, timing, Outline::of(rules, start), Measure::Fires);
                let problem = Problem { rules, start, step, cost, most_cost };
                self.level.run(AStar::new(problem, heuristic, limits, &mut self.space, frontier))
            }
        }
    }
}
