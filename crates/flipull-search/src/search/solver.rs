use flipull_engine::{Puzzle, Replay, Step};

use super::a_star::{AStar, Ending, Problem, Workspace};
use super::cost::{Fires, Frames};
use super::cpu::Level;
use super::heuristic::{self, Additive, Heuristic};
use crate::{Objective, Options, Outcome, Solution, Stats};

/// Solves `puzzle` on this thread. The same puzzle always gives the same steps.
///
/// For many puzzles, a [`Solver`] is faster.
pub fn solve(puzzle: &Puzzle, options: &Options) -> Outcome {
    Solver::default().solve(puzzle, options)
}

/// Solves puzzles one after another, and keeps its memory between them. Drop it to free that.
#[derive(Debug, Default)]
pub struct Solver {
    searcher: Searcher,
    /// By the number of spare blocks. The last serves all higher numbers, which are rare.
    heuristics: [Option<Additive>; 5],
    stats: Stats,
}

impl Solver {
    /// As [`solve`]. Earlier puzzles have no effect on the outcome.
    pub fn solve(&mut self, puzzle: &Puzzle, options: &Options) -> Outcome {
        let Ending { best, stopped, stats } = self.search(puzzle, options);
        let best = best.map(|steps| solution(puzzle, &steps, options.objective));
        self.stats = stats;
        match (stopped, best) {
            (Some(reason), best) => {
                Outcome::Stopped { lower_bound: stats.lower_bound, reason, best }
            }
            (None, Some(best)) => {
                self.stats.lower_bound = best.frames().unwrap_or(best.fires());
                Outcome::Optimal(best)
            }
            (None, None) => Outcome::Unsolvable,
        }
    }

    /// The work of the last search.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    pub(crate) fn with_level(level: Level) -> Self {
        Self { searcher: Searcher { level, space: Workspace::default() }, ..Self::default() }
    }

    fn search(&mut self, puzzle: &Puzzle, options: &Options) -> Ending {
        let (rules, start) = (puzzle.rules(), puzzle.start().bits());
        if rules.is_won(start) {
            return Ending { best: Some(Vec::new()), ..Ending::default() };
        }
        if heuristic::fewest_blocks_left(&rules, start) > rules.target() {
            return Ending::default();
        }
        let spare = heuristic::spare_blocks(&rules, start);
        let slot = &mut self.heuristics[spare.min(self.heuristics.len() - 1)];
        let kept = slot.take().filter(|heuristic| heuristic.spare() == spare);
        self.searcher.search(
            puzzle,
            slot.insert(kept.unwrap_or_else(|| Additive::new(spare))),
            options,
        )
    }
}

/// Runs A* with any heuristic.
#[derive(Debug, Default)]
pub(crate) struct Searcher {
    level: Level,
    space: Workspace,
}

impl Searcher {
    /// For a puzzle that is not won at its start.
    pub(crate) fn search(
        &mut self,
        puzzle: &Puzzle,
        heuristic: &mut impl Heuristic,
        options: &Options,
    ) -> Ending {
        let (rules, start, limits) = (puzzle.rules(), puzzle.start().bits(), options.start_clock());
        match options.objective {
            Objective::Fires => {
                let problem = Problem { rules: &rules.with_distinct_lanes(), start, cost: &Fires };
                self.level.run(AStar::new(problem, heuristic, &limits, &mut self.space))
            }
            Objective::Frames(timing) => {
                let problem = Problem { rules: &rules, start, cost: &Frames::new(puzzle, timing) };
                self.level.run(AStar::new(problem, heuristic, &limits, &mut self.space))
            }
        }
    }
}

/// Plays `steps` by the engine's plain rules, as a last check of the search.
pub(crate) fn solution(puzzle: &Puzzle, steps: &[u8], objective: Objective) -> Solution {
    let steps: Vec<Step> = steps.iter().flat_map(|&step| Step::new(step)).collect();
    let mut replay = Replay::new(puzzle);
    let is_legal = replay.fire_all(&steps).is_ok();
    assert!(is_legal && replay.is_won(), "the search's steps must win under the engine's rules");
    let frames = match objective {
        Objective::Fires => None,
        Objective::Frames(timing) => Some(timing.frames(&replay) as usize),
    };
    Solution { steps, blocks_left: replay.position().board().blocks(), frames }
}
