//! How hard a puzzle is.

use std::cmp::Ordering;

use flipull_engine::{Position, Puzzle, Replay};
use games_parse::Dice;

const PLAYS: usize = 1000;

pub struct Rated {
    pub puzzle: Puzzle,
    pub par: usize,
    /// Of plays that pick each fire at random, among those with different results.
    pub winning_share: f64,
}

impl Rated {
    /// The puzzle of `best`, a shortest win.
    pub fn new(best: &Replay, dice: &mut Dice) -> Self {
        let wins = (0..PLAYS).filter(|_| wins_by_chance(best.puzzle(), dice)).count();
        // One more of each keeps the share over 0.
        let winning_share = (wins + 1) as f64 / (PLAYS + 1) as f64;
        Self { puzzle: best.puzzle().clone(), par: best.fires().len(), winning_share }
    }

    /// A fire more in par counts as much as halving the share of plays that win.
    pub fn by_difficulty(&self, other: &Self) -> Ordering {
        let difficulty = |rated: &Self| (1_u64 << rated.par) as f64 / rated.winning_share;
        difficulty(self).total_cmp(&difficulty(other))
    }
}

fn wins_by_chance(puzzle: &Puzzle, dice: &mut Dice) -> bool {
    let mut position = puzzle.start();
    while !puzzle.is_won(position) {
        let mut results: Vec<Position> = Vec::new();
        for (_, shot) in puzzle.legal_fires(position) {
            if !results.contains(&shot.after()) {
                results.push(shot.after());
            }
        }
        if results.is_empty() {
            return false;
        }
        position = results[dice.below(results.len())];
    }
    true
}
