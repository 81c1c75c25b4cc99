//! Which algorithm runs when.
//!
//! | job | first | then, if that is long |
//! |---|---|---|
//! | fewest fires | A* | beams find a win, and a layered proof shows that none is shorter |
//! | fewest frames | A* | beams and a layered proof show that nothing wins, or A* goes on |
//! | exactly so many fires | beams and a layered proof, for a win within that many | the same for that very number |
//! | counting | counting | |
//! | many starts under a cap | branch and bound, in [`cap_test`](super::cap_test) | each is solved as above |
//!
//! [`BeamsAndProof`] says how beams and proofs take turns.

use flipull_engine::Timing;

use super::algorithms::{AStar, Algorithm, Counting, Problem, Runner, Status, Workspace};
use super::beams_and_proof::{BeamsAndProof, Schedule};
use super::cost::{Fires, Frames, Outline};
use super::cpu::InstructionSet;
use super::expansion::{Batch, Expander};
use super::heuristic::pattern_database::SixBySix;
use super::heuristic::{self, Additive, Blind, Heuristic};
use super::outcome::Ending;
use super::storage::frontier::Frontier;
use super::storage::memory::Memory;
use super::storage::packing::{Packing, Plain, Wide, Wild};
use crate::{Objective, StopReason};

/// What is too little to be worth giving back.
const KEPT_BYTES: u64 = 2 << 20;
/// With no more blocks than this, all positions take less time than their estimates would.
const TINY_BOARD: u32 = 9;
/// While no position has had a lower estimate than this, most of A*'s work is still to come.
const FAR_FROM_A_WIN: usize = 3;
/// The same if it has more open positions for each expansion than this.
const OPEN_WHEN_SPREADING: f64 = 1.8;
/// A long search with fewer than this is running out of positions, and seldom has a win near.
const OPEN_WHEN_RUNNING_OUT: f64 = 0.75;

/// It keeps the memory of one search for the next.
#[derive(Debug, Default)]
pub(crate) struct Dispatcher {
    pub(crate) instructions: InstructionSet,
    pub(crate) schedule: Schedule,
    pub(crate) batch: Batch,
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
        let heuristic = heuristic.get_or_insert_default().aim(kinds($problem), spare($problem));
        let expander = Expander { instructions: *instructions, batch, heuristic };
        let mut $search = Search::<$packing> { schedule: *schedule, runner: $runner, expander, space, frontier };
        $job
    }};
}

fn kinds(problem: Problem<'_>) -> usize {
    heuristic::kinds_among(problem.start, u64::MAX) as usize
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

    /// The shortest win on any grid, or one of `exactly` so many fires. A program that never calls this
    /// does not link the wide tables.
    #[cfg_attr(not(feature = "large-grids"), inline)]
    pub(crate) fn solve_grid(
        &mut self,
        problem: Problem<'_>,
        exactly: Option<u32>,
        runner: &mut Runner<'_>,
    ) -> Ending {
        let (planes, instructions, schedule) =
            (problem.start.planes, self.instructions, self.schedule);
        let (columns, rows) = planes.extent();
        if let (None, Some(ending)) = (exactly, without_search(problem, Objective::Fires)) {
            return ending;
        } else if columns.max(rows) <= <Plain>::SIDE as usize && planes.kinds[2] == 0 {
            return with_search!(self.plain: Plain, problem, runner, |search| search.on_grid(problem, exactly));
        }
        let Self { batch, space, plain, wild, .. } = self;
        if planes.kinds[2] == 0 {
            let heuristic = &mut grid_heuristic::<Plain<7>>(problem);
            let (expander, frontier) = (Expander { instructions, batch, heuristic }, &mut plain.0);
            Search::<Plain<7>> { schedule, runner, expander, space, frontier }
                .on_grid(problem, exactly)
        } else {
            let heuristic = &mut grid_heuristic::<Wide>(problem);
            let (expander, frontier) = (Expander { instructions, batch, heuristic }, &mut wild.0);
            Search::<Wide> { schedule, runner, expander, space, frontier }.on_grid(problem, exactly)
        }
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
pub(crate) fn grid_heuristic<P: Packing>(problem: Problem<'_>) -> impl Heuristic + use<P> {
    let mut heuristic = Additive::<P, heuristic::pattern_database::SevenBySeven>::default();
    heuristic.aim(kinds(problem), spare(problem));
    heuristic
}

#[cfg(not(feature = "large-grids"))]
pub(crate) fn grid_heuristic<P: Packing>(problem: Problem<'_>) -> impl Heuristic + use<P> {
    Blind::under(problem.rules)
}

/// A stronger heuristic for a board of up to 6 by 6, if one suits it. Loading its table would slow a short
/// search.
#[cfg_attr(not(feature = "tolls"), allow(unused_variables))]
pub(crate) fn long_search_heuristic(problem: Problem<'_>) -> Option<Box<dyn Heuristic>> {
    #[cfg(feature = "tolls")]
    if spare(problem) == 0 && problem.start.planes.wildcards == 0 {
        let mut heuristic = Additive::<Plain, heuristic::pattern_database::WithTolls>::default();
        heuristic.aim(kinds(problem), 0);
        return Some(Box::new(heuristic));
    }
    None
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

fn is_memory(reason: StopReason) -> bool {
    matches!(reason, StopReason::Memory | StopReason::SystemMemory)
}

impl<P: Packing> Search<'_, '_, P> {
    pub(crate) fn on_board(&mut self, problem: Problem<'_>, objective: Objective) -> Ending {
        match objective {
            Objective::Fires => self.fewest_fires(problem),
            Objective::Frames(timing) => self.fewest_frames(problem, timing),
        }
    }

    fn on_grid(&mut self, problem: Problem<'_>, exactly: Option<u32>) -> Ending {
        let Some(fires) = exactly else { return self.fewest_fires(problem) };
        let Problem { rules, start, .. } = problem;
        let is_won = rules.is_won(start);
        let fewest_left = heuristic::fewest_blocks_left(rules, start);
        if fires == 0
            || fires > start.planes.blocks() - fewest_left
            || Some(fewest_left) > rules.most_blocks_left()
        {
            return Ending { best: (fires == 0 && is_won).then(Vec::new), stopped: None };
        }
        self.space.trim(KEPT_BYTES);
        let mut turns = BeamsAndProof {
            schedule: self.schedule,
            runner: self.runner,
            expander: &mut self.expander,
            memory: &mut self.space.memory,
        };
        // The search for any win within so many has fewer nodes, and settles every number up to the least.
        if !is_won {
            match turns.any_win::<P>(problem, fires) {
                Ending { best: Some(steps), .. } if steps.len() < fires as usize => {}
                ending => return ending,
            }
        }
        turns.exact_win::<P>(problem, fires)
    }

    /// A* is quickest while it is short. A layered proof queues far less, and can share its work.
    fn fewest_fires(&mut self, problem: Problem<'_>) -> Ending {
        let Self { schedule, runner, expander, space, frontier } = self;
        let problem = Problem { rules: &problem.rules.with_distinct_lanes(), ..problem };
        let blind: &mut dyn Heuristic = &mut Blind::under(problem.rules);
        let is_tiny = problem.start.planes.blocks() <= TINY_BOARD;
        let expander = &mut expander.with(is_tiny.then_some(blind));
        let mut a_star = AStar::<P, _>::new(problem, &Fires, runner.limits.memory, space, frontier);
        // On a large grid it queues more, and its searches are longer.
        let quarter = schedule.a_star_expansions / if P::SIDE > 6 { 16 } else { 4 };
        let mut status = runner.run(&mut a_star, expander, quarter);
        for (quarters, least_open) in [(2, 0.0), (4, OPEN_WHEN_RUNNING_OUT)] {
            if status != Ok(Status::InProgress)
                || a_star.least_estimate() >= FAR_FROM_A_WIN
                || !(least_open..OPEN_WHEN_SPREADING).contains(&a_star.open_per_expansion())
            {
                break;
            }
            status = runner.run(&mut a_star, expander, quarter * quarters);
        }
        let best = a_star.best();
        if status == Ok(Status::Finished) {
            return Ending { best, stopped: None };
        }
        a_star.free_memory(runner.limits.memory / 2);
        let mut stronger = (P::SIDE == 6).then(|| long_search_heuristic(problem)).flatten();
        let expander = &mut expander.with(stronger.as_deref_mut().map(|stronger| stronger as _));
        let mut turns =
            BeamsAndProof { schedule: *schedule, runner, expander, memory: &mut space.memory };
        match status {
            Ok(_) => turns.shortest_win::<P>(problem),
            // An optimum from a layered search might have other steps than more memory would give.
            Err(reason) if is_memory(reason) => match turns.any_win::<P>(problem, u32::MAX) {
                Ending { best: None, stopped: None } => Ending::default(),
                any => Ending { best: best.or(any.best), stopped: Some(reason) },
            },
            Err(reason) => Ending { best, stopped: Some(reason) },
        }
    }

    /// A layered search knows no frames. But it is much better than A* at finding some win, or proving
    /// that there is none.
    fn fewest_frames(&mut self, problem: Problem<'_>, timing: Timing) -> Ending {
        let (Self { schedule, runner, expander, space, frontier }, Problem { rules, start, .. }) =
            (self, problem);
        let cost = Frames::new(rules, timing, Outline::of(rules, start));
        let mut a_star = AStar::<P, _>::new(problem, &cost, runner.limits.memory, space, frontier);
        let mut status = runner.run(&mut a_star, expander, schedule.a_star_expansions);
        let is_stuck = status.map_or_else(is_memory, |status| status == Status::InProgress);
        let mut some_win = None;
        // A cap on the cost ends A* early, and would not shorten a proof.
        if is_stuck && a_star.best().is_none() && problem.most_cost == u32::MAX {
            if status.is_err() {
                a_star.free_memory(0);
            }
            let problem = Problem { rules: &rules.with_distinct_lanes(), ..problem };
            match runner.beside(a_star.stats().memory, |runner| {
                BeamsAndProof {
                    schedule: *schedule,
                    runner,
                    expander,
                    memory: &mut Memory::default(),
                }
                .any_win::<P>(problem, u32::MAX)
            }) {
                Ending { best: None, stopped: None } => return Ending::default(),
                any => some_win = any.best,
            }
        }
        if status == Ok(Status::InProgress) {
            status = runner.run(&mut a_star, expander, u64::MAX);
        }
        Ending { best: a_star.best().or(some_win), stopped: status.err() }
    }

    fn count(&mut self, problem: Problem<'_>) -> Result<u128, StopReason> {
        let mut counting = Counting::<P>::new(problem, self.runner.limits.memory)?;
        self.runner.finish(&mut counting, &mut self.expander).map(|()| counting.wins)
    }
}
