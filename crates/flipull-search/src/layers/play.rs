//! The tag of a search for a win.

use std::ops::ControlFlow;

use super::layer::{Layer, Tag, Wanted};
use crate::batch::{Child, Estimate, Expander, NOWHERE};
use crate::cost::Fires;
use crate::outcome::StopReason;
use crate::storage::list::Buckets;
use crate::storage::node::{Key, Label, Node, STEP_BITS};
use crate::storage::packing::Packing;

/// The number of its fires, and under that its first steps, the first one highest. No layer is kept, so
/// there is no way back through them. The later steps take another, much shorter search.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Play(u32);

impl Play {
    const STEPS: u32 = 6;
    const FIRES_SHIFT: u32 = Self::STEPS * STEP_BITS;

    #[inline(always)]
    pub(crate) fn length(self) -> u32 {
        self.0 >> Self::FIRES_SHIFT
    }

    pub(crate) fn first_steps(self) -> impl Iterator<Item = u8> {
        let step = move |nth| ((self.0 >> (nth * STEP_BITS)) % (1 << STEP_BITS)) as u8;
        (0..Self::STEPS).rev().map(step).take_while(|&step| step != 0)
    }

    /// The play to `child`. A step that there is no room for is shifted out.
    #[inline(always)]
    fn to(child: Child) -> Self {
        let step = u32::from(child.label.step()) << (Self::FIRES_SHIFT - STEP_BITS)
            >> (STEP_BITS * Self(child.tag).length().min(Self::STEPS));
        Self(child.tag + (1 << Self::FIRES_SHIFT) + step)
    }

    /// Gives the bucket, the label and the tag of a child.
    #[inline(always)]
    fn placing(layer: &Layer<'_>) -> impl Fn(Child) -> (u32, Label, u32) + use<> {
        let place = layer.placing();
        #[inline(always)]
        move |child| {
            let play = Self::to(child);
            let (bucket, label) = place(child.planes, play.length(), child.estimate);
            (bucket, label, play.0)
        }
    }
}

impl Tag for Play {
    const START: Self = Self(0);
    const NONE: Self = Self(!0);

    #[inline(always)]
    fn fires(self) -> u32 {
        self.length()
    }

    #[inline(always)]
    fn merged(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    fn expand<P: Packing>(
        batch: &[Node<P, Self>],
        layer: &Layer<'_>,
        expander: &mut Expander,
        buckets: &mut Buckets<'_, Node<P, Self>>,
        wins: &mut Self,
    ) -> Result<(), StopReason> {
        let (set, place) = (expander.instructions, Self::placing(layer));
        expander.parents.take(batch.iter().map(Key::<P>::split).map(|(key, play)| (key, play.0)));
        let children = expander.expand::<P, _>(
            layer.problem.rules,
            layer.moves,
            layer.estimate,
            &Fires,
            &mut |_, win| {
                let play = Self::to(win);
                if matches!(layer.wanted, Wanted::Exactly(fires) if play.length() < fires) {
                    return ControlFlow::Continue(());
                } else if play.length() <= layer.wanted.most_fires() {
                    *wins = wins.merged(play);
                }
                ControlFlow::Break(())
            },
        );
        let cast = |(bucket, node)| (bucket, bytemuck::cast(node));
        match layer.estimate {
            Estimate::Informed => buckets.extend(children.nodes::<P>(set, place).map(cast)),
            // Next to none is left out, so a branch costs less than a pass that picks them.
            Estimate::Blind => buckets.extend(
                children
                    .all_nodes::<P>(set, place)
                    .filter(|&(bucket, _)| bucket != NOWHERE)
                    .map(cast),
            ),
        }
    }
}
