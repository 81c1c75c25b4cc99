//! Which algorithm runs when.
//!
//! | job | first | then, if that is long |
//! |---|---|---|
//! | fewest fires | A* | beams find a win, and a layered proof shows that none is shorter |
//! | fewest frames | A* | beams and a layered proof show that nothing wins, or A* goes on |
//! | counting | counting | |
//! | many starts under a cap | branch and bound, in [`cap_test`](super::cap_test) | each is solved as above |

use std::ops::RangeInclusive;

use flipull_engine::Timing;

use super::algorithms::{
    AStar, Algorithm, Beam, Counting, LayeredSearch, Play, Problem, Proof, Runner, Status,
    Workspace,
};
use super::cost::{Fires, Frames, Outline};
use super::cpu::InstructionSet;
use super::expansion::{Batch, Expander};
use super::heuristic::pattern_database::SixBySix;
use super::heuristic::{self, Additive, Blind, Heuristic, InFires};
use super::storage::frontier::Frontier;
use super::storage::packing::{Packing, Plain, Wide, Wild};
use super::storage::page_pool::{PagePool, Regions};
use crate::{Objective, StopReason};

/// What is too little to be worth giving back.
const KEPT_BYTES: u64 = 2 << 20;

/// Each beam is this many times as wide as the last, and those for the rest of a win start so much narrower.
const BEAM_GROWTH: usize = 8;

/// When one algorithm hands over to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    /// After this many, a search is a long one.
    pub(crate) a_star_expansions: u64,
    pub(crate) first_beam_width: usize,
    /// Before a proof expands a layer that is this many times as wide as the last beam, a wider beam
    /// runs. One fire less to beat makes the rest of a proof about a third as long.
    pub(crate) proof_per_beam: usize,
    /// With fewer nodes of a layer than this for it, a thread is not worth starting.
    pub(crate) nodes_per_thread: usize,
}

impl Default for Schedule {
    fn default() -> Self {
        Self {
            a_star_expansions: 1 << 18,
            first_beam_width: 1 << 9,
            proof_per_beam: 512,
            nodes_per_thread: 1 << 12,
        }
    }
}

/// How a search ended.
#[derive(Debug, Default)]
pub(crate) struct Ending {
    /// The steps of the cheapest win found. Unless the search stopped, nothing is cheaper.
    pub(crate) best: Option<Vec<u8>>,
    pub(crate) stopped: Option<StopReason>,
}

impl From<Result<Option<Vec<u8>>, StopReason>> for Ending {
    fn from(result: Result<Option<Vec<u8>>, StopReason>) -> Self {
        Self { stopped: result.as_ref().err().copied(), best: result.ok().flatten() }
    }
}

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

    /// The shortest win on any grid. A program that never calls this does not link the wide tables.
    #[cfg_attr(not(feature = "large-grids"), inline)]
    pub(crate) fn solve_grid(&mut self, problem: Problem<'_>, runner: &mut Runner<'_>) -> Ending {
        let (planes, instructions, schedule) =
            (problem.start.planes, self.instructions, self.schedule);
        let (columns, rows) = planes.extent();
        if columns.max(rows) <= <Plain>::SIDE as usize && planes.kinds[2] == 0 {
            return self.solve(problem, Objective::Fires, runner);
        }
        without_search(problem, Objective::Fires).unwrap_or_else(|| {
            let Self { batch, space, plain, wild, .. } = self;
            if planes.kinds[2] == 0 {
                let expander = Expander {
                    instructions,
                    batch,
                    heuristic: &mut grid_heuristic::<Plain<7>>(problem),
                };
                Search::<Plain<7>> { schedule, runner, expander, space, frontier: &mut plain.0 }
                    .fewest_fires(problem)
            } else {
                let expander = Expander {
                    instructions,
                    batch,
                    heuristic: &mut grid_heuristic::<Wide>(problem),
                };
                Search::<Wide> { schedule, runner, expander, space, frontier: &mut wild.0 }
                    .fewest_fires(problem)
            }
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
pub(crate) fn grid_heuristic<P: Packing>(problem: Problem<'_>) -> impl Heuristic + use<P> {
    let mut heuristic = Additive::<P, heuristic::pattern_database::SevenBySeven>::default();
    heuristic.aim(kinds(problem), spare(problem));
    heuristic
}

#[cfg(not(feature = "large-grids"))]
pub(crate) fn grid_heuristic<P: Packing>(problem: Problem<'_>) -> impl Heuristic + use<P> {
    Blind(problem.rules.most_blocks_left().unwrap_or(0))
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

    /// A* is quickest while it is short. A layered proof queues far less, and can share its work.
    fn fewest_fires(&mut self, problem: Problem<'_>) -> Ending {
        let Self { schedule, runner, expander, space, frontier } = self;
        let problem = Problem { rules: &problem.rules.with_distinct_lanes(), ..problem };
        let mut a_star = AStar::<P, _>::new(problem, &Fires, runner.limits.memory, space, frontier);
        // On a large grid it queues more, and its searches are longer.
        let quarter = schedule.a_star_expansions / if P::SIDE > 6 { 16 } else { 4 };
        let mut status = runner.run(&mut a_star, expander, quarter);
        for quarters in [2, 4] {
            // Where a win lies ahead, each fire more takes about three times the work. If twice the work
            // rules out two, A* is running out of positions instead.
            let bound = runner.stats.lower_bound;
            if status == Ok(Status::InProgress) {
                status = runner.run(&mut a_star, expander, quarter * quarters);
            }
            if runner.stats.lower_bound >= bound + 2 {
                break;
            }
        }
        let best = a_star.best();
        if status == Ok(Status::Finished) {
            return Ending { best, stopped: None };
        }
        a_star.free_memory();
        let mut layers = Layers { schedule: *schedule, runner, expander };
        match status {
            Ok(_) => layers.whole_win::<P>(problem).into(),
            // A win from a layered search might have other steps than more memory would give.
            Err(reason) if is_memory(reason) && layers.proves_lost::<P>(problem) => {
                Ending::default()
            }
            Err(reason) => Ending { best, stopped: Some(reason) },
        }
    }

    /// A layered search knows no frames. But it is much better than A* at proving that nothing wins.
    fn fewest_frames(&mut self, problem: Problem<'_>, timing: Timing) -> Ending {
        let (Self { schedule, runner, expander, space, frontier }, Problem { rules, start, .. }) =
            (self, problem);
        let cost = Frames::new::<InFires>(rules, timing, Outline::of(rules, start));
        let mut a_star = AStar::<P, _>::new(problem, &cost, runner.limits.memory, space, frontier);
        let mut status = runner.run(&mut a_star, expander, schedule.a_star_expansions);
        let is_stuck = status.map_or_else(is_memory, |status| status == Status::InProgress);
        // A cap on the cost ends A* early, and would not shorten a proof.
        if is_stuck && a_star.best().is_none() && problem.most_cost == u32::MAX {
            if status.is_err() {
                a_star.free_memory();
            }
            let problem = Problem { rules: &rules.with_distinct_lanes(), ..problem };
            if runner.beside(a_star.stats().memory, |runner| {
                Layers { schedule: *schedule, runner, expander }.proves_lost::<P>(problem)
            }) {
                return Ending::default();
            }
        }
        if status == Ok(Status::InProgress) {
            status = runner.run(&mut a_star, expander, u64::MAX);
        }
        Ending { best: a_star.best(), stopped: status.err() }
    }

    fn count(&mut self, problem: Problem<'_>) -> Result<u128, StopReason> {
        let mut counting = Counting::<P>::new(problem, self.runner.limits.memory)?;
        self.runner.finish(&mut counting, &mut self.expander).map(|()| counting.wins)
    }
}

/// What the beams so far have found.
#[derive(Clone, Copy, Default)]
struct Found {
    best: Option<Play>,
    /// That of the widest.
    width: usize,
    /// Whether it left no position out, so that nothing is better.
    is_complete: bool,
}

/// Beams and layered proofs, in turns.
struct Layers<'a, 'b, 'c> {
    schedule: Schedule,
    runner: &'a mut Runner<'b>,
    expander: &'a mut Expander<'c>,
}

impl Layers<'_, '_, '_> {
    /// A layered search gives only the first steps of a win. The rest is a much shorter search, whose
    /// length is known.
    fn whole_win<P: Packing>(
        &mut self,
        mut problem: Problem<'_>,
    ) -> Result<Option<Vec<u8>>, StopReason> {
        let least = self.runner.stats.lower_bound as u32;
        let Some(mut play) = self.shortest_win::<P>(problem, least..=u32::MAX)? else {
            return Ok(None);
        };
        let (fires, mut steps) = (play.fires(), Vec::new());
        self.runner.stats.lower_bound = fires as usize;
        self.schedule.first_beam_width = self.schedule.first_beam_width.div_ceil(BEAM_GROWTH);
        loop {
            for step in play.first_steps() {
                problem.start = problem
                    .rules
                    .fire(problem.start, step)
                    .expect("its steps are legal")
                    .after
                    .into();
                steps.push(step);
            }
            let rest = fires - steps.len() as u32;
            if rest == 0 {
                return Ok(Some(steps));
            }
            play = self.shortest_win::<P>(problem, rest..=rest)?.expect("the rest of a win is one");
        }
    }

    fn proves_lost<P: Packing>(&mut self, problem: Problem<'_>) -> bool {
        self.shortest_win::<P>(problem, u32::MAX..=u32::MAX) == Ok(None)
    }

    /// The shortest win of up to the end of `fires`, or any of up to its start.
    fn shortest_win<P: Packing>(
        &mut self,
        problem: Problem<'_>,
        fires: RangeInclusive<u32>,
    ) -> Result<Option<Play>, StopReason> {
        let (Problem { rules, start, .. }, memory) = (problem, self.runner.limits.memory);
        let (regions, everything) = (&mut Regions::new(), &Proof::new(memory));
        let pool = &PagePool::new(regions, memory);
        let mut proof =
            LayeredSearch::<P>::new(problem, everything, pool, self.schedule.nodes_per_thread);
        let mut found = Found::default();
        while let Some(size) = proof.next_size()
            && !found.is_complete
            && found.best.is_none_or(|best| best.fires() > *fires.start())
        {
            let most_fires = found
                .best
                .map_or(*fires.end(), |best| best.fires() - 1)
                .min(rules.most_fires().into());
            if size > self.schedule.proof_per_beam * found.width {
                found = self.wider_beam::<P>(problem, *fires.start()..=most_fires, found, pool)?;
                continue;
            }
            // Every fire removes a block. With a bound no lower than that gives, the heuristic would
            // prune next to nothing.
            let most_left = rules.most_blocks_left().unwrap_or(0);
            let (Expander { instructions, batch, heuristic }, blind) =
                (&mut *self.expander, &mut Blind(most_left));
            let heuristic: &mut dyn Heuristic =
                if most_fires + most_left < start.planes.blocks() { *heuristic } else { blind };
            proof.expand_layer(
                most_fires + 1,
                self.runner,
                &mut Expander { instructions: *instructions, batch, heuristic },
            )?;
            found.best = proof.best().filter(|win| win.fires() <= most_fires).or(found.best);
        }
        Ok(found.best)
    }

    fn wider_beam<P: Packing>(
        &mut self,
        problem: Problem<'_>,
        fires: RangeInclusive<u32>,
        last: Found,
        pool: &PagePool<'_, P::Node>,
    ) -> Result<Found, StopReason> {
        let width = (BEAM_GROWTH * last.width).max(self.schedule.first_beam_width);
        let beam = &Beam { width };
        let mut search =
            LayeredSearch::<P>::new(problem, beam, pool, self.schedule.nodes_per_thread);
        while search.next_size().is_some()
            && search.best().is_none_or(|best| best.fires() > *fires.start())
        {
            search.expand_layer(fires.end() + 1, self.runner, self.expander)?;
        }
        Ok(Found { best: search.best().or(last.best), width, is_complete: search.is_complete() })
    }
}
