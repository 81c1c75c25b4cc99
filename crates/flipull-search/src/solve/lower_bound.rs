//! What a hunt can say if it is stopped.
//!
//! A proof says nothing until it ends. So a hunt that may run out of time also makes shorter proofs, each of
//! which rules out one more number of fires. The hunt never acts on them, since the steps that it finds must not
//! depend on the clock.

use super::Tuning;
use crate::batch::Expander;
use crate::layers::{Layers, Play, Wanted};
use crate::options::Objective;
use crate::outcome::StopReason;
use crate::problem::Problem;
use crate::storage::memory::Pool;
use crate::storage::packing::Packing;
use crate::work::Work;

pub(super) struct LowerBound {
    /// It is proven that no win has fewer.
    fires: u32,
    /// Whether a win has just so many, so that it can rise no more.
    is_tight: bool,
    /// Those that its proofs have taken.
    expansions: u64,
}

impl LowerBound {
    pub(super) fn new(fires: u32) -> Self {
        Self { fires, is_tight: false, expansions: 0 }
    }

    pub(super) fn fires(&self) -> u32 {
        self.fires
    }

    /// Learns that no win has fewer than so many `fires`.
    pub(super) fn raise_to(&mut self, fires: u32, work: &mut Work<'_>) {
        self.fires = self.fires.max(fires);
        work.report_bound(Objective::Fires, self.fires);
    }

    /// Makes the proofs that there is time for, of a `problem` whose own proof rules out `most` fires.
    pub(super) fn raise_if_due<'p, P: Packing>(
        &mut self,
        (problem, most): (Problem<'_>, u32),
        tuning: &Tuning,
        pool: &'p Pool<'p>,
        expander: &mut Expander,
        work: &mut Work<'_>,
    ) -> Result<(), StopReason> {
        while !self.is_tight
            && self.fires < most
            && self.expansions < work.stats.expansions / tuning.work_per_bound
            && work.is_short_of_time()
        {
            let (before, breadth) = (work.stats.expansions, tuning.in_full(work.memory_limit));
            let mut proof = Layers::<P, Play>::new(problem, breadth, pool)?;
            while proof.next_size().is_some() {
                proof.expand_layer(Wanted::Within(self.fires), expander, work)?;
            }
            self.expansions += work.stats.expansions - before;
            match proof.wins() {
                Some(_) => self.is_tight = true,
                None => self.raise_to(self.fires + 1, work),
            }
        }
        Ok(())
    }
}
