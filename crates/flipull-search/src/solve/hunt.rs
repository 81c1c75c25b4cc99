//! Beams and a proof, in turns. The beams find wins, and the proof shows that none is better.

use std::marker::PhantomData;

use super::Tuning;
use crate::batch::Expander;
use crate::layers::{Beam, Layers, Play, Wanted};
use crate::outcome::{Ending, StopReason};
use crate::problem::Problem;
use crate::storage::memory::Pool;
use crate::storage::packing::Packing;
use crate::work::Work;

pub(super) struct Hunt<'a, 'p, P> {
    problem: Problem<'a>,
    /// Each win that is found narrows it to shorter ones.
    wanted: Wanted,
    /// A win with no more fires than this ends the hunt.
    enough: u32,
    tuning: &'a Tuning,
    pool: &'p Pool<'p>,
    best: Option<Vec<u8>>,
    next_beam: Beam,
    packing: PhantomData<P>,
}

impl<'a, 'p, P: Packing> Hunt<'a, 'p, P> {
    pub(super) fn new(
        problem: Problem<'a>,
        wanted: Wanted,
        enough: u32,
        tuning: &'a Tuning,
        pool: &'p Pool<'p>,
    ) -> Self {
        let next_beam = Beam { width: tuning.first_beam_width, counts_groups: true };
        Self { problem, wanted, enough, tuning, pool, best: None, next_beam, packing: PhantomData }
    }

    /// `known` is a win to beat.
    pub(super) fn run(
        mut self,
        known: Option<Vec<u8>>,
        expander: &mut Expander,
        work: &mut Work<'_>,
    ) -> Ending {
        known.into_iter().for_each(|steps| self.keep(steps));
        let stopped = self.search(expander, work).err();
        Ending { best: self.best, stopped }
    }

    fn search(&mut self, expander: &mut Expander, work: &mut Work<'_>) -> Result<(), StopReason> {
        if self.is_over() || self.beam(expander, work)? {
            return Ok(());
        }
        // With no win to beat, a proof would have no bound. So it first tries one that is likely to hold.
        let likely = self.tuning.likely_fires;
        if self.best.is_none() && (self.enough..self.wanted.most_fires()).contains(&likely) {
            if self.prove(likely, expander, work)? {
                return Ok(());
            }
            (self.enough, work.stats.lower_bound) = (likely + 1, likely as usize + 1);
        }
        self.prove(u32::MAX, expander, work).map(drop)
    }

    /// Finds the shortest wanted win within `most_fires`, and tells whether that settles the hunt. A wider
    /// beam runs before the layers get much larger, since one fire less to beat makes the rest about a
    /// third as long.
    fn prove(
        &mut self,
        most_fires: u32,
        expander: &mut Expander,
        work: &mut Work<'_>,
    ) -> Result<bool, StopReason> {
        let mut proof = self.new_proof(self.has_bound(most_fires), work)?;
        let mut spent_on_bound = 0;
        while let Some(size) = proof.next_size().filter(|_| !self.is_over()) {
            if size > self.layer_for_beam(most_fires) {
                if self.beam(expander, work)? {
                    return Ok(true);
                }
            } else if self.best.is_some()
                && (work.stats.lower_bound as u32) < self.wanted.most_fires()
                && spent_on_bound < work.stats.expansions / self.tuning.work_per_bound
                && work.is_short_of_time()
            {
                spent_on_bound = spent_on_bound.saturating_add(self.raise_bound(expander, work)?);
            } else {
                let is_capped = most_fires < self.wanted.most_fires();
                let wanted = if is_capped { Wanted::Within(most_fires) } else { self.wanted };
                proof.expand_layer(wanted, expander, work)?;
                self.take(proof.wins(), expander, work)?;
            }
        }
        Ok(self.is_over() || self.wanted.most_fires() <= most_fires)
    }

    fn has_bound(&self, most_fires: u32) -> bool {
        self.best.is_some() || most_fires < u32::MAX
    }

    fn new_proof(
        &self,
        has_bound: bool,
        work: &Work<'_>,
    ) -> Result<Layers<'a, 'p, P, Play>, StopReason> {
        Layers::new(self.problem, self.tuning.in_full(has_bound, work.memory_limit), self.pool)
    }

    /// The next beam runs before a layer with more nodes than this, in a proof within `most_fires`.
    fn layer_for_beam(&self, most_fires: u32) -> usize {
        let (tuning, width) = (self.tuning, self.next_beam.width);
        if width <= tuning.first_beam_width * tuning.beam_growth {
            width * tuning.layer_per_second_beam
        } else if self.has_bound(most_fires) {
            width * tuning.layer_per_beam
        } else {
            width * tuning.layer_per_late_beam
        }
    }

    /// Runs the next beam, and tells whether it left no position out, so that nothing is better.
    fn beam(&mut self, expander: &mut Expander, work: &mut Work<'_>) -> Result<bool, StopReason> {
        let (beam, breadth) = (self.next_beam, self.tuning.of_beam(self.next_beam));
        let mut search = Layers::<P, Play>::new(self.problem, breadth, self.pool)?;
        let shortest = |search: &Layers<'_, '_, P, Play>| search.wins().map(Play::length);
        while search.next_size().is_some()
            && shortest(&search).is_none_or(|fires| fires > self.enough)
        {
            let wanted = shortest(&search).map_or(self.wanted, |fires| Wanted::Within(fires - 1));
            search.expand_layer(wanted, expander, work)?;
        }
        let (win, is_complete) = (search.wins(), search.is_complete());
        drop(search);
        self.take(win, expander, work)?;
        let counts_groups = beam.counts_groups ^ self.tuning.beams_alternate;
        self.next_beam = Beam { width: beam.width * self.tuning.beam_growth, counts_groups };
        Ok(is_complete)
    }

    /// A proof says nothing until it ends, so a search that may be stopped also makes shorter ones. This
    /// rules out one more fire, and returns its expansions. If it cannot, there is no use in another.
    fn raise_bound(&self, expander: &mut Expander, work: &mut Work<'_>) -> Result<u64, StopReason> {
        let before = work.stats;
        let mut proof = self.new_proof(true, work)?;
        while proof.next_size().is_some() {
            proof.expand_layer(Wanted::Within(before.lower_bound as u32), expander, work)?;
        }
        // Its win is not used, since the steps that are found must not depend on the clock.
        if proof.wins().is_some() {
            return Ok(u64::MAX);
        }
        work.stats.lower_bound += 1;
        Ok(work.stats.expansions - before.expansions)
    }

    /// Makes `play` the best, if it is still wanted. A play has only the first steps of a win, so the rest
    /// is a hunt of its own, from there, for a length that is known.
    fn take(
        &mut self,
        play: Option<Play>,
        expander: &mut Expander,
        work: &mut Work<'_>,
    ) -> Result<(), StopReason> {
        let Some(play) = play.filter(|play| play.length() <= self.wanted.most_fires()) else {
            return Ok(());
        };
        let (mut problem, mut steps) = (self.problem, Vec::from_iter(play.first_steps()));
        for &step in &steps {
            problem.start =
                problem.rules.fire(problem.start, step).expect("it is legal").after.into();
        }
        if let fires @ 1.. = play.length() - steps.len() as u32 {
            let is_exact = matches!(self.wanted, Wanted::Exactly(_));
            let wanted = if is_exact { Wanted::Exactly(fires) } else { Wanted::Within(fires) };
            let mut rest = Hunt::<P>::new(problem, wanted, fires, self.tuning, self.pool);
            rest.next_beam.width = self.tuning.first_beam_width.div_ceil(self.tuning.beam_growth);
            rest.search(expander, work)?;
            steps.extend(rest.best.expect("the rest of a win is one"));
        }
        self.keep(steps);
        Ok(())
    }

    fn keep(&mut self, steps: Vec<u8>) {
        (self.wanted, self.best) = (Wanted::Within(steps.len() as u32 - 1), Some(steps));
    }

    fn is_over(&self) -> bool {
        self.best.as_ref().is_some_and(|steps| steps.len() as u32 <= self.enough)
    }
}
