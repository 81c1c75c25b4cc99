//! The goal distances of a state in a game of one kind.

use std::collections::HashMap;

/// Entry `spare` is the fewest fires that leave at most `spare + 1` blocks, the hand included.
/// Entries past `N` are 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Distances<const N: usize>([u8; N]);

impl<const N: usize> Distances<N> {
    /// More fires than any board lasts. A full last column of a kind that is not held needs this.
    const NEVER: u8 = 50;

    /// What `blocks` blocks need if they make no move.
    pub fn standing_still(blocks: usize) -> Self {
        Self(std::array::from_fn(|spare| if blocks <= spare + 1 { 0 } else { Self::NEVER }))
    }

    /// Also allows a move that costs `fires`, and leads to a state that needs `next`.
    pub fn allow(&mut self, fires: u8, next: Self) {
        self.0 = std::array::from_fn(|i| self.0[i].min(next.0[i] + fires));
    }

    pub fn padded(self, length: usize) -> impl Iterator<Item = u8> {
        self.0.into_iter().chain(std::iter::repeat(0)).take(length)
    }
}

/// What a pile needs when the hand is of another kind, and when it is of this one.
pub type Class<const N: usize> = [Distances<N>; 2];

/// The distinct classes of the piles with one number of blocks. A byte is enough to name one.
#[derive(Clone, Default)]
pub struct Classes<const N: usize> {
    list: Vec<Class<N>>,
    bytes: HashMap<Class<N>, u8>,
}

impl<const N: usize> Classes<N> {
    pub fn byte(&mut self, class: Class<N>) -> u8 {
        *self.bytes.entry(class).or_insert_with(|| {
            self.list.push(class);
            u8::try_from(self.list.len() - 1).expect("at most 256 classes of one size")
        })
    }

    pub fn get(&self, byte: u8) -> &Class<N> {
        &self.list[usize::from(byte)]
    }

    pub fn all(&self) -> impl Iterator<Item = (u8, &Class<N>)> {
        (0..=u8::MAX).zip(&self.list)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_lowers_only_the_entries_that_it_helps() {
        let mut distances = Distances::<4>::standing_still(3);
        distances.allow(1, Distances::standing_still(2));
        assert_eq!(distances.0, [Distances::<4>::NEVER, 1, 0, 0]);
    }

    #[test]
    fn equal_classes_share_a_byte() {
        let mut classes = Classes::<4>::default();
        let bytes = [2, 3, 2].map(|blocks| classes.byte([Distances::standing_still(blocks); 2]));
        assert_eq!(bytes, [0, 1, 0]);
    }
}
