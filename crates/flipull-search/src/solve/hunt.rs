//! Beams and a proof, in turns. The beams find wins, and the proof shows that none is better.

use std::marker::PhantomData;

use super::Tuning;
use crate::batch::Expander;
use crate::layers::{Beam, Layers, Play, Wanted};
use crate::options::Objective;
use crate::outcome::{Ending, StopReason};
use crate::problem::Problem;
use crate::storage::memory::Pool;
use crate::storage::packing::Packing;
use crate::work::Work;

pub(super) struct Hunt<'a, 'p, P> {
    problem: Problem<'a>,
    /// Each win that is found narrows it to shorter ones.
    wanted: Wanted,
    /// No win with fewer fires than this is sought: there is none, or the caller is content without.
    least_sought: u32,
    /// It is proven that no win has fewer fires. A hunt that is stopped reports this.
    lower_bound: u32,
    tuning: &'a Tuning,
    pool: &'p Pool<'p>,
    best: Option<Vec<u8>>,
    next_beam: Beam,
    packing: PhantomData<P>,
}

impl<'a, 'p, P: Packing> Hunt<'a, 'p, P> {
    /// A hunt for any `wanted` win.
    pub(super) fn for_any(
        problem: Problem<'a>,
        wanted: Wanted,
        tuning: &'a Tuning,
        pool: &'p Pool<'p>,
    ) -> Self {
        Self {
            problem,
            wanted,
            least_sought: wanted.most_fires(),
            lower_bound: 0,
            tuning,
            pool,
            best: None,
            next_beam: Beam { width: tuning.first_beam_width },
            packing: PhantomData,
        }
    }

    /// A hunt for the shortest win, which is proven to take at least `least` fires. `known` is a win to beat.
    pub(super) fn for_shortest(
        problem: Problem<'a>,
        least: u32,
        known: Option<Vec<u8>>,
        tuning: &'a Tuning,
        pool: &'p Pool<'p>,
    ) -> Self {
        let any = Self::for_any(problem, Wanted::any(problem), tuning, pool);
        let mut hunt = Self { least_sought: least, lower_bound: least, ..any };
        if let Some(steps) = known {
            hunt.keep(steps);
        }
        hunt
    }

    pub(super) fn run(mut self, expander: &mut Expander, work: &mut Work<'_>) -> Ending {
        let stopped = self.search(expander, work).err();
        Ending::new(self.best, stopped, self.lower_bound)
    }

    fn search(&mut self, expander: &mut Expander, work: &mut Work<'_>) -> Result<(), StopReason> {
        if !self.is_over() {
            self.beam(expander, work)?;
        }
        // With no win to beat, a proof would have no bound. So it first tries one that is likely to hold.
        let likely = self.tuning.likely_fires;
        if self.best.is_none() && (self.least_sought..self.wanted.most_fires()).contains(&likely) {
            self.prove(Some(likely), expander, work)?;
            if !self.is_over() {
                self.lower_bound = self.least_sought;
                work.report_bound(Objective::Fires, self.lower_bound);
            }
        }
        if !self.is_over() {
            self.prove(None, expander, work)?;
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.wanted.most_fires() < self.least_sought
    }

    /// The wanted wins that have no more fires than `cap`.
    fn wanted_within(&self, cap: Option<u32>) -> Wanted {
        match cap {
            Some(cap) if cap < self.wanted.most_fires() => Wanted::Within(cap),
            _ => self.wanted,
        }
    }

    /// Goes through every position that may lead to a wanted win within `cap`.
    fn prove(
        &mut self,
        cap: Option<u32>,
        expander: &mut Expander,
        work: &mut Work<'_>,
    ) -> Result<(), StopReason> {
        let breadth = self.tuning.in_full(work.memory_limit);
        let mut proof = Layers::<P, Play>::new(self.problem, breadth, self.pool)?;
        while let Some(size) = proof.next_size() {
            self.widen_beams(size, cap.is_some(), expander, work)?;
            if self.is_over() {
                return Ok(());
            }
            proof.expand_layer(self.wanted_within(cap), expander, work)?;
            self.take(proof.wins(), expander, work)?;
        }
        self.rule_out(self.wanted_within(cap));
        Ok(())
    }

    /// Notes that a search has gone through all the `searched` wins, and that none is left.
    fn rule_out(&mut self, searched: Wanted) {
        self.least_sought = self.least_sought.max(searched.most_fires() + 1);
    }

    /// Runs the beams that are due before a proof's layer of this `size`. One fire less to beat makes the rest
    /// of that proof about a third as long.
    fn widen_beams(
        &mut self,
        size: usize,
        is_capped: bool,
        expander: &mut Expander,
        work: &mut Work<'_>,
    ) -> Result<(), StopReason> {
        while !self.is_over()
            && size > self.tuning.layer_for(self.next_beam, is_capped || self.best.is_some())
        {
            self.beam(expander, work)?;
        }
        Ok(())
    }

    /// Runs the next beam. One that leaves no position out is a proof too.
    fn beam(&mut self, expander: &mut Expander, work: &mut Work<'_>) -> Result<(), StopReason> {
        let breadth = self.tuning.of_beam(self.next_beam);
        let mut search = Layers::<P, Play>::new(self.problem, breadth, self.pool)?;
        while search.next_size().is_some() {
            let wanted = match search.wins() {
                None => self.wanted,
                Some(win) if win.length() > self.least_sought => Wanted::Within(win.length() - 1),
                Some(_) => break,
            };
            search.expand_layer(wanted, expander, work)?;
        }
        let (win, is_complete) = (search.wins(), search.is_complete());
        drop(search);
        self.take(win, expander, work)?;
        if is_complete {
            self.rule_out(self.wanted);
        }
        self.next_beam.width *= self.tuning.beam_growth;
        Ok(())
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
        let fires = play.length() - steps.len() as u32;
        if fires > 0 {
            let is_exact = matches!(self.wanted, Wanted::Exactly(_));
            let wanted = if is_exact { Wanted::Exactly(fires) } else { Wanted::Within(fires) };
            let mut rest = Hunt::<P>::for_any(problem, wanted, self.tuning, self.pool);
            rest.next_beam.width = self.tuning.first_beam_width.div_ceil(self.tuning.beam_growth);
            rest.search(expander, work)?;
            steps.extend(rest.best.expect("the rest of a win is one"));
        }
        self.keep(steps);
        Ok(())
    }

    fn keep(&mut self, steps: Vec<u8>) {
        self.wanted = Wanted::Within(steps.len() as u32 - 1);
        self.best = Some(steps);
    }
}
