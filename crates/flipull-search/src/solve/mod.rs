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

use flipull_engine::Timing;

use self::hunt::Hunt;
use crate::a_star::{AStar, Status};
use crate::batch::Expander;
use crate::cost::{Fires, Frames, Outline};
use crate::heuristic::database::{Database, WITH_TOLLS};
use crate::heuristic::{self, Aim, Weights};
use crate::layers::{Beam, Breadth, Layers, Wanted, Ways};
use crate::outcome::{Ending, StopReason};
use crate::problem::Problem;
use crate::storage::memory::{Memory, Pool};
use crate::storage::packing::Packing;
use crate::storage::positions::PARENTS;
use crate::work::Work;

/// Every number that decides which search runs when. None changes an optimum. Each gain is how many times
/// as long the file in `testdata/` takes without the rule, on one thread.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// After so many, A* hands over. Against four times as many: 1.3 on `wildcards.in`. Against none: 1.9
    /// on `hard.in`.
    pub(crate) a_star_expansions: usize,
    /// It goes on to so many if it is near its end, and for frames. 1.6 on `hard.in`.
    pub(crate) a_star_expansions_near_end: usize,
    /// It is if its open list is so many times as long as its closed one. With more it is still spreading.
    /// With fewer it is running out of positions, and seldom has a win near.
    pub(crate) open_near_end: (f64, f64),
    /// Beams as such: 5.5 on `contest.in`.
    pub(crate) first_beam_width: usize,
    /// Each beam is so many times as wide as the last. The wider ones: 1.4 on `contest.in`.
    pub(crate) beam_growth: usize,
    /// Whether every other beam ranks without groups, since any one ranking can be misled. 1.07 on
    /// `contest.in`.
    pub(crate) beams_alternate: bool,
    /// The second beam runs before a layer that is so many times as wide as it, since the first often misses.
    pub(crate) layer_per_second_beam: usize,
    /// The same for each later one. Against the next number: 1.2 on `needle.in`.
    pub(crate) layer_per_beam: usize,
    /// The same in a proof with no bound, where a win is unlikely. 1.05 on `unsolvable.in`.
    pub(crate) layer_per_late_beam: usize,
    /// With no win to beat, a proof first tries the contest's limit. 2.5 on `needle.in`, in half the
    /// memory. It makes `unsolvable.in` 1.15 times as long.
    pub(crate) likely_fires: u32,
    /// Of a layer. More would merge faster, and be slower to fill. Against 8: 1.2 on `unsolvable.in`.
    pub(crate) most_parts: usize,
    /// The same in a proof with no bound, whose layers are the largest. 1.05 on `unsolvable.in`.
    pub(crate) most_parts_with_no_bound: usize,
    /// With fewer nodes of a layer than this for it, a thread is not worth starting.
    pub(crate) nodes_per_thread: usize,
    /// When time is short, one part in so many of the work raises the lower bound. That gains no time.
    pub(crate) work_per_bound: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            a_star_expansions: 1 << 16,
            a_star_expansions_near_end: 1 << 18,
            open_near_end: (0.75, 1.8),
            first_beam_width: 512,
            beam_growth: 6,
            beams_alternate: true,
            layer_per_second_beam: 20,
            layer_per_beam: 40,
            layer_per_late_beam: 512,
            likely_fires: 20,
            most_parts: 128,
            most_parts_with_no_bound: 512,
            nodes_per_thread: 1 << 12,
            work_per_bound: 6,
        }
    }
}

impl Tuning {
    /// On a large grid A* queues more, the first beams seldom miss, and layers are larger. 1.1 on 7 by 7.
    pub(crate) fn for_large_grid(self) -> Self {
        Self {
            a_star_expansions: self.a_star_expansions / 4,
            a_star_expansions_near_end: 0,
            beams_alternate: false,
            layer_per_beam: self.layer_per_late_beam,
            most_parts: self.most_parts_with_no_bound,
            ..self
        }
    }

    /// For a layered search that leaves nothing out. Each part has open pages in several layers, so a
    /// small `memory_limit` allows fewer.
    fn in_full(&self, has_bound: bool, memory_limit: u64) -> Breadth {
        let most_parts = if has_bound { self.most_parts } else { self.most_parts_with_no_bound };
        let parts = (memory_limit >> 19).clamp(1, most_parts as u64) as usize;
        Breadth { beam: None, parts, nodes_per_thread: self.nodes_per_thread }
    }

    /// Each part of a beam keeps about a batch.
    fn of_beam(&self, beam: Beam) -> Breadth {
        let parts = (beam.width / PARENTS).clamp(1, 64);
        Breadth { beam: Some(beam), parts, nodes_per_thread: self.nodes_per_thread }
    }
}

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
        let (needs, last) = ((self.problem.kinds(), self.spare_blocks()), self.expander.aim.take());
        self.expander.aim =
            database.map(|database| Aim::new((database, Weights::FIRES), needs, last));
    }

    fn spare_blocks(&self) -> u32 {
        let Problem { rules, start, .. } = self.problem;
        heuristic::spare_blocks(rules, start.planes.blocks(), self.problem.kinds())
    }

    /// A* is quickest while it is short. A hunt queues far less, and can share its work.
    pub(crate) fn fewest_fires<P: Packing>(mut self) -> Ending {
        let tuning = self.tuning;
        let (status, best) = {
            let pool = Pool::new(&mut self.memory.regions, self.work.memory_limit);
            let mut a_star =
                AStar::<P, _>::new(self.problem, &Fires, &pool, &mut self.memory.table);
            let mut status = a_star.run(tuning.a_star_expansions, self.expander, self.work);
            let (least, most) = tuning.open_near_end;
            if status == Ok(Status::Paused) && (least..most).contains(&a_star.open_per_expansion())
            {
                status = a_star.run(tuning.a_star_expansions_near_end, self.expander, self.work);
            }
            (status, a_star.best())
        };
        if status != Ok(Status::Paused) {
            return self.after_a_star::<P>(Ending { best, stopped: status.err() });
        }
        // Loading this table would slow a short search. It gains 1.25 on `contest.in`.
        let suits_tolls = P::SIDE == 6 && !P::HAS_WILDCARDS && self.spare_blocks() == 0;
        if suits_tolls && WITH_TOLLS.is_some() {
            self.aim(WITH_TOLLS.as_ref());
        }
        let (most, least) = (self.problem.rules.most_fires().into(), self.work.stats.lower_bound);
        self.hunt::<P>(Wanted::Within(most), least as u32, best)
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
                let (rules, most) =
                    (&problem.rules.with_distinct_lanes(), problem.rules.most_fires().into());
                let problem = Problem { rules, ..problem };
                let hunt = Hunt::<P>::new(problem, Wanted::Within(most), most, &tuning, &pool);
                match hunt.run(None, self.expander, self.work) {
                    Ending { best: None, stopped: None } => return Ending::default(),
                    any => some_win = any.best,
                }
            }
            if status == Ok(Status::Paused) {
                status = a_star.run(usize::MAX, self.expander, self.work);
            }
            Ending { best: a_star.best().or(some_win), stopped: status.err() }
        };
        if problem.most_cost == u32::MAX { self.after_a_star::<P>(ending) } else { ending }
    }

    /// A win of exactly so many `fires`, which are at least one.
    pub(crate) fn exactly<P: Packing>(mut self, fires: u32) -> Ending {
        // The hunt for any win within so many has fewer nodes, and settles every number up to the least.
        if !self.problem.rules.is_won(self.problem.start) {
            match self.hunt::<P>(Wanted::Within(fires), fires, None) {
                Ending { best: Some(steps), .. } if steps.len() < fires as usize => {}
                ending => return ending,
            }
        }
        self.hunt::<P>(Wanted::Exactly(fires), fires, None)
    }

    /// The number of wins with `optimum` fires. It comes right after the search that found those.
    pub(crate) fn count<P: Packing>(self, optimum: u32) -> Result<u128, StopReason> {
        let pool = Pool::new(&mut self.memory.regions, self.work.memory_limit);
        let mut breadth = self.tuning.in_full(true, self.work.memory_limit);
        // A count is a few times as long as its search, and a short one would only set parts up.
        breadth.parts =
            breadth.parts.min(1 + self.work.stats.expansions as usize / breadth.nodes_per_thread);
        let mut count = Layers::<P, Ways>::new(self.problem, breadth, &pool)?;
        while count.next_size().is_some() {
            count.expand_layer(Wanted::Within(optimum), self.expander, self.work)?;
        }
        Ok(count.wins().map_or(0, Ways::number))
    }

    /// If A* ran out of memory before any win, a hunt may still find one, or prove that there is none. It
    /// seeks no optimum, whose steps might differ from those that more memory would give.
    fn after_a_star<P: Packing>(&mut self, ending: Ending) -> Ending {
        let Ending { best: None, stopped: Some(StopReason::Memory | StopReason::SystemMemory) } =
            ending
        else {
            return ending;
        };
        let most = self.problem.rules.most_fires().into();
        match self.hunt::<P>(Wanted::Within(most), most, None) {
            Ending { best: None, stopped: None } => Ending::default(),
            any => Ending { best: any.best, ..ending },
        }
    }

    fn hunt<P: Packing>(&mut self, wanted: Wanted, enough: u32, best: Option<Vec<u8>>) -> Ending {
        self.memory.trim(self.work.memory_limit);
        let pool = Pool::new(&mut self.memory.regions, self.work.memory_limit);
        let hunt = Hunt::<P>::new(self.problem, wanted, enough, &self.tuning, &pool);
        hunt.run(best, self.expander, self.work)
    }
}
