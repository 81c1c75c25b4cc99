use flipull_engine::{Puzzle, Replay, Step, Timing};

use super::algorithms::{Problem, Runner};
use super::cpu::InstructionSet;
use super::dispatch::Dispatcher;
use super::options::Limits;
use super::outcome::Ending;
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
    pub(super) dispatcher: Dispatcher,
    pub(super) stats: Stats,
}

impl Solver {
    /// As [`solve`]. Earlier puzzles have no effect on the outcome.
    pub fn solve(&mut self, puzzle: &Puzzle, options: &Options) -> Outcome {
        self.solve_within(puzzle, options.objective, u32::MAX, options.start_clock())
    }

    /// The work of the last search.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// A solver that uses no vector instructions beyond those of every processor of its family. It
    /// gives the same outcomes, and serves to measure what the others gain.
    pub fn portable() -> Self {
        Self::with_instructions(InstructionSet::Portable)
    }

    pub(crate) fn with_instructions(instructions: InstructionSet) -> Self {
        let mut solver = Self::default();
        solver.dispatcher.instructions = instructions;
        solver
    }

    /// As [`Solver::solve`], where a win that costs more than `most_cost` is none.
    pub(crate) fn solve_within(
        &mut self,
        puzzle: &Puzzle,
        objective: Objective,
        most_cost: u32,
        limits: Limits<'_>,
    ) -> Outcome {
        let (max_frames, runner) = (puzzle.restrictions().max_frames, &mut Runner::new(limits));
        let Ending { best, stopped } = match (objective, puzzle.timing().zip(max_frames)) {
            (Objective::Frames(_), _) => self.search(
                puzzle,
                objective,
                most_cost.min(max_frames.unwrap_or(u32::MAX)),
                runner,
            ),
            (Objective::Fires, None) => self.search(puzzle, objective, most_cost, runner),
            (Objective::Fires, Some((timing, max_frames))) => {
                self.fewest_fires_in_time(puzzle, timing, max_frames, runner)
            }
        };
        let best = best.map(|steps| solution(puzzle, &steps, objective));
        self.stats = runner.stats;
        match (stopped, best.filter(|best| best.cost() <= most_cost as usize)) {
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
        runner: &mut Runner<'_>,
    ) -> Ending {
        let (rules, start, step) =
            (&puzzle.rules(), puzzle.start().bits(), puzzle.start_step().get());
        self.dispatcher.solve(Problem { rules, start, step, most_cost }, objective, runner)
    }

    /// Finds the fastest win, and then the fastest with fewer fires than that, until one is too slow
    /// or has as few fires as any win.
    fn fewest_fires_in_time(
        &mut self,
        puzzle: &Puzzle,
        timing: Timing,
        max_frames: u32,
        runner: &mut Runner<'_>,
    ) -> Ending {
        let fewest_fires = match self.search(puzzle, Objective::Fires, u32::MAX, runner) {
            Ending { best: Some(shortest), stopped: None } => shortest.len(),
            Ending { stopped, .. } => return Ending { best: None, stopped },
        };
        let (mut puzzle, mut longer) = (puzzle.clone(), None);
        loop {
            let Ending { best, stopped } =
                self.search(&puzzle, Objective::Frames(timing), max_frames, runner);
            runner.stats.lower_bound = fewest_fires;
            match best {
                Some(steps) if steps.len() > fewest_fires && stopped.is_none() => {
                    (puzzle, longer) = (puzzle.with_fire_limit(Some(steps.len() - 1)), Some(steps));
                }
                _ => return Ending { best: best.or(longer), stopped },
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
