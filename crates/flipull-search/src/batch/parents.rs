//! The first passes: dropping repeats, and finding the legal moves.

use flipull_engine::bits::Rules;

use super::Moves;
use crate::cpu::{self, InstructionSet, VECTOR};
use crate::storage::node::{Key, Node};
use crate::storage::packing::{MOST_WORDS, Packing};
use crate::storage::positions::{Array, CHILDREN, PARENTS, Positions, store};
use crate::storage::transposition_table::TranspositionTable;

#[derive(Debug, bytemuck::Zeroable)]
pub(crate) struct Parents {
    slots: Array<u32, PARENTS>,
    /// An array for each word of the keys.
    keys: Array<[u64; PARENTS], MOST_WORDS>,
    tags: Array<u32, PARENTS>,
    pub(super) positions: Positions<PARENTS>,
    /// A bit for each legal move.
    legal: Array<u64, PARENTS>,
    /// The same in bytes: an array for the first eight moves, and one for the rest.
    flags: Array<[u8; PARENTS], 2>,
    /// A bit for each move that is legal in some parent.
    pub(super) some_legal: u64,
    count: usize,
}

impl Parents {
    /// Takes those of `nodes` that no key in the table `covers`: has their position, reached at least as
    /// well. It returns their tags. Each child gets its parent's, as the caller leaves it.
    #[inline(never)]
    pub(crate) fn admit<P: Packing>(
        &mut self,
        nodes: &[Node<P>],
        mut table: TranspositionTable<'_, P>,
        covers: impl Fn(Key<P>, Key<P>) -> bool,
    ) -> &mut [u32] {
        for (slot, node) in self.slots.iter_mut().zip(nodes) {
            *slot = table.index(Key::split(node).0);
            cpu::prefetch(table.slot(*slot));
        }
        let mut count = 0;
        for (&slot, node) in self.slots.iter().zip(nodes) {
            // Every node is written, and the next one overwrites a repeat. That spares a branch.
            let ((key, tag), index) = (Key::split(node), count % PARENTS);
            store::<P, PARENTS>(&mut self.keys, index, key.0);
            self.tags[index] = tag;
            count += usize::from(table.visit(slot, key, &covers));
        }
        self.count = count;
        &mut self.tags[..count]
    }

    /// Takes all of `nodes`, which have no repeats.
    pub(crate) fn take<P: Packing>(&mut self, nodes: impl ExactSizeIterator<Item = (Key<P>, u32)>) {
        self.count = nodes.len();
        for (index, (key, tag)) in (0..PARENTS).zip(nodes) {
            store::<P, PARENTS>(&mut self.keys, index, key.0);
            self.tags[index] = tag;
        }
    }

    /// Unpacks the parents, and finds the moves to make in each.
    #[inline(never)]
    pub(super) fn find_moves<P: Packing>(
        &mut self,
        set: InstructionSet,
        rules: &Rules,
        moves: Moves,
        tells_steps_apart: bool,
    ) {
        set.run(
            self,
            #[inline(always)]
            |_, parents| parents.unpack_and_try::<P>(rules, moves, tells_steps_apart),
        );
    }

    #[inline(always)]
    fn unpack_and_try<P: Packing>(&mut self, rules: &Rules, moves: Moves, tells_steps_apart: bool) {
        let padded = self.count.next_multiple_of(VECTOR).min(PARENTS);
        for index in 0..padded {
            let key = Key::<P>::from_fn(|word| self.keys[word][index]);
            self.positions.set::<P>(index, key.planes(), key.label(), self.tags[index]);
        }
        let (planes, legal) =
            (|index| self.positions.planes::<P>(index), &mut self.legal[..padded]);
        rules.find_legal_moves(planes, legal);
        match moves {
            Moves::Useful if !tells_steps_apart => {
                for (bit, cells) in repeats_of_column_1(rules) {
                    for (index, legal) in (0..padded).zip(&mut *legal) {
                        *legal &=
                            if planes(index).occupied & cells == 0 { !(1 << bit) } else { !0 };
                    }
                }
            }
            Moves::Tagged => {
                legal
                    .iter_mut()
                    .zip(&*self.tags)
                    .for_each(|(legal, &tag)| *legal &= u64::from(tag));
            }
            Moves::Useful | Moves::First(_) => {}
        }
        legal[self.count..].fill(0);
        self.some_legal = legal.iter().fold(0, |some, legal| some | legal);
        *self.flags = [[0; PARENTS]; 2];
        let [low, high] = &mut *self.flags;
        for ((low, high), &legal) in low.iter_mut().zip(high).zip(&*legal) {
            (*low, *high) = (legal as u8, (legal >> u8::BITS) as u8);
        }
    }

    /// Copies those in which the `nth` move is legal to `to`, as [`InstructionSet::select`] does.
    #[inline(always)]
    pub(super) fn select<P: Packing>(
        &self,
        set: InstructionSet,
        nth: usize,
        to: &mut Positions<CHILDREN>,
        at: usize,
    ) -> usize {
        let flags = (&self.flags[nth / 8], self.count);
        set.select(flags, nth % 8, &self.positions.0[..2 + P::WORDS], &mut *to.0, at)
    }
}

/// A row lane acts as column 1 unless there is a block in just one of the two. If column 1 is a
/// move, these are the bit of each such row, and those cells.
#[inline(always)]
fn repeats_of_column_1(rules: &Rules) -> impl Iterator<Item = (usize, u64)> {
    let lanes = || rules.moves().iter().map(|fired| fired.path.cells);
    let column_1 = lanes().find(|&cells| cells <= 0xFF).unwrap_or(0);
    let rows =
        lanes().enumerate().filter(move |&(_, cells)| cells & column_1 != 0 && cells != column_1);
    rows.map(move |(bit, cells)| (bit, cells ^ column_1))
}
