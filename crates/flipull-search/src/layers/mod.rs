//! The layered search: it goes by the number of blocks left.
//!
//! Every fire removes a block. So once all positions with more blocks are expanded, every way to a
//! position is known. Each is expanded once, and a layer that is done can be forgotten.
//!
//! | as a | it expands | and keeps, of the ways to a position |
//! |---|---|---|
//! | beam | the most promising few of each layer | the least [`Play`] |
//! | proof | all that may lead to a wanted win | the same |
//! | count | the same | the number of the shortest, as [`Ways`] |
//!
//! A layer is split into parts by a hash of the pile's shape. Repeats share a part, which is small enough
//! to merge in the cache. The parts do not depend on each other, so threads take them one by one. The
//! order of merging does not matter, and the bound changes only between layers. So neither the positions
//! that are expanded nor the win that is found depend on the threads.

mod beam;
mod layer;
mod merger;
mod play;
mod ways;

use std::sync::{Mutex, PoisonError};
use std::{iter, mem};

pub(crate) use self::beam::Beam;
pub(crate) use self::layer::Wanted;
use self::layer::{Layer, Tag};
use self::merger::Merger;
pub(crate) use self::play::Play;
pub(crate) use self::ways::Ways;
use crate::batch::Expander;
use crate::outcome::StopReason;
use crate::problem::Problem;
use crate::storage::list::{Buckets, List};
use crate::storage::memory::{self, Pool};
use crate::storage::node::{Key, Label, Node};
use crate::storage::packing::Packing;
use crate::storage::positions::PARENTS;
use crate::work::{Job, Work};

/// What a helper keeps resident beside its pages and its merger, and what it maps with its stack.
const HELPER_BYTES: usize = 1 << 20;
const HELPER_MAPPED_BYTES: usize = 3 << 20;

/// How much of each layer is expanded, and how that is shared.
#[derive(Clone, Copy)]
pub(crate) struct Breadth {
    pub(crate) beam: Option<Beam>,
    /// Into how many parts a layer is split.
    pub(crate) parts: usize,
    /// With fewer nodes of a layer than this for it, a thread is not worth starting.
    pub(crate) nodes_per_thread: usize,
}

/// The parts of a layer that no thread has taken yet, each as a list of every worker.
type Parts<'p, P, T> = Mutex<Vec<Vec<List<'p, Node<P, T>>>>>;

fn take_part<'p, P: Packing, T>(parts: &Parts<'p, P, T>) -> Option<Vec<List<'p, Node<P, T>>>> {
    parts.lock().unwrap_or_else(PoisonError::into_inner).pop()
}

/// What a thread keeps from layer to layer.
struct Worker<'p, P: Packing, T: Tag> {
    /// For each number of blocks, a list for each part.
    buckets: Buckets<'p, Node<P, T>>,
    merger: Merger<'p>,
    /// All its wins, merged.
    wins: T,
    is_complete: bool,
}

impl<'p, P: Packing, T: Tag> Worker<'p, P, T> {
    fn new(pool: &'p Pool<'p>) -> Self {
        Self {
            buckets: Buckets::new(pool),
            merger: Merger::new(pool),
            wins: T::NONE,
            is_complete: true,
        }
    }

    /// Expands parts of `layer` until none is left.
    fn expand_parts(
        &mut self,
        layer: &Layer<'_>,
        parts: &Parts<'p, P, T>,
        expander: &mut Expander,
        work: &mut Work<'_>,
    ) -> Result<(), StopReason> {
        while let Some(part) = take_part::<P, T>(parts) {
            let nodes = self.merger.merge::<P, T>(part)?;
            let kept = layer.beam.map_or(nodes.len(), |beam| beam.select::<P, T>(nodes, layer));
            self.is_complete &= kept == nodes.len();
            for batch in nodes[..kept].chunks(PARENTS) {
                work.poll()?;
                work.stats.expansions += batch.len() as u64;
                T::expand::<P>(batch, layer, expander, &mut self.buckets, &mut self.wins)?;
            }
        }
        Ok(())
    }
}

pub(crate) struct Layers<'a, 'p, P: Packing, T: Tag> {
    problem: Problem<'a>,
    breadth: Breadth,
    pool: &'p Pool<'p>,
    /// The first is this thread's.
    workers: Vec<Worker<'p, P, T>>,
    /// The blocks of the next layer.
    blocks: u32,
}

impl<'a, 'p, P: Packing, T: Tag> Layers<'a, 'p, P, T> {
    pub(crate) fn new(
        problem: Problem<'a>,
        breadth: Breadth,
        pool: &'p Pool<'p>,
    ) -> Result<Self, StopReason> {
        let (mut worker, blocks) = (Worker::new(pool), problem.start.planes.blocks());
        let start = Key::<P>::new(problem.start.planes, Label::default()).join(T::START);
        worker.buckets.extend([(blocks * breadth.parts as u32, start)])?;
        Ok(Self { problem, breadth, pool, workers: vec![worker], blocks })
    }

    /// The wins so far, merged.
    pub(crate) fn wins(&self) -> Option<T> {
        let wins = self.workers.iter().map(|worker| worker.wins);
        wins.filter(|wins| wins.fires() != T::NONE.fires()).reduce(T::merged)
    }

    /// Whether it has left no position out.
    pub(crate) fn is_complete(&self) -> bool {
        self.workers.iter().all(|worker| worker.is_complete)
    }

    /// How many nodes the next layer has, repeats included, unless there is none.
    pub(crate) fn next_size(&self) -> Option<usize> {
        let parts = self.breadth.parts;
        let lists = self.workers.iter().flat_map(|worker| {
            worker.buckets.lists.iter().skip(self.blocks as usize * parts).take(parts)
        });
        (self.blocks > 0).then(|| lists.map(List::len).sum())
    }

    /// Expands the next layer, in search of `wanted` wins, on as many threads as are spare.
    pub(crate) fn expand_layer(
        &mut self,
        wanted: Wanted,
        expander: &mut Expander,
        work: &mut Work<'_>,
    ) -> Result<(), StopReason> {
        let Breadth { beam, parts, nodes_per_thread } = self.breadth;
        let useful = (self.next_size().unwrap_or(0) / nodes_per_thread).min(parts - 1);
        let spare = work.options.spare_threads.as_ref().map(|spare| spare.take(useful));
        let helpers = self.hire(spare.as_ref().map_or(0, |spare| spare.threads));

        let layer = &Layer::new(self.problem, self.blocks, wanted, beam, parts);
        let parts = &Mutex::new(self.take_parts());
        let (instructions, aim) = (expander.instructions, &expander.aim.clone());
        let (own, others) = self.workers.split_at_mut(1);
        let others = others[..helpers].iter_mut().map(|worker| -> Job<'_> {
            Box::new(|work| {
                worker.expand_parts(
                    layer,
                    parts,
                    &mut Expander::new(instructions, aim.clone()),
                    work,
                )
            })
        });
        let own = Box::new(|work: &mut Work<'_>| own[0].expand_parts(layer, parts, expander, work));
        let result = work.with_helpers(own, others.collect());
        // A stop leaves some.
        iter::from_fn(|| take_part::<P, T>(parts))
            .flatten()
            .for_each(|list| list.give_back(self.pool));
        work.stats.memory = work.stats.memory.max(self.pool.peak());
        result
    }

    /// Those of the next layer, which is then past.
    fn take_parts(&mut self) -> Vec<Vec<List<'p, Node<P, T>>>> {
        let first = self.blocks as usize * self.breadth.parts;
        self.blocks -= 1;
        let part = |bucket: usize| {
            let lists =
                self.workers.iter_mut().filter_map(|worker| worker.buckets.lists.get_mut(bucket));
            Vec::from_iter(lists.filter(|list| !list.is_empty()).map(mem::take))
        };
        (first..first + self.breadth.parts).map(part).filter(|part| !part.is_empty()).collect()
    }

    /// Sets up workers for as many of these `helpers` as the memory allows, and returns that number.
    fn hire(&mut self, helpers: usize) -> usize {
        if helpers == 0 || memory::check_room(helpers * HELPER_MAPPED_BYTES).is_err() {
            return 0;
        }
        while self.workers.len() <= helpers && self.pool.charge(HELPER_BYTES).is_ok() {
            self.workers.push(Worker::new(self.pool));
        }
        helpers.min(self.workers.len() - 1)
    }
}

impl<P: Packing, T: Tag> Drop for Layers<'_, '_, P, T> {
    fn drop(&mut self) {
        self.pool.refund((self.workers.len() - 1) * HELPER_BYTES);
        let lists = self.workers.iter_mut().flat_map(|worker| worker.buckets.lists.drain(..));
        lists.for_each(|list| list.give_back(self.pool));
    }
}
