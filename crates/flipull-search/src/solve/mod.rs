//! Which search runs when.
//!
//! | job | first | then, if that is long |
//! |---|---|---|
//! | fewest fires | A* | a hunt: beams find a win, and a proof shows that none is shorter |
//! | fewest frames | A* | a hunt for any win, and unless there is none, A* goes on |
//! | exactly so many fires | a hunt for any win within that many | a hunt for that very number |
//! | counting | a count, once the fewest fires are known | |
//!
//! Beam, proof and count are all the layered search. [`hunt`] has the first two take turns.

mod hunt;
mod tuning;

use flipull_engine::Timing;

use self::hunt::Hunt;
pub(crate) use self::tuning::Tuning;
use crate::a_star::{AStar, Status};
use crate::batch::Expander;
use crate::cost::{Fires, Frames, Outline};
use crate::heuristic::database::{Database, WITH_TOLLS};
use crate::heuristic::{self, Aim, Weights};
use crate::layers::{Layers, Wanted, Ways};
use crate::outcome::{Ending, StopReason};
use crate::problem::Problem;
use crate::storage::memory::{Memory, Pool};
use crate::storage::packing::Packing;
use crate::work::Work;

/// One job. Its start must be neither won nor hopeless, unless the job is an exact length.
pub(crate) struct Search<'a, 'w> {
    pub(crate) problem: Problem<'a>,
    pub(crate) tuning: Tuning,
    pub(crate) expander: &'a mut Expander,
    pub(crate) memory: &'a mut Memory,
    pub(crate) work: &'a mut Work<'w>,
}

impl Search<'_, '_> {
    /// Takes the heuristic from `database`, or none.
    pub(crate) fn aim(&mut self, database: Option<&'static Database>) {
        let needs = (self.problem.kinds(), self.spare_blocks());
        let last = self.expander.aim.take();
        self.expander.aim =
            database.map(|database| Aim::new((database, Weights::FIRES), needs, last));
    }

    fn spare_blocks(&self) -> u32 {
        let Problem { rules, start, .. } = self.problem;
        heuristic::spare_blocks(rules, start.planes.blocks(), self.problem.kinds())
    }

    /// Loading the table with tolls would slow a short search, so only a long one takes it.
    fn aim_for_long_search<P: Packing>(&mut self) {
        let suits_tolls = P::SIDE == 6 && !P::HAS_WILDCARDS && self.spare_blocks() == 0;
        if suits_tolls && WITH_TOLLS.is_some() {
            self.aim(WITH_TOLLS.as_ref());
        }
    }

    /// A* is quickest while it is short. A hunt queues far less, and can share its work.
    pub(crate) fn fewest_fires<P: Packing>(mut self) -> Ending {
        let tuning = self.tuning;
        let (status, lower_bound, best) = {
            let pool = Pool::new(&mut self.memory.regions, self.work.memory_limit);
            let mut a_star =
                AStar::<P, _>::new(self.problem, &Fires, &pool, &mut self.memory.table);
            let mut status = a_star.run(tuning.a_star_expansions, self.expander, self.work);
            let (least, most) = tuning.open_near_end;
            if status == Ok(Status::Paused) && (least..most).contains(&a_star.open_per_expansion())
            {
                status = a_star.run(tuning.a_star_expansions_near_end, self.expander, self.work);
            }
            (status, a_star.lower_bound(), a_star.best())
        };
        if status != Ok(Status::Paused) {
            return self.after_a_star::<P>(Ending::new(best, status.err(), lower_bound));
        }
        self.aim_for_long_search::<P>();
        self.memory.trim(self.work.memory_limit);
        let pool = Pool::new(&mut self.memory.regions, self.work.memory_limit);
        Hunt::<P>::for_shortest(self.problem, lower_bound, best, &tuning, &pool)
            .run(self.expander, self.work)
    }

    /// A hunt knows no frames. But it is much better than A* at finding some win, or proving that there
    /// is none.
    pub(crate) fn fewest_frames<P: Packing>(mut self, timing: Timing) -> Ending {
        let Self { problem, tuning, .. } = self;
        let cost = Frames::new(problem.rules, timing, Outline::of(problem));
        let ending = {
            let pool = Pool::new(&mut self.memory.regions, self.work.memory_limit);
            let mut a_star = AStar::<P, _>::new(problem, &cost, &pool, &mut self.memory.table);
            let mut status =
                a_star.run(tuning.a_star_expansions_near_end, self.expander, self.work);
            let mut some_win = None;
            // A cap on the cost ends A* early, and would not shorten a proof.
            if status == Ok(Status::Paused)
                && a_star.best().is_none()
                && problem.most_cost == u32::MAX
            {
                let problem = Problem { rules: &problem.rules.with_distinct_lanes(), ..problem };
                let hunt = Hunt::<P>::for_any(problem, Wanted::any(problem), &tuning, &pool);
                match hunt.run(self.expander, self.work) {
                    Ending::NoWin => return Ending::NoWin,
                    other => some_win = other.best(),
                }
            }
            if status == Ok(Status::Paused) {
                status = a_star.run(usize::MAX, self.expander, self.work);
            }
            Ending::new(a_star.best().or(some_win), status.err(), a_star.lower_bound())
        };
        if problem.most_cost == u32::MAX { self.after_a_star::<P>(ending) } else { ending }
    }

    /// A win of exactly so many `fires`, which are at least one.
    pub(crate) fn exactly<P: Packing>(mut self, fires: u32) -> Ending {
        // The hunt for any win within so many has fewer nodes, and settles every number up to the least.
        if !self.problem.rules.is_won(self.problem.start) {
            match self.any_win::<P>(Wanted::Within(fires)) {
                Ending::Found(steps) if steps.len() < fires as usize => {}
                ending => return ending,
            }
        }
        self.any_win::<P>(Wanted::Exactly(fires))
    }

    /// The number of wins with `optimum` fires. The search for that optimum took so many `expansions`, and a count
    /// takes a few times as many.
    pub(crate) fn count<P: Packing>(
        mut self,
        optimum: u32,
        expansions: usize,
    ) -> Result<u128, StopReason> {
        if expansions > self.tuning.a_star_expansions {
            self.aim_for_long_search::<P>();
        }
        let pool = Pool::new(&mut self.memory.regions, self.work.memory_limit);
        let mut breadth = self.tuning.in_full(self.work.memory_limit);
        // A short count would only set parts up.
        breadth.parts = breadth.parts.min(1 + expansions / breadth.nodes_per_thread);
        let mut count = Layers::<P, Ways>::new(self.problem, breadth, &pool)?;
        while count.next_size().is_some() {
            count.expand_layer(Wanted::Within(optimum), self.expander, self.work)?;
        }
        Ok(count.wins().map_or(0, Ways::number))
    }

    /// If A* ran out of memory before any win, a hunt may still find one, or prove that there is none. It
    /// seeks no optimum, whose steps might differ from those that more memory would give.
    fn after_a_star<P: Packing>(&mut self, ending: Ending) -> Ending {
        let Ending::Stopped {
            reason: reason @ (StopReason::Memory | StopReason::SystemMemory),
            best: None,
            lower_bound,
        } = ending
        else {
            return ending;
        };
        match self.any_win::<P>(Wanted::any(self.problem)) {
            Ending::NoWin => Ending::NoWin,
            other => Ending::Stopped { reason, best: other.best(), lower_bound },
        }
    }

    fn any_win<P: Packing>(&mut self, wanted: Wanted) -> Ending {
        self.memory.trim(self.work.memory_limit);
        let pool = Pool::new(&mut self.memory.regions, self.work.memory_limit);
        Hunt::<P>::for_any(self.problem, wanted, &self.tuning, &pool).run(self.expander, self.work)
    }
}
