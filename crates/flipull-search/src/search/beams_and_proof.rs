//! Beams and a layered proof, in turns. The beams find wins, and the proof shows that none is better.

use super::algorithms::{Beam, LayeredSearch, Play, Problem, Proof, Runner, Wanted};
use super::expansion::Expander;
use super::heuristic::{self, Blind, Heuristic};
use super::outcome::Ending;
use super::storage::memory::Memory;
use super::storage::packing::Packing;
use super::storage::page_pool::{PagePool, Regions};
use crate::StopReason;

/// Each beam is this many times as wide as the last, and those for the rest of a win start so much narrower.
const BEAM_GROWTH: usize = 8;
/// When time is short, the lower bound is raised whenever that has had less than one part in so many of
/// the work. Each fire more takes about twice as much as all before it.
const WORK_PER_BOUND: u64 = 6;

/// When one algorithm hands over to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    /// After this many, a search is a long one.
    pub(crate) a_star_expansions: u64,
    pub(crate) first_beam_width: usize,
    /// Before a proof expands a layer that is this many times as wide as the last beam, a wider beam
    /// runs. One fire less to beat makes the rest of a proof about a third as long.
    pub(crate) proof_per_beam: usize,
    /// The same after the first beam, which often misses, and after a second that leaves no bound.
    pub(crate) proof_per_first_beam: usize,
    /// With fewer nodes of a layer than this for it, a thread is not worth starting.
    pub(crate) nodes_per_thread: usize,
}

impl Default for Schedule {
    fn default() -> Self {
        Self {
            a_star_expansions: 1 << 18,
            first_beam_width: 1 << 9,
            proof_per_beam: 512,
            proof_per_first_beam: 64,
            nodes_per_thread: 1 << 12,
        }
    }
}

pub(crate) struct BeamsAndProof<'a, 'b, 'c> {
    pub(crate) schedule: Schedule,
    pub(crate) runner: &'a mut Runner<'b>,
    pub(crate) expander: &'a mut Expander<'c>,
    /// What an earlier search has mapped.
    pub(crate) memory: &'a mut Memory,
}

/// A search for a win, and what it has found.
struct Hunt<'a> {
    problem: Problem<'a>,
    /// Each win that is found narrows it to shorter ones.
    wanted: Wanted,
    /// A win with no more fires than this ends it.
    enough: u32,
    /// That of the next beam.
    width: usize,
    best: Option<Vec<u8>>,
}

impl Hunt<'_> {
    fn is_over(&self) -> bool {
        self.best.as_ref().is_some_and(|steps| steps.len() as u32 <= self.enough)
    }
}

/// Every fire removes a block. With a bound no lower than that gives, the heuristic prunes next to nothing.
fn is_loose(Problem { rules, start, .. }: Problem<'_>, wanted: Wanted) -> bool {
    wanted.most_fires() + rules.most_blocks_left().unwrap_or(0) >= start.planes.blocks()
}

impl BeamsAndProof<'_, '_, '_> {
    pub(crate) fn shortest_win<P: Packing>(&mut self, problem: Problem<'_>) -> Ending {
        let (most, least) = (problem.rules.most_fires().into(), self.runner.stats.lower_bound);
        self.find::<P>(problem, Wanted::Within(most), least as u32)
    }

    pub(crate) fn any_win<P: Packing>(&mut self, problem: Problem<'_>, most_fires: u32) -> Ending {
        let most = most_fires.min(problem.rules.most_fires().into());
        self.find::<P>(problem, Wanted::Within(most), most)
    }

    pub(crate) fn exact_win<P: Packing>(&mut self, problem: Problem<'_>, fires: u32) -> Ending {
        self.find::<P>(problem, Wanted::Exactly(fires), fires)
    }

    fn find<P: Packing>(&mut self, problem: Problem<'_>, wanted: Wanted, enough: u32) -> Ending {
        let width = self.schedule.first_beam_width;
        let mut regions = Regions::taken_from(self.memory);
        let pool = PagePool::new(&mut regions, self.runner.limits.memory);
        let mut hunt = Hunt { problem, wanted, enough, width, best: None };
        let stopped = self.run::<P>(&mut hunt, &pool).err();
        drop(pool);
        regions.give_to(self.memory);
        Ending { best: hunt.best, stopped }
    }

    fn run<P: Packing>(
        &mut self,
        hunt: &mut Hunt<'_>,
        pool: &PagePool<'_, P::Node>,
    ) -> Result<(), StopReason> {
        let everything = &Proof::new(self.runner.limits.memory);
        let mut proof =
            LayeredSearch::<P>::new(hunt.problem, everything, pool, self.schedule.nodes_per_thread);
        let (mut beams, mut size_for_beam, mut spent_on_bound) = (0, 0, 0);
        // Two beams that find nothing may be misled, so the third comes early and ranks in another way.
        let is_misled = |beams, hunt: &Hunt<'_>| {
            beams == 2
                && matches!(hunt.wanted, Wanted::Within(_))
                && is_loose(hunt.problem, hunt.wanted)
        };
        while let Some(size) = proof.next_size().filter(|_| !hunt.is_over()) {
            if size > size_for_beam {
                let (play, is_complete) = self.beam::<P>(hunt, !is_misled(beams, hunt), pool)?;
                self.take::<P>(play, hunt, pool)?;
                if is_complete {
                    break;
                }
                let Schedule { proof_per_first_beam, proof_per_beam, .. } = self.schedule;
                beams += 1;
                let is_early = beams == 1 || is_misled(beams, hunt);
                let ratio = if is_early { proof_per_first_beam } else { proof_per_beam };
                (size_for_beam, hunt.width) = (ratio * hunt.width, BEAM_GROWTH * hunt.width);
            } else if hunt.best.is_some()
                && (self.runner.stats.lower_bound as u32) < hunt.wanted.most_fires()
                && spent_on_bound < self.runner.stats.expansions / WORK_PER_BOUND
                && self.runner.limits.is_short_of_time()
            {
                spent_on_bound = spent_on_bound.saturating_add(self.raise_bound::<P>(
                    hunt.problem,
                    everything,
                    pool,
                )?);
            } else {
                self.prove_layer(&mut proof, hunt.problem, hunt.wanted)?;
                self.take::<P>(proof.best(), hunt, pool)?;
            }
        }
        Ok(())
    }

    /// The best win that it finds, and whether it left no position out, so that nothing is better.
    fn beam<P: Packing>(
        &mut self,
        hunt: &Hunt<'_>,
        counts_groups: bool,
        pool: &PagePool<'_, P::Node>,
    ) -> Result<(Option<Play>, bool), StopReason> {
        let &Hunt { problem, wanted, enough, width, .. } = hunt;
        let fewest_left = heuristic::fewest_blocks_left(problem.rules, problem.start);
        let beam = &Beam { width, wanted, fewest_left, counts_groups };
        let mut search =
            LayeredSearch::<P>::new(problem, beam, pool, self.schedule.nodes_per_thread);
        while search.next_size().is_some() && search.best().is_none_or(|best| best.fires() > enough)
        {
            search.expand_layer(wanted, self.runner, self.expander)?;
        }
        Ok((search.best(), search.is_complete()))
    }

    fn prove_layer<P: Packing>(
        &mut self,
        proof: &mut LayeredSearch<'_, '_, P>,
        problem: Problem<'_>,
        wanted: Wanted,
    ) -> Result<(), StopReason> {
        let blind: &mut dyn Heuristic = &mut Blind::under(problem.rules);
        let expander = &mut self.expander.with(is_loose(problem, wanted).then_some(blind));
        proof.expand_layer(wanted, self.runner, expander)
    }

    /// A proof says nothing until it ends, so a search that may be stopped also makes shorter ones. This
    /// rules out one more fire, and returns its expansions. If it cannot, there is no use in another.
    fn raise_bound<P: Packing>(
        &mut self,
        problem: Problem<'_>,
        everything: &Proof,
        pool: &PagePool<'_, P::Node>,
    ) -> Result<u64, StopReason> {
        let before = self.runner.stats;
        let mut proof =
            LayeredSearch::<P>::new(problem, everything, pool, self.schedule.nodes_per_thread);
        while proof.next_size().is_some() {
            self.prove_layer(&mut proof, problem, Wanted::Within(before.lower_bound as u32))?;
        }
        // Its win is not used, since the steps that are found must not depend on the clock.
        if proof.best().is_some() {
            return Ok(u64::MAX);
        }
        self.runner.stats.lower_bound += 1;
        Ok(self.runner.stats.expansions - before.expansions)
    }

    /// Makes `play` the best of `hunt`, if it is still wanted. A play has only the first steps of a win.
    /// The rest is a much shorter search.
    fn take<P: Packing>(
        &mut self,
        play: Option<Play>,
        hunt: &mut Hunt<'_>,
        pool: &PagePool<'_, P::Node>,
    ) -> Result<(), StopReason> {
        let Some(play) = play.filter(|play| play.fires() <= hunt.wanted.most_fires()) else {
            return Ok(());
        };
        let (mut problem, mut steps) = (hunt.problem, Vec::from_iter(play.first_steps()));
        for &step in &steps {
            problem.start =
                problem.rules.fire(problem.start, step).expect("it is legal").after.into();
        }
        let fires = play.fires() - steps.len() as u32;
        if fires > 0 {
            let is_exact = matches!(hunt.wanted, Wanted::Exactly(_));
            let wanted = if is_exact { Wanted::Exactly(fires) } else { Wanted::Within(fires) };
            let width = self.schedule.first_beam_width.div_ceil(BEAM_GROWTH);
            let mut rest = Hunt { problem, wanted, enough: fires, width, best: None };
            self.run::<P>(&mut rest, pool)?;
            steps.extend(rest.best.expect("the rest of a win is one"));
        }
        (hunt.wanted, hunt.best) = (Wanted::Within(steps.len() as u32 - 1), Some(steps));
        Ok(())
    }
}
