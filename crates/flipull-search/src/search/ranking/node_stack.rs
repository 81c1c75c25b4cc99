use bytemuck::Pod;

use crate::search::batch::{CHILDREN, PARENTS};

/// A stack that is pushed to without a branch.
#[derive(Debug, Default)]
pub(super) struct NodeStack<Node> {
    nodes: Vec<Node>,
    height: usize,
}

impl<Node: Pod> NodeStack<Node> {
    pub(super) fn len(&self) -> usize {
        self.height
    }

    /// Makes room for the children of a batch.
    #[inline(always)]
    pub(super) fn reserve(&mut self) {
        if self.nodes.len() < self.height + CHILDREN {
            self.nodes.resize(2 * (self.height + CHILDREN), Node::zeroed());
        }
    }

    /// A node that is not wanted is written too, and the next overwrites it.
    #[inline(always)]
    pub(super) fn push(&mut self, node: Node, is_wanted: bool) {
        self.nodes[self.height] = node;
        self.height += usize::from(is_wanted);
    }

    #[inline(always)]
    pub(super) fn pop_batch(&mut self) -> &[Node] {
        let popped = self.height.saturating_sub(PARENTS)..self.height;
        self.height = popped.start;
        &self.nodes[popped]
    }
}
