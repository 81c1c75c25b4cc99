//! The tag of a count of the shortest wins, once their length is known.
//!
//! A shortest win reaches each of its positions in the fewest fires, or a shorter win would exist. So
//! it is enough to know, for each position, those fewest fires and the number of ways with so few.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use flipull_engine::bits::Start;

use super::layer::{Layer, Tag};
use crate::batch::{Child, Expander, Moves};
use crate::cost::Fires;
use crate::outcome::StopReason;
use crate::storage::list::Buckets;
use crate::storage::node::{Key, Node};
use crate::storage::packing::Packing;

/// The fires, and under them the number of ways. With at most 12 fires to choose from, and fewer once the
/// blocks are few, no board has 2^120.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Ways(u128);

impl Ways {
    const FIRE: u128 = 1 << 120;

    pub(crate) fn number(self) -> u128 {
        self.0 % Self::FIRE
    }
}

impl Tag for Ways {
    const START: Self = Self(1);
    const NONE: Self = Self(!0);

    #[inline(always)]
    fn fires(self) -> u32 {
        (self.0 / Self::FIRE) as u32
    }

    #[inline(always)]
    fn merged(self, other: Self) -> Self {
        match self.fires().cmp(&other.fires()) {
            Ordering::Less => self,
            Ordering::Equal => Self(self.0 + other.number()),
            Ordering::Greater => other,
        }
    }

    fn expand<P: Packing>(
        batch: &[Node<P, Self>],
        layer: &Layer<'_>,
        expander: &mut Expander,
        buckets: &mut Buckets<'_, Node<P, Self>>,
        wins: &mut Self,
    ) -> Result<(), StopReason> {
        // A batch's tags are too small for the ways, so each is the parent's index.
        let parent = |child: Child| Key::<P>::split(&batch[child.tag as usize]);
        let ways_to = |child: Child| Self(parent(child).1.0 + Self::FIRE);
        expander
            .parents
            .take((0..batch.len()).map(|index| (Key::<P>::split(&batch[index]).0, index as u32)));
        let mut children = Vec::new();
        let others = expander.expand::<P, _>(
            layer.problem.rules,
            layer.moves,
            layer.estimate,
            &Fires,
            &mut |_, win| {
                children.push(win);
                ControlFlow::Break(())
            },
        );
        let (won, most_fires) = (children.len(), layer.wanted.most_fires());
        children.extend(others.filter::<P>(|child| {
            ways_to(child).fires() + u32::from(child.estimate.max(1)) <= most_fires
        }));

        let hand_after = |child: Child| match layer.moves {
            Moves::First(start) => hand_after(layer, start, child),
            _ => hand_after(layer, parent(child).0.planes().into(), child),
        };
        // Two fires with the same result are one. Each child links to the last one of its parent before it.
        let (mut last, mut earlier) = (vec![None; batch.len()], Vec::with_capacity(children.len()));
        let place = layer.placing();
        let nodes = children.iter().enumerate().filter_map(|(index, &child)| {
            earlier.push(last[child.tag as usize].replace(index));
            let is_twin = |other: Child| {
                other.planes == child.planes && hand_after(other) == hand_after(child)
            };
            if std::iter::successors(earlier[index], |&at| earlier[at])
                .any(|at| is_twin(children[at]))
            {
                return None;
            }
            let ways = ways_to(child);
            if index < won {
                *wins = wins.merged(ways);
                return None;
            }
            let (bucket, label) = place(child.planes, ways.fires(), child.estimate);
            Some((bucket, Key::<P>::new(child.planes, label).join(ways)))
        });
        buckets.extend(nodes)
    }
}

/// The hand in `child`, in the labels of its `parent`. Planes are relabelled for the hand, so two fires
/// with the same planes may still have different results.
fn hand_after(layer: &Layer<'_>, parent: Start, child: Child) -> Option<usize> {
    let flight = layer.problem.rules.fire(parent, child.label.step())?;
    Some(parent.planes.kind_at(if flight.swapped == 0 { flight.passed } else { flight.swapped }))
}
