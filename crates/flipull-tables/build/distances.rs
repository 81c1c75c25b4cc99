//! The goal distances of a state in a game of one kind.

use crate::layout::LIST_LENGTH;

/// Entry `spare` is the fewest fires that leave at most `spare + 1` blocks, the hand included.
/// Entries past `N` are 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Distances<const N: usize>([u8; N]);

impl<const N: usize> Distances<N> {
    /// More fires than any board lasts, and more parts of fires than any kind needs. A full last column of a kind that is not held needs this.
    const NEVER: u8 = 200;

    /// What `blocks` blocks need if they make no move.
    pub fn standing_still(blocks: usize) -> Self {
        Self(std::array::from_fn(|spare| if blocks <= spare + 1 { 0 } else { Self::NEVER }))
    }

    /// Also allows a move that costs `fires`, and leads to a state that needs `next`.
    #[inline(always)]
    pub fn allow(&mut self, fires: u8, next: &Self) {
        self.0.iter_mut().zip(&next.0).for_each(|(own, next)| *own = (*own).min(next + fires));
    }

    pub fn is_at_most(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(true, |holds, (own, other)| holds & (own <= other))
    }

    pub fn padded(self, length: usize) -> impl Iterator<Item = u8> {
        self.0.into_iter().chain(std::iter::repeat(0)).take(length)
    }
}

/// What a pile needs when the hand is of another kind, and when it is of this one.
pub type Class<const N: usize> = [Distances<N>; 2];

/// A solved game: a byte for each state, which names its class among those with as many blocks.
pub struct Solved<const N: usize> {
    pub bytes: Vec<u8>,
    /// By number of blocks.
    pub classes: Vec<Vec<Class<N>>>,
}

impl<const N: usize> Solved<N> {
    pub fn new() -> Self {
        Self { bytes: Vec::new(), classes: vec![Vec::new(); LIST_LENGTH] }
    }

    /// Adds the next state.
    pub fn push(&mut self, blocks: usize, class: Class<N>) {
        let known = &mut self.classes[blocks];
        // Neighbours often share a class.
        let last = self
            .bytes
            .last()
            .map(|&byte| usize::from(byte))
            .filter(|&byte| known.get(byte) == Some(&class));
        let byte =
            last.or_else(|| known.iter().position(|other| *other == class)).unwrap_or_else(|| {
                known.push(class);
                known.len() - 1
            });
        self.bytes.push(u8::try_from(byte).expect("at most 256 classes of one size"));
    }

    #[inline(always)]
    pub fn class(&self, state: usize, blocks: usize) -> &Class<N> {
        &self.classes[blocks][usize::from(self.bytes[state])]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_lowers_only_the_entries_that_it_helps() {
        let mut distances = Distances::<4>::standing_still(3);
        distances.allow(1, &Distances::standing_still(2));
        assert_eq!(distances.0, [Distances::<4>::NEVER, 1, 0, 0]);
    }

    #[test]
    fn equal_classes_share_a_byte() {
        let mut game = Solved::<4>::new();
        for blocks in [2, 3, 2] {
            game.push(0, [Distances::standing_still(blocks); 2]);
        }
        assert_eq!(game.bytes, [0, 1, 0]);
    }
}
