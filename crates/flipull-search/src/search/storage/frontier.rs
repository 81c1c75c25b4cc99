//! The positions that wait to be expanded: the open list, as a bucket queue.
//!
//! A layer is a run of buckets. Layers are emptied in order, each from its first bucket on, and no
//! position enters one that is past.

use bytemuck::Pod;

use super::memory::{Memory, OutOfMemory};
use super::stack::Stack;

#[derive(Debug, Default)]
pub(crate) struct Frontier<Node> {
    buckets: Vec<Stack<Node>>,
    /// Those from this one on are left from earlier searches, and empty.
    in_use: usize,
    popped: Vec<Node>,
    buckets_per_layer: usize,
    layer: usize,
    /// The lowest bucket of its layer that a position has been taken from.
    pub(crate) least_taken: usize,
}

impl<Node: Pod + Default> Frontier<Node> {
    pub(crate) fn restart(&mut self, buckets_per_layer: usize) {
        self.buckets[..self.in_use].iter_mut().for_each(Stack::clear);
        (self.buckets_per_layer, self.layer) = (buckets_per_layer, 0);
        (self.in_use, self.least_taken) = (0, buckets_per_layer);
    }

    pub(crate) fn layer(&self) -> usize {
        self.layer
    }

    pub(crate) fn len(&self) -> usize {
        self.buckets[..self.in_use].iter().map(Stack::len).sum()
    }

    /// Adds each node to its bucket.
    #[inline(always)]
    pub(crate) fn extend(
        &mut self,
        nodes: impl Iterator<Item = (u32, Node)>,
        memory: &mut Memory,
    ) -> Result<(), OutOfMemory> {
        let mut buckets = &mut self.buckets[..self.in_use];
        for (bucket, node) in nodes {
            if bucket as usize >= buckets.len() {
                self.grow(bucket as usize);
                buckets = &mut self.buckets[..self.in_use];
            }
            buckets[bucket as usize].push(node, memory)?;
        }
        Ok(())
    }

    /// Goes to the first layer that has a position, and tells whether there is one.
    pub(crate) fn advance(&mut self) -> bool {
        let start = self.layer * self.buckets_per_layer;
        let skipped =
            self.buckets[..self.in_use].iter().skip(start).position(|bucket| !bucket.is_empty());
        skipped.inspect(|skipped| self.layer += skipped / self.buckets_per_layer).is_some()
    }

    /// Takes up to `wanted` positions of the current layer.
    pub(crate) fn pop(&mut self, wanted: usize, memory: &mut Memory) -> &[Node] {
        let out = &mut self.popped;
        out.clear();
        let layer =
            self.buckets[..self.in_use].iter_mut().skip(self.layer * self.buckets_per_layer);
        let buckets = layer.take(self.buckets_per_layer).enumerate();
        for (nth, bucket) in buckets.filter(|(_, bucket)| !bucket.is_empty()) {
            self.least_taken = self.least_taken.min(nth);
            bucket.pop_into(out, wanted, memory);
            if out.len() == wanted {
                break;
            }
        }
        out
    }

    #[cold]
    fn grow(&mut self, bucket: usize) {
        self.in_use = bucket + 1;
        self.buckets.resize_with(self.in_use.max(self.buckets.len()), Stack::default);
    }
}
