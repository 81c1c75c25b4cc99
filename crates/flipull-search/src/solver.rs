//! From a puzzle to its outcome.

use flipull_engine::bits::Rules;
use flipull_engine::{Puzzle, Replay, Step, Timing};

use crate::batch::Expander;
use crate::budget::Budget;
use crate::cpu::InstructionSet;
use crate::heuristic::database::{Database, SIX_BY_SIX};
use crate::options::{Objective, Options};
use crate::outcome::{Ending, Outcome, Solution, Stats, StopReason};
use crate::problem::Problem;
use crate::solve::{Search, Tuning};
use crate::storage::memory::Memory;
use crate::storage::packing::{Plain, Wild};
use crate::work::Work;

/// Solves `puzzle` on this thread, and on any that `options` has spare. The same puzzle always gives the same steps.
///
/// For many puzzles, a [`Solver`] is faster.
pub fn solve(puzzle: &Puzzle, options: &Options) -> Outcome {
    Solver::default().solve(puzzle, options)
}

/// Solves puzzles one after another, and keeps its memory between them. Drop it to free that.
#[derive(Debug, Default)]
pub struct Solver {
    pub(crate) instructions: InstructionSet,
    pub(crate) tuning: Tuning,
    pub(crate) stats: Stats,
    /// The first search makes it.
    expander: Option<Expander>,
    memory: Memory,
}

impl Solver {
    /// As [`solve`]. Earlier puzzles have no effect on the outcome.
    pub fn solve(&mut self, puzzle: &Puzzle, options: &Options) -> Outcome {
        Budget::alone(options, |options| self.solve_once(puzzle, options))
    }

    /// One try of [`Solver::solve`], for a caller that has a [`Budget`] make the others.
    pub fn solve_once(&mut self, puzzle: &Puzzle, options: &Options) -> Outcome {
        self.solve_within(puzzle, options.objective, u32::MAX, &mut Work::start(options))
    }

    /// The work of the last search.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// A solver that uses no vector instructions beyond those of every processor of its family. It
    /// gives the same outcomes, and serves to measure what the others gain.
    pub fn portable() -> Self {
        Self { instructions: InstructionSet::Portable, ..Self::default() }
    }

    /// One that searches as this does.
    pub(crate) fn twin(&self) -> Self {
        Self { instructions: self.instructions, tuning: self.tuning, ..Self::default() }
    }

    /// Does a `job` on `problem`, with the heuristic of `database`, and with this solver's buffers and memory.
    pub(crate) fn run<T>(
        &mut self,
        problem: Problem<'_>,
        database: Option<&'static Database>,
        work: &mut Work<'_>,
        job: impl FnOnce(Search<'_, '_>) -> T,
    ) -> T {
        let Self { instructions, tuning, expander, memory, .. } = self;
        memory.trim(work.memory_limit);
        let expander = expander.get_or_insert_with(|| Expander::new(*instructions, None));
        let mut search = Search { problem, tuning: *tuning, expander, memory, work };
        search.aim(database);
        let result = job(search);
        memory.trim(work.memory_limit);
        result
    }

    /// As [`Solver::solve_once`], where a win that costs more than `most_cost` is none.
    pub(crate) fn solve_within(
        &mut self,
        puzzle: &Puzzle,
        objective: Objective,
        most_cost: u32,
        work: &mut Work<'_>,
    ) -> Outcome {
        let max_frames = puzzle.restrictions().max_frames;
        let ending = match (objective, puzzle.timing(), max_frames) {
            (Objective::Frames, None, _) => {
                Ending::Stopped { reason: StopReason::NoTiming, best: None, lower_bound: 0 }
            }
            (Objective::Frames, Some(timing), _) => self.fewest_frames(
                puzzle,
                timing,
                most_cost.min(max_frames.unwrap_or(u32::MAX)),
                work,
            ),
            (Objective::Fires, Some(timing), Some(max_frames)) => {
                self.fewest_fires_in_time(puzzle, timing, max_frames, work)
            }
            (Objective::Fires, ..) => self.fewest_fires(puzzle, most_cost, work),
        };
        let outcome = ending.outcome(|steps| {
            Some(solution(puzzle, &steps, objective)).filter(|win| win.cost() <= most_cost as usize)
        });
        if let Outcome::Optimal(best) = &outcome {
            work.report_bound(objective, best.cost() as u32);
        }
        self.stats = work.stats;
        outcome
    }

    /// It knows no limit on frames.
    fn fewest_fires(&mut self, puzzle: &Puzzle, most_cost: u32, work: &mut Work<'_>) -> Ending {
        let rules = &puzzle.rules().with_distinct_lanes();
        let problem = problem(puzzle, rules, most_cost);
        without_search(problem, 0).unwrap_or_else(|| {
            self.run(problem, Some(&SIX_BY_SIX), work, |search| {
                match problem.start.planes.wildcards {
                    0 => search.fewest_fires::<Plain>(),
                    _ => search.fewest_fires::<Wild>(),
                }
            })
        })
    }

    /// `most_cost` is the only limit on frames that it knows.
    fn fewest_frames(
        &mut self,
        puzzle: &Puzzle,
        timing: Timing,
        most_cost: u32,
        work: &mut Work<'_>,
    ) -> Ending {
        let rules = &puzzle.rules();
        let problem = problem(puzzle, rules, most_cost);
        let clearing = timing.finish(0, puzzle.start().board().blocks());
        without_search(problem, clearing).unwrap_or_else(|| {
            self.run(problem, Some(&SIX_BY_SIX), work, |search| {
                match problem.start.planes.wildcards {
                    0 => search.fewest_frames::<Plain>(timing),
                    _ => search.fewest_frames::<Wild>(timing),
                }
            })
        })
    }

    /// Finds the fastest win, and then the fastest with fewer fires than that, until one is too slow
    /// or has as few fires as any win.
    fn fewest_fires_in_time(
        &mut self,
        puzzle: &Puzzle,
        timing: Timing,
        max_frames: u32,
        work: &mut Work<'_>,
    ) -> Ending {
        let fewest_fires = match self.fewest_fires(puzzle, u32::MAX, work) {
            Ending::Found(shortest) => shortest.len(),
            Ending::NoWin => return Ending::NoWin,
            // Its win may be too slow.
            Ending::Stopped { reason, lower_bound, .. } => {
                return Ending::Stopped { reason, best: None, lower_bound };
            }
        };
        work.report_bound(Objective::Fires, fewest_fires as u32);
        let (mut puzzle, mut longer) = (puzzle.clone(), None);
        loop {
            match self.fewest_frames(&puzzle, timing, max_frames, work) {
                Ending::Found(steps) if steps.len() > fewest_fires => {
                    (puzzle, longer) = (puzzle.with_fire_limit(Some(steps.len() - 1)), Some(steps));
                }
                Ending::Found(steps) => return Ending::Found(steps),
                Ending::NoWin => return longer.map_or(Ending::NoWin, Ending::Found),
                Ending::Stopped { reason, best, .. } => {
                    return Ending::Stopped {
                        reason,
                        best: best.or(longer),
                        lower_bound: fewest_fires as u32,
                    };
                }
            }
        }
    }
}

fn problem<'a>(puzzle: &Puzzle, rules: &'a Rules, most_cost: u32) -> Problem<'a> {
    Problem { rules, start: puzzle.start().bits(), step: puzzle.start_step().get(), most_cost }
}

/// The ending, if the start is won, which has this `cost`, or has too many blocks that no lane reaches.
pub(crate) fn without_search(problem: Problem<'_>, cost: u32) -> Option<Ending> {
    if problem.rules.is_won(problem.start) {
        return Some(if cost <= problem.most_cost {
            Ending::Found(Vec::new())
        } else {
            Ending::NoWin
        });
    }
    problem.is_hopeless().then_some(Ending::NoWin)
}

/// Plays `steps` by the engine's plain rules, as a last check of the search.
pub(crate) fn solution(puzzle: &Puzzle, steps: &[u8], objective: Objective) -> Solution {
    let steps: Vec<Step> = steps.iter().flat_map(|&step| Step::new(step)).collect();
    let mut replay = Replay::new(puzzle);
    let is_legal = replay.fire_all(&steps).is_ok();
    assert!(is_legal && replay.is_won(), "the search's steps must win under the engine's rules");
    let timing = puzzle.timing().filter(|_| objective == Objective::Frames);
    let frames = timing.map(|timing| timing.frames(&replay) as usize);
    Solution { steps, blocks_left: replay.position().board().blocks(), frames }
}
