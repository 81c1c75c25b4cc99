//! The positions that wait to be expanded, in buckets.
//!
//! A layer holds the positions with about the same estimate of the whole cost. Layers are emptied
//! in order, and no position enters one that is past. That is sound because a win through a
//! position is also a win through its parent, so it costs at least the parent's estimate. Hence
//! every win not yet seen costs at least the start of the current layer.
//!
//! Within a layer the positions nearest to a win come first. That only matters in the last layer,
//! of which it leaves nearly all unexpanded.

use crate::memory::{Memory, OutOfMemory};
use crate::node::Node;
use crate::stack::Stack;

#[derive(Debug, Default)]
pub(crate) struct Frontier {
    buckets: Vec<Stack<Node>>,
    buckets_per_layer: usize,
    layer: usize,
}

impl Frontier {
    pub(crate) fn restart(&mut self, buckets_per_layer: usize) {
        self.buckets.iter_mut().for_each(Stack::clear);
        (self.buckets_per_layer, self.layer) = (buckets_per_layer, 0);
    }

    pub(crate) fn layer(&self) -> usize {
        self.layer
    }

    /// `bucket` is in the current layer or a later one.
    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        bucket: usize,
        node: Node,
        memory: &mut Memory,
    ) -> Result<(), OutOfMemory> {
        if bucket >= self.buckets.len() {
            self.grow(bucket);
        }
        self.buckets[bucket].push(node, memory)
    }

    /// Goes to the first layer that has a position, and tells whether there is one.
    pub(crate) fn advance(&mut self) -> bool {
        let start = self.layer * self.buckets_per_layer;
        let empty = self.buckets.iter().skip(start).position(|bucket| !bucket.is_empty());
        empty.inspect(|empty| self.layer += empty / self.buckets_per_layer).is_some()
    }

    /// Fills `out` with up to `wanted` positions of the current layer.
    pub(crate) fn pop(&mut self, out: &mut Vec<Node>, wanted: usize, memory: &mut Memory) {
        out.clear();
        let layer = self.buckets.iter_mut().skip(self.layer * self.buckets_per_layer);
        for bucket in layer.take(self.buckets_per_layer).filter(|bucket| !bucket.is_empty()) {
            bucket.pop_into(out, wanted, memory);
            if out.len() == wanted {
                break;
            }
        }
    }

    #[cold]
    fn grow(&mut self, bucket: usize) {
        self.buckets.resize_with(bucket + 1, Stack::default);
    }
}
