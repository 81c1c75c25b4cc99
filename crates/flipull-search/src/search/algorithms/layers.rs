//! Searching by the number of blocks left, as the beam and the layered proof do.
//!
//! Every fire removes a block. So once all positions with more blocks are expanded, every way to a
//! position is known. Each is expanded once, and a layer that is done can be forgotten.
//!
//! A layer is split into parts by a hash of the pile's shape. Repeats share a part, which is small enough
//! to merge in the cache. The parts do not depend on each other, so threads take them one by one. Merging
//! keeps the least play to each position, and the bound changes only between layers. So neither the
//! positions that are expanded nor the win that is found depend on the threads.

use std::mem;
use std::sync::Mutex;

use super::layer_worker::{Layer, Play, Selection, Wanted, Worker};
use super::{Job, Problem, Runner};
use crate::StopReason;
use crate::search::expansion::{Batch, Expander};
use crate::search::heuristic;
use crate::search::storage::buckets::Bucket;
use crate::search::storage::packing::Packing;
use crate::search::storage::page_pool::PagePool;

/// What a helper takes beside its pages and its merger.
const HELPER_BYTES: usize = 1 << 20;

pub(crate) struct LayeredSearch<'a, 'p, P: Packing> {
    problem: Problem<'a>,
    selection: &'a dyn Selection<P>,
    pool: &'a PagePool<'p, P::Node>,
    nodes_per_thread: usize,
    /// The first is this thread's.
    workers: Vec<Worker<'p, P>>,
    helpers_batches: Vec<Batch>,
    /// The blocks of the next layer. That of the start is first.
    blocks: u32,
}

impl<'a, 'p, P: Packing> LayeredSearch<'a, 'p, P> {
    pub(crate) fn new(
        problem: Problem<'a>,
        selection: &'a dyn Selection<P>,
        pool: &'a PagePool<'p, P::Node>,
        nodes_per_thread: usize,
    ) -> Self {
        let blocks = problem.start.planes.blocks();
        let workers = vec![Worker::new(blocks as usize * selection.parts())];
        Self {
            problem,
            selection,
            pool,
            nodes_per_thread,
            workers,
            helpers_batches: Vec::new(),
            blocks,
        }
    }

    /// The shortest win so far.
    pub(crate) fn best(&self) -> Option<Play> {
        self.workers.iter().filter_map(|worker| worker.best).min()
    }

    /// Whether it has left no position out.
    pub(crate) fn is_complete(&self) -> bool {
        self.workers.iter().all(|worker| worker.is_complete)
    }

    /// How many nodes the next layer has, repeats included, unless there is none.
    pub(crate) fn next_size(&self) -> Option<usize> {
        if self.blocks == self.problem.start.planes.blocks() {
            return Some(1);
        }
        let parts = self.selection.parts();
        let sizes = self
            .workers
            .iter()
            .flat_map(|worker| &worker.buckets.all[self.blocks as usize * parts..][..parts]);
        (self.blocks > 0).then(|| sizes.map(Bucket::len).sum())
    }

    /// Expands the next layer, in search of `wanted` wins that are shorter than its best.
    pub(crate) fn expand_layer(
        &mut self,
        wanted: Wanted,
        runner: &mut Runner<'_>,
        expander: &mut Expander<'_>,
    ) -> Result<(), StopReason> {
        let (size, parts) = (self.next_size().unwrap_or(0), self.selection.parts());
        let spare = runner
            .limits
            .spare_threads
            .map(|spare| spare.take((size / self.nodes_per_thread).min(parts - 1)));
        let helpers = self.hire(spare.as_ref().map_or(0, |spare| spare.threads));

        let is_start = self.blocks == self.problem.start.planes.blocks();
        let wanted = match (wanted, self.best()) {
            (Wanted::Within(fires), Some(best)) => Wanted::Within(fires.min(best.fires() - 1)),
            _ => wanted,
        };
        let first = self.blocks as usize * parts;
        let part = |part| {
            self.workers
                .iter_mut()
                .map(|worker| mem::take(&mut worker.buckets.all[first + part]))
                .collect()
        };
        let layer = &Layer {
            rules: self.problem.rules,
            selection: self.selection,
            pool: self.pool,
            wanted,
            fewest_left: heuristic::fewest_blocks_left(self.problem.rules, self.problem.start),
            parts: Mutex::new(if is_start { Vec::new() } else { (0..parts).map(part).collect() }),
        };
        self.blocks -= 1;
        let (own, others) = self.workers.split_at_mut(1);
        if is_start {
            own[0].expand_start(layer, self.problem.start, expander)?;
        }
        let mut jobs: Vec<Job<'_>> = Vec::new();
        for (worker, batch) in others.iter_mut().zip(&mut self.helpers_batches).take(helpers) {
            let (instructions, mut heuristic) = (expander.instructions, expander.heuristic.fork());
            jobs.push(Box::new(move |runner| {
                worker.work(
                    layer,
                    runner,
                    &mut Expander { instructions, batch, heuristic: &mut *heuristic },
                )
            }));
        }
        runner.with_helpers(&mut |runner| own[0].work(layer, runner, expander), jobs)
    }

    /// Sets up workers for as many of these `helpers` as the budget allows, and returns that number.
    fn hire(&mut self, helpers: usize) -> usize {
        while self.helpers_batches.len() < helpers
            && self.pool.with_budget(|budget| budget.charge(HELPER_BYTES)).is_ok()
        {
            self.workers.push(Worker::new(self.workers[0].buckets.all.len()));
            self.helpers_batches.push(Batch::default());
        }
        helpers.min(self.helpers_batches.len())
    }
}

impl<P: Packing> Drop for LayeredSearch<'_, '_, P> {
    fn drop(&mut self) {
        self.pool.with_budget(|budget| budget.refund(self.helpers_batches.len() * HELPER_BYTES));
        self.workers.drain(..).for_each(|worker| worker.leave(self.pool));
    }
}
