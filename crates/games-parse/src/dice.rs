//! The chance behind generated files.
//!
//! A seed must give the same file in every release. So the only source of chance is the raw output
//! of ChaCha8, and the way that it is cut to a range must never change.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

/// Seeded draws, the same on every platform.
#[derive(Debug)]
pub struct Dice(ChaCha8Rng);

impl Clone for Dice {
    fn clone(&self) -> Self {
        Self(ChaCha8Rng::deserialize_state(&self.0.serialize_state()))
    }
}

impl Dice {
    /// The draws of `seed`.
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// The next draw, from 0 to `count - 1`.
    pub fn below(&mut self, count: usize) -> usize {
        (self.0.next_u64() % count as u64) as usize
    }

    /// A seed for other dice. It tells nothing of these, or of the other seeds that they give.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in (1..items.len()).rev() {
            items.swap(index, self.below(index + 1));
        }
    }
}
