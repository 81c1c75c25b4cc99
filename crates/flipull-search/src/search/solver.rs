use flipull_engine::{Puzzle, Replay, Step, Timing};

use super::a_star::Ending;
use super::cpu::Level;
use super::options::Limits;
use super::searcher::{Searcher, Task};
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
    pub(super) searcher: Searcher,
    pub(super) stats: Stats,
}

impl Solver {
    /// As [`solve`]. Earlier puzzles have no effect on the outcome.
    pub fn solve(&mut self, puzzle: &Puzzle, options: &Options) -> Outcome {
        self.solve_within(puzzle, options.objective, u32::MAX, &options.start_clock())
    }

    /// The work of the last search.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    pub(crate) fn with_level(level: Level) -> Self {
        let mut solver = Self::default();
        solver.searcher.strategy.level = level;
        solver
    }

    /// As [`Solver::solve`], where a win that costs more than `most_cost` is none.
    pub(crate) fn solve_within(
        &mut self,
        puzzle: &Puzzle,
        objective: Objective,
        most_cost: u32,
        limits: &Limits<'_>,
    ) -> Outcome {
        let max_frames = puzzle.restrictions().max_frames;
        let ending = match (objective, puzzle.timing().zip(max_frames)) {
            (Objective::Frames(_), _) => self.search(
                puzzle,
                objective,
                most_cost.min(max_frames.unwrap_or(u32::MAX)),
                limits,
            ),
            (Objective::Fires, None) => self.search(puzzle, objective, most_cost, limits),
            (Objective::Fires, Some((timing, max_frames))) => {
                self.fewest_fires_in_time(puzzle, timing, max_frames, limits)
            }
        };
        let best = ending.best.map(|steps| solution(puzzle, &steps, objective));
        self.stats = ending.stats;
        match (ending.stopped, best.filter(|best| best.cost() <= most_cost as usize)) {
            (Some(reason), best) => {
                Outcome::Stopped { lower_bound: self.stats.lower_bound, reason, best }
            }
            (None, Some(best)) => {
                self.stats.lower_bound = best.cost();
                Outcome::Optimal(best)
            }
            (None, None) => Outcome::Unsolvable,
        }
    }

    /// The cheapest win that costs at most `most_cost`. It knows no other limit on frames.
    fn search(
        &mut self,
        puzzle: &Puzzle,
        objective: Objective,
        most_cost: u32,
        limits: &Limits<'_>,
    ) -> Ending {
        let (rules, start, step) =
            (&puzzle.rules(), puzzle.start().bits(), puzzle.start_step().get());
        self.searcher.search(Task { rules, start, step, objective, most_cost, limits })
    }

    /// Finds the fastest win, and then the fastest with fewer fires than that, until one is too slow
    /// or has as few fires as any win.
    fn fewest_fires_in_time(
        &mut self,
        puzzle: &Puzzle,
        timing: Timing,
        max_frames: u32,
        limits: &Limits<'_>,
    ) -> Ending {
        let Ending { best: shortest, stopped, stats } =
            self.search(puzzle, Objective::Fires, u32::MAX, limits);
        let mut ending = Ending { best: None, stopped, stats };
        let Some(fewest_fires) = shortest.filter(|_| stopped.is_none()).map(|steps| steps.len())
        else {
            return ending;
        };
        ending.stats.lower_bound = fewest_fires;
        let mut puzzle = puzzle.clone();
        loop {
            let Ending { best, stopped, stats } =
                self.search(&puzzle, Objective::Frames(timing), max_frames, limits);
            ending.stats.expansions += stats.expansions;
            ending.stats.memory = ending.stats.memory.max(stats.memory);
            let fires = best.as_ref().map(Vec::len);
            (ending.best, ending.stopped) = (best.or(ending.best), stopped);
            match fires {
                Some(fires) if fires > fewest_fires && stopped.is_none() => {
                    puzzle = puzzle.with_fire_limit(Some(fires - 1));
                }
                _ => return ending,
            }
        }
    }
}

/// Plays `steps` by the engine's plain rules, as a last check of the search.
pub(crate) fn solution(puzzle: &Puzzle, steps: &[u8], objective: Objective) -> Solution {
    let steps: Vec<Step> = steps.iter().flat_map(|&step| Step::new(step)).collect();
    let mut replay = Replay::new(puzzle);
    if let Objective::Frames(timing) = objective
        && puzzle.timing() != Some(timing)
    {
        // The limit on frames was kept by the objective's timing, which the replay does not know.
        let mut restrictions = puzzle.restrictions();
        restrictions.max_frames = None;
        replay = Replay::new(&puzzle.clone().with_restrictions(restrictions));
    }
    let is_legal = replay.fire_all(&steps).is_ok();
    assert!(is_legal && replay.is_won(), "the search's steps must win under the engine's rules");
    let frames = match objective {
        Objective::Fires => None,
        Objective::Frames(timing) => Some(timing.frames(&replay) as usize),
    };
    Solution { steps, blocks_left: replay.position().board().blocks(), frames }
}
