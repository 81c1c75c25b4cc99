//! The positions that wait to be expanded: the open list, as a bucket queue.
//!
//! A contour is a run of buckets. Contours are emptied in order, each from its first bucket on, and no
//! position enters one that is past.

use std::marker::PhantomData;

use crate::cost::Cost;
use crate::outcome::StopReason;
use crate::storage::list::{Buckets, List};
use crate::storage::memory::Pool;
use crate::storage::node::Node;
use crate::storage::packing::Packing;
use crate::storage::positions::PARENTS;

/// The bucket for this estimate of the `whole` cost, and of the `fires` still needed.
#[inline(always)]
pub(super) fn bucket<C: Cost>(whole: u32, fires: u8) -> u32 {
    whole / C::CONTOUR_WIDTH * C::BUCKETS_PER_CONTOUR
        + u32::from(fires - 1).min(C::BUCKETS_PER_CONTOUR - 1)
}

pub(super) struct Open<'p, P: Packing, C> {
    buckets: Buckets<'p, Node<P>>,
    contour: u32,
    batch: Vec<Node<P>>,
    cost: PhantomData<C>,
}

impl<'p, P: Packing, C: Cost> Open<'p, P, C> {
    pub(super) fn new(pool: &'p Pool<'p>) -> Self {
        let batch = Vec::with_capacity(PARENTS);
        Self { buckets: Buckets::new(pool), contour: 0, batch, cost: PhantomData }
    }

    pub(super) fn extend(
        &mut self,
        nodes: impl IntoIterator<Item = (u32, Node<P>)>,
    ) -> Result<(), StopReason> {
        self.buckets.extend(nodes)
    }

    pub(super) fn len(&self) -> usize {
        self.buckets.lists.iter().map(List::len).sum()
    }

    /// A batch from the first contour that has a position, and the cost at which that contour starts, unless
    /// that is over `most_cost`.
    pub(super) fn pop(&mut self, most_cost: u32) -> Option<(u32, &[Node<P>])> {
        let Buckets { lists, supply } = &mut self.buckets;
        self.batch.clear();
        for contour in lists.chunks_mut(C::BUCKETS_PER_CONTOUR as usize).skip(self.contour as usize)
        {
            let least_cost =
                Some(self.contour * C::CONTOUR_WIDTH).filter(|&cost| cost <= most_cost)?;
            contour.iter_mut().for_each(|list| list.pop_into(&mut self.batch, PARENTS, supply));
            if !self.batch.is_empty() {
                return Some((least_cost, &self.batch));
            }
            self.contour += 1;
        }
        None
    }
}
