//! Which algorithm runs when.
//!
//! | job | first | if that is long, or out of memory |
//! |---|---|---|
//! | a board of up to 6 by 6 | A* | beams and a layered proof show that nothing wins, or A* goes on |
//! | a larger grid | A* | beams find a win, and a layered proof shows that none is shorter |
//! | counting | counting | |
//! | many starts under a cap | branch and bound | all pass, and are solved one by one |

use flipull_engine::bits::{Rules, Start};
use flipull_engine::{Position, Puzzle, Timing};

use super::algorithms::{
    AStar, Aim, Beam, BranchAndBound, Counting, LayeredSearch, MOST_STARTS, Order, Problem, Proof,
    Runner, Status, Workspace,
};
use super::cost::{Cost, Fires, Frames, Outline};
use super::cpu::InstructionSet;
use super::expansion::{Batch, Expander};
use super::heuristic::pattern_database::SixBySix;
use super::heuristic::{self, Additive, Blind, Heuristic, InFires, InPoints};
use super::storage::frontier::Frontier;
use super::storage::packing::{Packing, Plain, Wide, Wild};
use crate::{Objective, StopReason};

/// What is too little to be worth giving back.
const KEPT_BYTES: u64 = 2 << 20;
/// Under a loose cap A* is quicker than branch and bound, which gives up after so many for a start.
const EXPANSIONS_PER_START: u64 = 1 << 20;

/// When A* hands over, and to what.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    /// After this many expansions, a search is a long one.
    pub(crate) a_star_expansions: u64,
    pub(crate) beam_widths: [usize; 2],
}

impl Default for Schedule {
    fn default() -> Self {
        Self { a_star_expansions: 1 << 18, beam_widths: [1 << 10, 1 << 14] }
    }
}

/// How a search ended.
#[derive(Debug, Default)]
pub(crate) struct Ending {
    /// The steps of the cheapest win found. Unless the search stopped, nothing is cheaper.
    pub(crate) best: Option<Vec<u8>>,
    pub(crate) stopped: Option<StopReason>,
}

/// It keeps the memory of one search for the next.
#[derive(Debug, Default)]
pub(crate) struct Dispatcher {
    pub(crate) instructions: InstructionSet,
    pub(crate) schedule: Schedule,
    batch: Batch,
    space: Workspace,
    plain: (Frontier<<Plain as Packing>::Node>, Option<Additive<Plain, SixBySix>>),
    wild: (Frontier<<Wild as Packing>::Node>, Option<Additive<Wild, SixBySix>>),
}

/// A search under way.
pub(crate) struct Search<'a, 'b, P: Packing> {
    pub(crate) schedule: Schedule,
    pub(crate) runner: &'a mut Runner<'b>,
    pub(crate) expander: Expander<'a>,
    pub(crate) space: &'a mut Workspace,
    pub(crate) frontier: &'a mut Frontier<P::Node>,
}

/// Does `$job` with a [`Search`] in the least packing that holds the board of `$problem`.
macro_rules! with_search {
    ($dispatcher:ident, $problem:ident, $runner:ident, |$search:ident| $job:expr) => {
        if $problem.start.planes.wildcards == 0 {
            with_search!($dispatcher.plain: Plain, $problem, $runner, |$search| $job)
        } else {
            with_search!($dispatcher.wild: Wild, $problem, $runner, |$search| $job)
        }
    };
    ($dispatcher:ident.$kept:ident: $packing:ty, $problem:ident, $runner:ident, |$search:ident| $job:expr) => {{
        let Dispatcher { instructions, schedule, batch, space, $kept: (frontier, heuristic), .. } = $dispatcher;
        let heuristic = heuristic.get_or_insert_default().aim($problem.start, spare($problem));
        let expander = Expander { instructions: *instructions, batch, heuristic };
        let mut $search = Search::<$packing> { schedule: *schedule, runner: $runner, expander, space, frontier };
        $job
    }};
}

fn spare(problem: Problem<'_>) -> usize {
    heuristic::spare_blocks(problem.rules, problem.start)
}

impl Dispatcher {
    /// The cheapest win on a board of up to 6 by 6, in four kinds.
    pub(crate) fn solve(
        &mut self,
        problem: Problem<'_>,
        objective: Objective,
        runner: &mut Runner<'_>,
    ) -> Ending {
        without_search(problem, objective).unwrap_or_else(|| {
            with_search!(self, problem, runner, |search| search.on_board(problem, objective))
        })
    }

    /// The shortest win on any grid. A program that never calls this does not link the wide tables.
    pub(crate) fn solve_grid(&mut self, problem: Problem<'_>, runner: &mut Runner<'_>) -> Ending {
        let (planes, instructions, schedule) =
            (problem.start.planes, self.instructions, self.schedule);
        let (columns, rows) = planes.extent();
        if columns.max(rows) <= Plain::SIDE as usize && planes.kinds[2] == 0 {
            return self.solve(problem, Objective::Fires, runner);
        }
        without_search(problem, Objective::Fires).unwrap_or_else(|| {
            let expander = Expander {
                instructions,
                batch: &mut self.batch,
                heuristic: &mut grid_heuristic(problem),
            };
            let (space, frontier) = (&mut self.space, &mut self.wild.0);
            Search::<Wide> { schedule, runner, expander, space, frontier }.on_grid(problem)
        })
    }

    /// The number of wins with `problem.most_cost` fires, which is the optimum.
    pub(crate) fn count(
        &mut self,
        problem: Problem<'_>,
        runner: &mut Runner<'_>,
    ) -> Result<u128, StopReason> {
        self.space.trim(KEPT_BYTES);
        with_search!(self, problem, runner, |search| search.count(problem))
    }
}

#[cfg(feature = "large-grids")]
pub(crate) fn grid_heuristic(problem: Problem<'_>) -> impl Heuristic + use<> {
    let mut heuristic = Additive::<Wide, heuristic::pattern_database::SevenBySeven>::default();
    heuristic.aim(problem.start, spare(problem));
    heuristic
}

#[cfg(not(feature = "large-grids"))]
pub(crate) fn grid_heuristic(_: Problem<'_>) -> impl Heuristic + use<> {
    Blind
}

/// The ending, if the start is won, or has too many blocks that no lane reaches.
fn without_search(problem: Problem<'_>, objective: Objective) -> Option<Ending> {
    let Problem { rules, start, most_cost, .. } = problem;
    if rules.is_won(start) {
        let cost = match objective {
            Objective::Fires => 0,
            Objective::Frames(timing) => timing.finish(0, start.planes.blocks() as usize),
        };
        return Some(Ending { best: (cost <= most_cost).then(Vec::new), stopped: None });
    }
    (Some(heuristic::fewest_blocks_left(rules, start)) > rules.most_blocks_left())
        .then(Ending::default)
}

/// Whether A* has come to a point where a layered search may do better.
fn is_stuck(status: Result<Status, StopReason>) -> bool {
    matches!(status, Ok(Status::InProgress) | Err(StopReason::Memory | StopReason::SystemMemory))
}

impl<P: Packing> Search<'_, '_, P> {
    pub(crate) fn on_board(&mut self, problem: Problem<'_>, objective: Objective) -> Ending {
        let Problem { rules, start, .. } = problem;
        match objective {
            Objective::Fires => {
                self.a_star(Problem { rules: &rules.with_distinct_lanes(), ..problem }, &Fires)
            }
            Objective::Frames(timing) => self
                .a_star(problem, &Frames::new::<InFires>(rules, timing, Outline::of(rules, start))),
        }
    }

    /// A* is quickest where there is a win, and poor at proving that there is none.
    fn a_star(&mut self, problem: Problem<'_>, cost: &impl Cost) -> Ending {
        let Self { schedule, runner, expander, space, frontier } = self;
        let mut a_star = AStar::<P, _>::new(problem, cost, runner.limits.memory, space, frontier);
        let mut status = runner.run(&mut a_star, expander, schedule.a_star_expansions);
        // A cap on the cost ends A* early, and would not shorten a proof.
        if is_stuck(status) && a_star.best().is_none() && problem.most_cost == u32::MAX {
            let mut beside = **runner;
            match status {
                Ok(_) => beside.limits = runner.limits.beside(runner.stats.memory),
                Err(_) => a_star.free_memory(),
            }
            let problem = Problem { rules: &problem.rules.with_distinct_lanes(), ..problem };
            let win = any_win::<P>(problem, schedule.beam_widths, &mut beside, expander);
            runner.stats = beside.stats;
            if win == Ok(None) {
                return Ending::default();
            }
        }
        if status == Ok(Status::InProgress) {
            status = runner.run(&mut a_star, expander, u64::MAX);
        }
        Ending { best: a_star.best(), stopped: status.err() }
    }

    /// On a large grid A*'s frontier would fill any memory.
    fn on_grid(&mut self, problem: Problem<'_>) -> Ending {
        let Self { schedule, runner, expander, space, frontier } = self;
        let mut a_star = AStar::<P, _>::new(problem, &Fires, runner.limits.memory, space, frontier);
        let status = runner.run(&mut a_star, expander, schedule.a_star_expansions);
        if !is_stuck(status) {
            return Ending { best: a_star.best(), stopped: status.err() };
        }
        a_star.free_memory();
        let (fires, mut steps) =
            match shortest_win::<P>(problem, schedule.beam_widths, runner, expander) {
                Ok(Some(win)) => win,
                unwon => return Ending { best: None, stopped: unwon.err() },
            };
        // A layered search gives only the first steps, and the rest is a much shorter search.
        let fire = |start, &step| {
            problem.rules.fire(start, step).expect("its steps are legal").after.into()
        };
        let start = steps.iter().fold(problem.start, fire);
        if !problem.rules.is_won(start) {
            match self.on_grid(Problem { start, ..problem }) {
                Ending { best: Some(last_steps), stopped: None } => steps.extend(last_steps),
                Ending { stopped, .. } => return Ending { best: None, stopped },
            }
        }
        assert_eq!(steps.len(), fires as usize, "the rest of a shortest win is one too");
        Ending { best: Some(steps), stopped: None }
    }

    fn count(&mut self, problem: Problem<'_>) -> Result<u128, StopReason> {
        let mut counting = Counting::<P>::new(problem, self.runner.limits.memory)?;
        self.runner.finish(&mut counting, &mut self.expander).map(|()| counting.wins)
    }
}

/// The fires of a win, and its first steps.
type Win = Option<(u32, Vec<u8>)>;

/// The best win of a layered search, and whether it left no position out.
fn layered<P: Packing>(
    problem: Problem<'_>,
    aim: Aim,
    order: impl Order,
    runner: &mut Runner<'_>,
    expander: &mut Expander<'_>,
) -> Result<(Win, bool), StopReason> {
    let mut search = LayeredSearch::<P, _>::new(problem, aim, order, runner.limits.memory);
    runner.finish(&mut search, expander).map(|()| (search.best(), search.is_complete()))
}

fn any_win<P: Packing>(
    problem: Problem<'_>,
    widths: [usize; 2],
    runner: &mut Runner<'_>,
    expander: &mut Expander<'_>,
) -> Result<Win, StopReason> {
    let (most_fires, proof) =
        (u32::from(problem.rules.most_fires()), Proof::new(runner.limits.memory));
    let is_limited =
        most_fires + problem.rules.most_blocks_left().unwrap_or(0) < problem.start.planes.blocks();
    let aim = if is_limited { Aim::FewerFires(most_fires + 1) } else { Aim::AnyWin };
    for width in widths {
        let (win, is_complete) = layered::<P>(problem, aim, Beam { width }, runner, expander)?;
        if win.is_some() || is_complete {
            return Ok(win);
        }
    }
    // With no limit to keep to, the heuristic would prune next to nothing.
    let heuristic: &mut dyn Heuristic = if is_limited { expander.heuristic } else { &mut Blind };
    let expander =
        &mut Expander { instructions: expander.instructions, batch: expander.batch, heuristic };
    Ok(layered::<P>(problem, aim, proof, runner, expander)?.0)
}

fn shortest_win<P: Packing>(
    problem: Problem<'_>,
    widths: [usize; 2],
    runner: &mut Runner<'_>,
    expander: &mut Expander<'_>,
) -> Result<Win, StopReason> {
    let (mut best, aim) =
        (None, |best: &Win| Aim::FewerFires(best.as_ref().map_or(u32::MAX, |win| win.0)));
    for width in widths {
        let (win, is_complete) =
            layered::<P>(problem, aim(&best), Beam { width }, runner, expander)?;
        best = win.or(best);
        if is_complete {
            return Ok(best);
        }
    }
    let proof = Proof::new(runner.limits.memory);
    Ok(layered::<P>(problem, aim(&best), proof, runner, expander)?.0.or(best))
}

/// Rules out those of many starts that have no win within a cap on frames.
pub(crate) struct CapTest {
    rules: Rules,
    step: u8,
    cost: Frames,
    plain: Additive<Plain, SixBySix, InPoints>,
    wild: Additive<Wild, SixBySix, InPoints>,
}

impl CapTest {
    pub(crate) fn new(puzzle: &Puzzle, starts: &[Position], timing: Timing) -> Self {
        // One cost and one heuristic must be admissible for every start.
        let rules = puzzle.clone().with_fire_limit(None).rules();
        let outline = Outline::of_all(starts.iter().map(Position::bits));
        let spare = (rules.most_blocks_left().unwrap_or(0).min(outline.pile.count_ones()) + 1)
            .saturating_sub(outline.kinds);
        let (mut plain, mut wild) = (Additive::default(), Additive::default());
        plain.aim(puzzle.start().bits(), spare as usize);
        wild.aim(puzzle.start().bits(), spare as usize);
        let (step, cost) =
            (puzzle.start_step().get(), Frames::new::<InPoints>(&rules, timing, outline));
        Self { rules, step, cost, plain, wild }
    }

    /// Whether each of `starts` may have a win within `cap` frames.
    pub(crate) fn run(
        &mut self,
        starts: &[Start],
        cap: u32,
        dispatcher: &mut Dispatcher,
        runner: &mut Runner<'_>,
    ) -> Result<[bool; MOST_STARTS], StopReason> {
        let (Self { rules, step, cost, plain, wild }, Dispatcher { instructions, batch, .. }) =
            (self, dispatcher);
        let (instructions, most) = (*instructions, EXPANSIONS_PER_START * starts.len() as u64);
        let (status, passed) = if starts.iter().all(|start| start.planes.wildcards == 0) {
            let mut search = BranchAndBound::<Plain>::new(rules, cost, cap, *step, starts);
            (
                runner.run(
                    &mut search,
                    &mut Expander { instructions, batch, heuristic: plain },
                    most,
                )?,
                search.passed,
            )
        } else {
            let mut search = BranchAndBound::<Wild>::new(rules, cost, cap, *step, starts);
            (
                runner.run(
                    &mut search,
                    &mut Expander { instructions, batch, heuristic: wild },
                    most,
                )?,
                search.passed,
            )
        };
        Ok(if status == Status::Finished { passed } else { [true; MOST_STARTS] })
    }
}
