//! Recognising a win, and keeping the cheapest.
//!
//! A win is seen when its fire is made, not when it is expanded, since the cost of a winning fire
//! may differ from that of any other.

use flipull_engine::internals::{Path, Planes};
use flipull_engine::{Goal, Puzzle, Step};

use crate::cost::Cost;
use crate::frontier::Order;
use crate::node::{Label, Link};

pub(crate) struct Wins {
    /// The steps that the search tries.
    pub(crate) lanes: Vec<(Step, Path)>,
    goal: Goal,
    most_fires: u8,
    pub(crate) best_cost: u32,
    /// The last fire of the cheapest win so far.
    pub(crate) best_link: Option<Link>,
}

impl Wins {
    pub(crate) fn new(puzzle: &Puzzle, cost: &impl Cost) -> Self {
        let steps = cost.steps(puzzle.ladder());
        let blocks = puzzle.start().board().blocks();
        Self {
            lanes: steps.into_iter().map(|(step, lane)| (step, Path::new(lane))).collect(),
            goal: puzzle.goal(),
            most_fires: puzzle.fire_limit().map_or(blocks, |limit| limit.min(blocks)) as u8,
            best_cost: u32::MAX,
            best_link: None,
        }
    }

    /// What a position must promise to be queued, while the frontier is at `layer`.
    #[inline(always)]
    pub(crate) fn order(&self, layer: usize) -> Order {
        Order { layer: layer as u32, cost_to_beat: self.best_cost, most_fires: self.most_fires }
    }

    /// Tells whether the fire of `link` ends the game. It flew through `passed`, and left `after`,
    /// which has few enough blocks.
    pub(crate) fn consider(
        &mut self,
        cost: &impl Cost,
        link: Link,
        before: Label,
        after: Planes,
        passed: u64,
    ) -> bool {
        if self.goal == Goal::PlayOut && self.lanes.iter().any(|(_, path)| after.can_fire(path)) {
            return false;
        }
        let total = cost.after_win(before, self.lane(link).0, passed, after.blocks());
        if total < self.best_cost && before.fires < self.most_fires {
            (self.best_cost, self.best_link) = (total, Some(link));
        }
        true
    }

    /// As [`Wins::consider`], given the position that the fire was made in.
    #[cold]
    pub(crate) fn consider_fire(
        &mut self,
        cost: &impl Cost,
        link: Link,
        before: Label,
        parent: Planes,
    ) -> bool {
        let flight = parent.fire(&self.lane(link).1);
        self.consider(cost, link, before, flight.after, flight.passed)
    }

    fn lane(&self, link: Link) -> (Step, Path) {
        let lane = self.lanes.iter().find(|(step, _)| step.get() == link.step());
        *lane.expect("a link's step is one of the lanes")
    }
}
