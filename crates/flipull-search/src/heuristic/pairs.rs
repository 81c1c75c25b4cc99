//! A short cut for the common case: three or four kinds that share a few spare blocks, and no wildcard.
//!
//! Short lists are few, about a hundred, so the convolution of every pair of them fits a table. A position
//! then needs two entries of that, and one last split between the two pairs.

use std::array;

use flipull_tables::{Place, Table};

/// The most entries of a short list.
pub(super) const LENGTH: usize = 8;
/// No database has more short lists than this.
const MOST_LISTS: usize = 145;

pub(super) type List = [u8; LENGTH];
/// By two numbers of lists. It has room for any two bytes, which spares a check of each index.
type ByPair = [List; (MOST_LISTS + 1) << u8::BITS];

#[derive(Debug, bytemuck::Zeroable)]
pub(super) struct Pairs {
    /// The number of each list, by whether the kind is held and by its class.
    numbers: [[u8; Table::CLASSES]; 2],
    /// What the held kind and another need together.
    with_held: ByPair,
    /// What two other kinds need together, from the most spare blocks down.
    others_reversed: ByPair,
}

impl Pairs {
    /// For the first `length` entries of the lists that `list_of` gives for each class of `table`.
    pub(super) fn new(
        table: Table,
        length: usize,
        list_of: impl Fn(usize, bool) -> List,
    ) -> Box<Self> {
        // List 0 is that of a kind that is not there.
        let (mut pairs, mut distinct) =
            (bytemuck::zeroed_box::<Self>(), [vec![[0; LENGTH]], vec![]]);
        for (class, _) in table.classes() {
            for (held, distinct) in distinct.iter_mut().enumerate() {
                let mut list = list_of(class, held == 1);
                list[length..].fill(u8::MAX);
                let number = distinct.iter().position(|&known| known == list);
                pairs.numbers[held][class] = number.unwrap_or(distinct.len()) as u8;
                distinct.extend(number.is_none().then_some(list));
                assert!(distinct.len() <= MOST_LISTS);
            }
        }
        let [loose, held] = &distinct;
        for (second, b) in (0..).zip(loose) {
            for (first, a) in (0..).zip(held) {
                pairs.with_held[pair(first, second)] = convolution(a, b, length);
            }
            for (first, a) in (0..).zip(loose) {
                let both = &mut pairs.others_reversed[pair(first, second)];
                *both = convolution(a, b, length);
                both[..length].reverse();
            }
        }
        pairs
    }

    /// Sets each of `sums` to what the kinds at `places` need together. The first is held.
    #[inline(never)]
    pub(super) fn least_sums<const KINDS: usize>(
        &self,
        table: Table,
        places: [&[Place]; KINDS],
        sums: &mut [u8],
    ) {
        let places = places.map(|places| &places[..sums.len()]);
        for (index, sum) in sums.iter_mut().enumerate() {
            let number = |kind: usize| {
                self.numbers[usize::from(kind == 0)][table.class(places[kind][index])]
            };
            let a = &self.with_held[pair(number(0), number(1))];
            let b = &self.others_reversed[pair(if KINDS > 3 { number(3) } else { 0 }, number(2))];
            *sum = a.iter().zip(b).map(|(a, b)| a.saturating_add(*b)).fold(u8::MAX, u8::min);
        }
    }
}

#[inline(always)]
fn pair(first: u8, second: u8) -> usize {
    usize::from(first) * MOST_LISTS + usize::from(second)
}

/// Its entries from `length` on are too great to be the least.
fn convolution(a: &List, b: &List, length: usize) -> List {
    // For each number of spare blocks that `a` gets, `b` moves up by an entry.
    let (mut both, mut rest) = ([u8::MAX; LENGTH], u64::from_le_bytes(*b));
    for own in a {
        let sums = rest.to_le_bytes().map(|other| own.saturating_add(other));
        both = array::from_fn(|spare| both[spare].min(sums[spare]));
        rest = rest << u8::BITS | u64::from(u8::MAX);
    }
    both[length..].fill(u8::MAX);
    both
}
