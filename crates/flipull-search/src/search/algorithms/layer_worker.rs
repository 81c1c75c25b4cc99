//! One thread's share of a layer of a layered search.

use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, PoisonError};

use flipull_engine::bits::{Rules, Start};

use super::{Algorithm, Runner, Status};
use crate::search::cost::{Fires, Moves};
use crate::search::expansion::{self, Child, Expander, NOWHERE};
use crate::search::storage::buckets::{Bucket, Buckets, Merger};
use crate::search::storage::node::{Key, Label, STEP_BITS};
use crate::search::storage::packing::Packing;
use crate::search::storage::page_pool::PagePool;
use crate::search::storage::positions::PARENTS;
use crate::{Stats, StopReason};

/// 2^32 over the golden ratio. A product with it has all of a number's bits mixed into its high ones.
const FIBONACCI: u32 = 0x9E37_79B9;

/// A node's tag: the number of its fires, and under that its first steps, the first one highest. No
/// layer is kept, so there is no way back through them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Play(pub(super) u32);

impl Play {
    const STEPS: u32 = 6;
    const FIRES_SHIFT: u32 = Self::STEPS * STEP_BITS;

    #[inline(always)]
    pub(crate) fn fires(self) -> u32 {
        self.0 >> Self::FIRES_SHIFT
    }

    /// A step that there is no room for is shifted out.
    #[inline(always)]
    fn then(self, step: u8) -> Self {
        let step = u32::from(step) << (Self::FIRES_SHIFT - STEP_BITS)
            >> (STEP_BITS * self.fires().min(Self::STEPS));
        Self(self.0 + (1 << Self::FIRES_SHIFT) + step)
    }

    pub(crate) fn first_steps(self) -> impl Iterator<Item = u8> {
        let step = move |nth| ((self.0 >> (nth * STEP_BITS)) % (1 << STEP_BITS)) as u8;
        (0..Self::STEPS).rev().map(step).take_while(|&step| step != 0)
    }
}

/// The wins that a layered search looks for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Wanted {
    /// Those with at most so many fires. Of the plays to a position, only a shortest matters.
    Within(u32),
    /// Those with just so many. A play goes on if it is won too early.
    Exactly(u32),
}

impl Wanted {
    pub(crate) fn most_fires(self) -> u32 {
        let (Self::Within(fires) | Self::Exactly(fires)) = self;
        fires
    }
}

/// The fires that a node is estimated to need: the low byte of its label.
#[inline(always)]
pub(super) fn estimate_of<P: Packing>(key: Key<P>) -> u32 {
    key.label().0 % (1 << u8::BITS)
}

/// Which positions of each layer are expanded.
pub(crate) trait Selection<P: Packing>: Sync {
    /// Into how many parts a layer is split.
    fn parts(&self) -> usize;

    /// Moves the nodes to expand to the front of a `part`, and returns their number.
    fn select(&self, part: &mut [P::Node]) -> usize;
}

/// What the threads share.
pub(super) struct Layer<'a, 'p, P: Packing> {
    pub(super) rules: &'a Rules,
    pub(super) selection: &'a dyn Selection<P>,
    pub(super) pool: &'a PagePool<'p, P::Node>,
    pub(super) wanted: Wanted,
    /// No play leaves fewer blocks.
    pub(super) fewest_left: u32,
    /// Those that no thread has taken yet, each as a bucket of every worker.
    pub(super) parts: Mutex<Vec<Vec<Bucket<'p, P::Node>>>>,
}

impl<P: Packing> Layer<'_, '_, P> {
    /// Gives the bucket, the label and the tag of a child that is not won.
    #[inline(always)]
    fn placing(&self) -> impl Fn(Child) -> (u32, Label, u32) + use<P> {
        let (parts, most_fires) = (self.selection.parts() as u32, self.wanted.most_fires());
        // For an exact length, the fires in a label keep the plays to a position apart. And every fire
        // removes a block, so there must be one for each that is still to come.
        let (fires_mask, least_sum) = match self.wanted {
            Wanted::Within(_) => (0, 0),
            Wanted::Exactly(fires) => (u32::MAX, fires + self.fewest_left),
        };
        #[inline(always)]
        move |Child { planes, label, estimate, tag }| {
            let (play, estimate) = (Play(tag).then(label.step()), u32::from(estimate.max(1)));
            // Piles of one shape share more patterns, so the database misses the cache less.
            let hash = ((planes.occupied >> u32::BITS) as u32)
                .wrapping_mul(FIBONACCI)
                .wrapping_add(planes.occupied as u32)
                .wrapping_mul(FIBONACCI);
            let bucket = planes.blocks() * parts + (((hash >> u16::BITS) * parts) >> u16::BITS);
            let may_win = (play.fires() + estimate <= most_fires)
                & (play.fires() + planes.blocks() >= least_sum);
            let label = Label((play.fires() & fires_mask) << u8::BITS | estimate);
            (if may_win { bucket } else { NOWHERE }, label, play.0)
        }
    }
}

/// What a thread keeps from layer to layer.
pub(super) struct Worker<'p, P: Packing> {
    /// For each number of blocks, one for each part.
    pub(super) buckets: Buckets<'p, P::Node>,
    merger: Merger<P>,
    pub(super) best: Option<Play>,
    pub(super) is_complete: bool,
}

impl<'p, P: Packing> Worker<'p, P> {
    pub(super) fn new(buckets: usize) -> Self {
        Self {
            buckets: Buckets::new(buckets),
            merger: Merger::default(),
            best: None,
            is_complete: true,
        }
    }

    fn note_win(&mut self, play: Play, wanted: Wanted) -> ControlFlow<()> {
        if matches!(wanted, Wanted::Exactly(fires) if play.fires() < fires) {
            return ControlFlow::Continue(());
        } else if play.fires() <= wanted.most_fires() {
            self.best = Some(self.best.map_or(play, |best| best.min(play)));
        }
        ControlFlow::Break(())
    }

    pub(super) fn expand_start(
        &mut self,
        layer: &Layer<'_, 'p, P>,
        start: Start,
        expander: &mut Expander<'_>,
    ) -> Result<(), StopReason> {
        for (fired, flight) in expansion::first_fires(layer.rules, start) {
            let (planes, label) = (flight.after, Label::start(fired.step));
            let estimate = expander.heuristic.estimate(planes);
            let (bucket, label, tag) = layer.placing()(Child { planes, label, estimate, tag: 0 });
            let has_ended = layer.rules.is_won(planes.into())
                && self.note_win(Play(tag), layer.wanted).is_break();
            if !has_ended && bucket != NOWHERE {
                self.buckets.extend(
                    [(bucket, Key::<P>::new(planes, label).join(tag))].into_iter(),
                    layer.pool,
                )?;
            }
        }
        Ok(())
    }

    /// Takes parts of `layer` until none is left. If it stops, it leaves the others none.
    pub(super) fn work(
        &mut self,
        layer: &Layer<'_, 'p, P>,
        runner: &mut Runner<'_>,
        expander: &mut Expander<'_>,
    ) -> Result<(), StopReason> {
        let result = runner
            .finish(&mut Shift { worker: self, layer, waiting: 0..0, expansions: 0 }, expander);
        layer.parts.lock().unwrap_or_else(PoisonError::into_inner).clear();
        result
    }

    /// Gives its memory back.
    pub(super) fn leave(self, pool: &PagePool<'p, P::Node>) {
        let Buckets { all, spare_pages } = self.buckets;
        pool.give_back(all.into_iter().flat_map(Bucket::into_pages).chain(spare_pages));
        pool.with_budget(|budget| budget.refund(self.merger.charged));
    }
}

/// A worker on a layer.
struct Shift<'a, 'p, P: Packing> {
    worker: &'a mut Worker<'p, P>,
    layer: &'a Layer<'a, 'p, P>,
    /// The merged nodes that are still to be expanded.
    waiting: Range<usize>,
    expansions: u64,
}

impl<P: Packing> Algorithm for Shift<'_, '_, P> {
    fn advance(&mut self, _: &mut Expander<'_>) -> Result<Status, StopReason> {
        let Layer { selection, pool, parts, .. } = self.layer;
        while self.waiting.is_empty() {
            let Some(part) = parts.lock().unwrap_or_else(PoisonError::into_inner).pop() else {
                return Ok(Status::Finished);
            };
            let end = self.worker.merger.merge(&part, pool)?;
            pool.give_back(part.into_iter().flat_map(Bucket::into_pages));
            self.waiting = 1..1 + selection.select(&mut self.worker.merger.nodes()[1..end]);
            self.worker.is_complete &= self.waiting.end == end;
        }
        Ok(Status::InProgress)
    }

    fn expand_batch(&mut self, expander: &mut Expander<'_>) -> Result<(), StopReason> {
        let (Self { worker, layer, waiting, expansions }, set) = (self, expander.instructions);
        let batch = waiting.start..waiting.end.min(waiting.start + PARENTS);
        (waiting.start, *expansions) = (batch.end, *expansions + batch.len() as u64);
        expander.batch.parents.take(worker.merger.nodes()[batch].iter().map(Key::<P>::split));
        let children = expander.expand::<P>(layer.rules, Moves::Distinct, &Fires, &mut |win| {
            worker.note_win(Play(win.tag).then(win.step), layer.wanted)
        });
        Ok(worker.buckets.extend(children.nodes::<P>(set, layer.placing()), layer.pool)?)
    }

    fn stats(&self) -> Stats {
        Stats {
            expansions: self.expansions,
            memory: self.layer.pool.with_budget(|budget| budget.peak()),
            ..Stats::default()
        }
    }
}
