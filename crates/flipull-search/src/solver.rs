use flipull_engine::{Puzzle, Replay, Step};

use crate::bound::{self, Bound};
use crate::cost::{Fires, Frames};
use crate::cpu::Level;
use crate::search::{Proof, Search, Workspace};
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
    level: Level,
    space: Workspace,
    /// By the number of spare blocks. The last serves all higher numbers, which are rare.
    bounds: [Option<Bound>; 5],
    stats: Stats,
}

impl Solver {
    /// As [`solve`]. Earlier puzzles have no effect on the outcome.
    pub fn solve(&mut self, puzzle: &Puzzle, options: &Options) -> Outcome {
        self.stats = Stats::default();
        let proof = if puzzle.is_won(puzzle.start()) {
            Ok(Some(Vec::new()))
        } else if bound::fewest_blocks_left(puzzle) > puzzle.target() {
            Ok(None)
        } else {
            self.search(puzzle, options)
        };
        match proof {
            Ok(Some(steps)) => {
                let solution = solution(puzzle, steps, options.objective);
                self.stats.lower_bound = solution.frames().unwrap_or(solution.fires());
                Outcome::Optimal(solution)
            }
            Ok(None) => Outcome::Unsolvable,
            Err(reason) => Outcome::Stopped { lower_bound: self.stats.lower_bound, reason },
        }
    }

    /// The work of the last search.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    #[cfg(test)]
    pub(crate) fn with_level(level: Level) -> Self {
        Self { level, ..Self::default() }
    }

    fn search(&mut self, puzzle: &Puzzle, options: &Options) -> Proof {
        let deadline = options.deadline_from_now();
        let spare = bound::spare_blocks(puzzle);
        let slot = &mut self.bounds[spare.min(self.bounds.len() - 1)];
        let kept = slot.take().filter(|bound| bound.spare() == spare);
        let bound = slot.insert(kept.unwrap_or_else(|| Bound::new(spare)));
        let space = &mut self.space;
        let (proof, stats) = match options.objective {
            Objective::Fires => {
                self.level.run(Search::new(puzzle, options, deadline, Fires, bound, space))
            }
            Objective::Frames(timing) => {
                let cost = Frames::new(puzzle, timing);
                self.level.run(Search::new(puzzle, options, deadline, cost, bound, space))
            }
        };
        self.stats = stats;
        proof
    }
}

fn solution(puzzle: &Puzzle, steps: Vec<Step>, objective: Objective) -> Solution {
    let mut replay = Replay::new(puzzle);
    let is_legal = replay.fire_all(&steps).is_ok();
    assert!(is_legal && replay.is_won(), "the search's steps must win under the engine's rules");
    let frames = match objective {
        Objective::Fires => None,
        Objective::Frames(timing) => Some(timing.frames(&replay) as usize),
    };
    Solution { steps, blocks_left: replay.position().board().blocks(), frames }
}
