//! Choosing the packing, the heuristic and the cost of a search, and keeping their memory.

use std::marker::PhantomData;

use flipull_engine::bits::{Rules, Start};

use super::a_star::{Ending, Problem};
use super::cost::{Fires, Frames, Outline};
use super::count::{Census, Counting};
use super::frontier::Frontier;
use super::heuristic::{self, Additive, Heuristic, Measure};
use super::options::Limits;
use super::packing::{Packing, Plain, Wide, Wild};
use super::strategy::Strategy;
use crate::{Objective, StopReason};

#[derive(Debug, Default)]
pub(crate) struct Searcher {
    pub(crate) strategy: Strategy,
    two_words: Frontier<<Plain as Packing>::Node>,
    three_words: Frontier<<Wild as Packing>::Node>,
    heuristic: Option<Additive>,
}

/// What to minimise from where, and when to stop.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) start: Start,
    /// The number of the step that the player starts on.
    pub(crate) step: u8,
    pub(crate) objective: Objective,
    /// Wins that cost more are none.
    pub(crate) most_cost: u32,
    pub(crate) limits: &'a Limits<'a>,
}

impl Searcher {
    /// For a board of up to 6 by 6, in four kinds.
    pub(crate) fn search(&mut self, task: Task<'_>) -> Ending {
        task.without_search().unwrap_or_else(|| {
            let spare = heuristic::spare_blocks(task.rules, task.start);
            let heuristic = additive(&mut self.heuristic, spare);
            match task.start.planes.wildcards {
                0 => task.run::<Plain>(&mut self.strategy, heuristic, &mut self.two_words),
                _ => task.run::<Wild>(&mut self.strategy, heuristic, &mut self.three_words),
            }
        })
    }

    /// For any grid, in fires. A program that never calls this does not link the wide tables.
    pub(crate) fn search_grid(&mut self, task: Task<'_>) -> Ending {
        let Task { rules, start, limits, .. } = task;
        let (columns, rows) = start.planes.extent();
        if columns.max(rows) <= Plain::SIDE as usize && start.planes.kinds[2] == 0 {
            return self.search(task);
        }
        task.without_search().unwrap_or_else(|| {
            #[cfg(not(feature = "large-grids"))]
            let heuristic = &mut heuristic::Zero;
            #[cfg(feature = "large-grids")]
            let heuristic = &mut heuristic::WideAdditive::new(
                start.planes,
                heuristic::spare_blocks(rules, start),
            );
            let problem = task.counting(rules, &Fires);
            self.strategy.a_star_or_sweep::<Wide>(problem, heuristic, limits, &mut self.three_words)
        })
    }

    pub(crate) fn count(&mut self, census: Census<'_>) -> Result<u128, StopReason> {
        self.strategy.trim();
        let spare = heuristic::spare_blocks(census.rules, census.start);
        let (level, heuristic) = (self.strategy.level, additive(&mut self.heuristic, spare));
        match census.start.planes.wildcards {
            0 => level.run(Counting(census, heuristic, PhantomData::<Plain>)),
            _ => level.run(Counting(census, heuristic, PhantomData::<Wild>)),
        }
    }
}

/// The heuristic that is `kept`, for wins that may leave `spare` blocks.
fn additive(kept: &mut Option<Additive>, spare: usize) -> &mut Additive {
    let heuristic = kept.get_or_insert_with(|| Additive::new(spare, Measure::Fires));
    heuristic.set_spare(spare);
    heuristic
}

impl Task<'_> {
    /// The ending, if the start is won, or has too many blocks that no lane reaches.
    fn without_search(&self) -> Option<Ending> {
        let Self { rules, start, .. } = *self;
        if rules.is_won(start) {
            let cost = match self.objective {
                Objective::Fires => 0,
                Objective::Frames(timing) => timing.finish(0, start.planes.blocks() as usize),
            };
            return Some(Ending {
                best: (cost <= self.most_cost).then(Vec::new),
                ..Ending::default()
            });
        }
        (Some(heuristic::fewest_blocks_left(rules, start)) > rules.most_blocks_left())
            .then(Ending::default)
    }

    fn counting<'a, C>(&self, rules: &'a Rules, cost: &'a C) -> Problem<'a, C> {
        Problem { rules, start: self.start, step: self.step, cost, most_cost: self.most_cost }
    }

    /// For a start that is not won.
    pub(crate) fn run<P: Packing>(
        self,
        strategy: &mut Strategy,
        heuristic: &mut impl Heuristic<P>,
        frontier: &mut Frontier<P::Node>,
    ) -> Ending {
        let Self { rules, start, limits, .. } = self;
        match self.objective {
            Objective::Fires => strategy.a_star(
                self.counting(&rules.with_distinct_lanes(), &Fires),
                heuristic,
                limits,
                frontier,
            ),
            Objective::Frames(timing) => {
                let cost = Frames::new(rules, timing, Outline::of(rules, start), Measure::Fires);
                strategy.a_star(self.counting(rules, &cost), heuristic, limits, frontier)
            }
        }
    }
}
