//! Seeded random cases that the reference solver answers in a moment.

use std::ops::RangeInclusive;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::reference::Game;

const CASES: usize = 300;

struct Dice(ChaCha8Rng);

impl Dice {
    fn roll(&mut self, range: RangeInclusive<usize>) -> usize {
        *range.start() + self.0.next_u32() as usize % range.count()
    }

    fn letters(&mut self, alphabet: &str, count: usize) -> String {
        (0..count)
            .map(|_| char::from(alphabet.as_bytes()[self.roll(0..=alphabet.len() - 1)]))
            .collect()
    }
}

pub fn deal(game: Game, seed: u64) -> String {
    let mut dice = Dice(ChaCha8Rng::seed_from_u64(seed));
    match game {
        Game::Colorville => {
            (0..CASES).map(|_| colorville(&mut dice)).collect::<String>() + "0 0 0\n"
        }
        Game::Flipull => {
            (1..=CASES).map(|number| flipull(&mut dice, number)).collect::<String>() + "0\n"
        }
    }
}

fn colorville(dice: &mut Dice) -> String {
    let colors = &"RGBYPOZA"[..dice.roll(1..=8)];
    let (players, squares, cards) = (dice.roll(1..=4), dice.roll(1..=79), dice.roll(1..=120));
    let board = dice.letters(colors, squares);
    let deck: String = (0..cards)
        .map(|_| dice.letters(colors, 1).repeat(1 + dice.roll(0..=3) / 3) + "\n")
        .collect();
    format!("{players} {squares} {cards}\n{board}\n{deck}")
}

fn flipull(dice: &mut Dice, number: usize) -> String {
    let size = 4 + dice.roll(0..=5) / 5;
    let kinds = &"TO#X"[..dice.roll(2..=7).min(4)];
    let target = if dice.roll(0..=1) == 0 { 3 } else { dice.roll(3..=size * size - 1) };
    let hand = dice.letters("TO#XM", 1);
    let rows: String = (0..size).map(|_| dice.letters(kinds, size) + "\n").collect();
    let is_shuffled = dice.roll(0..=3) == 0;
    let lane = |step: usize| match if is_shuffled { dice.roll(1..=12) } else { step } {
        _ if dice.roll(0..=9) == 0 => "X".into(),
        row @ ..=6 => format!("r{row}"),
        high => format!("c{}", high - 6),
    };
    let ladder: Vec<String> = (1..=12).map(lane).collect();
    format!("{size} {target} {hand}\nrandom-{number}\n{rows}{}\n", ladder.join(" "))
}
