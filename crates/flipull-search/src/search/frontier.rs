//! The positions that wait to be expanded: A*'s open list, as a bucket queue.
//!
//! A layer holds the positions with about the same estimate of the whole cost, f. Layers are emptied
//! in order, and no position enters one that is past. That is sound because a win through a
//! position is also a win through its parent, so it costs at least the parent's estimate. Hence
//! every win not yet seen costs at least the start of the current layer.
//!
//! Within a layer the positions nearest to a win come first. That only matters in the last layer,
//! of which it leaves nearly all unexpanded.

use std::ops::Range;

use bytemuck::Pod;
use flipull_engine::bits::Planes;

use crate::search::cost::Cost;
use crate::search::memory::{Memory, OutOfMemory};
use crate::search::node::Label;
use crate::search::stack::Stack;

/// The bucket of a position that is not worth queueing.
const NOWHERE: u32 = u32::MAX;

/// Decides which bucket a position goes to, if any.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Priority {
    pub(crate) layer: u32,
    /// The cost of the best win so far.
    pub(crate) cost_to_beat: u32,
    pub(crate) most_fires: u8,
}

impl Priority {
    /// For a position that is not won, and that needs at least `fires` more.
    #[inline(always)]
    pub(crate) fn bucket<C: Cost>(self, cost: &C, planes: Planes, label: Label, fires: u8) -> u32 {
        let fires = fires.max(1);
        let estimate = label.cost() + cost.remaining(fires, planes, label.step());
        let is_allowed = label.fires() + u32::from(fires) <= u32::from(self.most_fires);
        let layer = (estimate / C::LAYER_WIDTH).max(self.layer);
        let bucket =
            layer * C::BUCKETS_PER_LAYER + u32::from(fires - 1).min(C::BUCKETS_PER_LAYER - 1);
        if is_allowed & (estimate < self.cost_to_beat) { bucket } else { NOWHERE }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Frontier<Node> {
    buckets: Vec<Stack<Node>>,
    popped: Vec<Node>,
    buckets_per_layer: usize,
    layer: usize,
}

impl<Node: Pod + Default> Frontier<Node> {
    pub(crate) fn restart(&mut self, buckets_per_layer: usize) {
        self.buckets.iter_mut().for_each(Stack::clear);
        (self.buckets_per_layer, self.layer) = (buckets_per_layer, 0);
    }

    pub(crate) fn layer(&self) -> usize {
        self.layer
    }

    /// How many positions the current layer has.
    pub(crate) fn layer_size(&self) -> usize {
        let layer = self.buckets.iter().skip(self.layer * self.buckets_per_layer);
        layer.take(self.buckets_per_layer).map(Stack::len).sum()
    }

    /// Frees the buffers of layers that are past.
    pub(crate) fn free_layers(&mut self, layers: Range<usize>) {
        self.buckets[layers.start * self.buckets_per_layer..layers.end * self.buckets_per_layer]
            .fill_with(Stack::default);
    }

    /// Adds each node to its bucket, which a [`Priority`] chose.
    #[inline(always)]
    pub(crate) fn extend(
        &mut self,
        nodes: impl Iterator<Item = (u32, Node)>,
        memory: &mut Memory,
    ) -> Result<(), OutOfMemory> {
        let mut buckets = &mut self.buckets[..];
        for (bucket, node) in nodes {
            if bucket as usize >= buckets.len() {
                if bucket == NOWHERE {
                    continue;
                }
                self.grow(bucket as usize);
                buckets = &mut self.buckets;
            }
            buckets[bucket as usize].push(node, memory)?;
        }
        Ok(())
    }

    /// Goes to the first layer that has a position, and tells whether there is one.
    pub(crate) fn advance(&mut self) -> bool {
        let start = self.layer * self.buckets_per_layer;
        let skipped = self.buckets.iter().skip(start).position(|bucket| !bucket.is_empty());
        skipped.inspect(|skipped| self.layer += skipped / self.buckets_per_layer).is_some()
    }

    /// Takes up to `wanted` positions of the current layer.
    pub(crate) fn pop(&mut self, wanted: usize, memory: &mut Memory) -> &[Node] {
        let out = &mut self.popped;
        out.clear();
        let layer = self.buckets.iter_mut().skip(self.layer * self.buckets_per_layer);
        for bucket in layer.take(self.buckets_per_layer).filter(|bucket| !bucket.is_empty()) {
            bucket.pop_into(out, wanted, memory);
            if out.len() == wanted {
                break;
            }
        }
        out
    }

    #[cold]
    fn grow(&mut self, bucket: usize) {
        self.buckets.resize_with(bucket + 1, Stack::default);
    }
}
