//! The best way for the kinds to share the spare blocks.
//!
//! A list of needs has the fires that a kind needs with 0, 1, 2, ... spare blocks. The list of two
//! kinds together is their min-plus convolution: for each number of blocks, the least sum over the
//! ways to split it. That is done for `LANES` positions side by side, so each step is one vector
//! instruction.

use std::array;

/// One entry of a list of needs, for each of `LANES` positions.
pub(super) type Entry<const LANES: usize> = [u8; LANES];

/// Fills `both` with the list of `a` and `b` together. It takes as many entries as `both` has.
#[inline(always)]
pub(super) fn together<const LANES: usize>(
    a: &[Entry<LANES>],
    b: &[Entry<LANES>],
    both: &mut [Entry<LANES>],
) {
    for (spare, both) in both.iter_mut().enumerate() {
        *both = least_sum(&a[..=spare], &b[..=spare]);
    }
}

/// What `a` and `b` need together with all the spare blocks: the last entry of their list.
#[inline(always)]
pub(super) fn least_sum<const LANES: usize>(
    a: &[Entry<LANES>],
    b: &[Entry<LANES>],
) -> Entry<LANES> {
    let mut least = [u8::MAX; LANES];
    for (a, b) in a.iter().zip(b.iter().rev()) {
        least = lesser(least, array::from_fn(|lane| a[lane].saturating_add(b[lane])));
    }
    least
}

#[inline(always)]
pub(super) fn lesser<const LANES: usize>(a: Entry<LANES>, b: Entry<LANES>) -> Entry<LANES> {
    array::from_fn(|lane| a[lane].min(b[lane]))
}
