//! A*.
//!
//! A contour of its open list has the positions with about the same estimate of the whole cost, f. A win
//! through a position is also a win through its parent, so a child may join its parent's contour if its
//! own is past. Hence every win not yet seen costs at least the start of the current contour. The
//! cheapest one seen is optimal once a contour starts at its cost, or once the list is empty.
//!
//! Within a contour the positions nearest to a win come first, which leaves most of the last contour
//! unexpanded. A win is seen when its fire is made, since that may cost less than any other fire.

mod closed;
mod open;

use std::ops::ControlFlow;

use self::closed::{Closed, Link};
use self::open::Open;
use crate::batch::{Child, Estimate, Expander, Moves, NOWHERE};
use crate::cost::Cost;
use crate::options::Objective;
use crate::outcome::StopReason;
use crate::problem::Problem;
use crate::storage::memory::{Pool, Slab};
use crate::storage::node::{Key, Label};
use crate::storage::packing::Packing;
use crate::work::Work;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Finished,
    /// It can be run on.
    Paused,
}

pub(crate) struct AStar<'a, 'p, P: Packing, C> {
    problem: Problem<'a>,
    cost: &'a C,
    pool: &'p Pool<'p>,
    open: Open<'p, P, C>,
    closed: Closed<'a, 'p>,
    /// The cheapest win so far: its cost, and its last fire.
    best: (u32, Option<Link>),
    /// The start of the current contour.
    lower_bound: u32,
}

impl<'a, 'p, P: Packing, C: Cost> AStar<'a, 'p, P, C> {
    /// The start must not be won. `table` is for the transposition table.
    pub(crate) fn new(
        problem: Problem<'a>,
        cost: &'a C,
        pool: &'p Pool<'p>,
        table: &'a mut Slab,
    ) -> Self {
        let needs_cost_alone = C::UNIT == Objective::Fires && !problem.rules.limits_fires();
        assert!(
            needs_cost_alone || Key::<P>::KEEPS_WHOLE_LABEL,
            "its keys must keep what it reads"
        );
        let (open, closed) = (Open::new(pool), Closed::new(pool, table));
        Self { problem, cost, pool, open, closed, best: (Label::ENDLESS, None), lower_bound: 0 }
    }

    /// Runs until it has a proof, or has made about `most_expansions` in all.
    pub(crate) fn run(
        &mut self,
        most_expansions: usize,
        expander: &mut Expander,
        work: &mut Work<'_>,
    ) -> Result<Status, StopReason> {
        let Self { problem, cost, pool, open, closed, best, lower_bound } = self;
        let Problem { rules, start, step, most_cost } = *problem;
        let mut moves = Moves::Useful;
        if closed.len() == 0 {
            open.extend([(
                0,
                Key::<P>::new(start.planes, Label::start(step)).join(Link::START.0),
            )])?;
            moves = Moves::First(start);
        }

        while let Some((least_cost, batch)) = open.pop(most_cost.min(best.0 - 1)) {
            *lower_bound = least_cost;
            work.report_bound(C::UNIT, least_cost);
            work.poll()?;

            work.stats.expansions += closed.admit::<P>(batch, *cost, expander)?;
            let set = expander.instructions;
            let children = expander.expand::<P, C>(
                rules,
                moves,
                Estimate::Informed,
                cost,
                &mut |before, win| {
                    let whole = cost.of_win(before, win.label, win.planes.blocks());
                    if whole < best.0 && before.fires() < rules.most_fires().into() {
                        *best = (whole, Some(Link::new(win.tag, win.label.step())));
                    }
                    ControlFlow::Break(())
                },
            );
            let place = placing(*cost, least_cost, best.0, rules.most_fires());
            open.extend(children.nodes::<P>(set, place))?;

            work.stats.memory = work.stats.memory.max(pool.peak());
            moves = Moves::Useful;
            if closed.len() >= most_expansions {
                return Ok(Status::Paused);
            }
        }
        Ok(Status::Finished)
    }

    /// The length of the open list over that of the closed one.
    pub(crate) fn open_per_expansion(&self) -> f64 {
        self.open.len() as f64 / self.closed.len() as f64
    }

    /// Nothing wins for less.
    pub(crate) fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    /// The steps of the cheapest win so far.
    pub(crate) fn best(&self) -> Option<Vec<u8>> {
        let (cost, last_fire) = self.best;
        last_fire.filter(|_| cost <= self.problem.most_cost).map(|last| self.closed.steps_to(last))
    }
}

/// Gives the bucket, the label and the link of a child that is not won, while the current contour starts at
/// `least_cost`.
#[inline(always)]
fn placing<C: Cost>(
    cost: &C,
    least_cost: u32,
    cost_to_beat: u32,
    most_fires: u8,
) -> impl Fn(Child) -> (u32, Label, u32) {
    #[inline(always)]
    move |Child { planes, label, estimate, tag }| {
        let fires = estimate.max(1);
        let whole = label.cost() + cost.remaining(fires, planes, label.step());
        let is_allowed = label.fires() + u32::from(fires) <= u32::from(most_fires);
        let bucket = open::bucket::<C>(whole.max(least_cost), fires);
        let bucket = if is_allowed & (whole < cost_to_beat) { bucket } else { NOWHERE };
        (bucket, label, Link::new(tag, label.step()).0)
    }
}
