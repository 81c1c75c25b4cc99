//! What the judge needs to know of a game.

use std::fmt::Debug;

use flipull_search::{Options, Solver, StopReason};
use games_parse::{Dice, Verdict};

use crate::package::Materials;

/// A game as a contest problem: [`Colorville`](crate::Colorville) or [`Flipull`](crate::Flipull).
///
/// If the system refuses a search the memory to deal a case, that is a panic whose payload is the
/// [`StopReason`]. Going on would give other cases for the seed.
pub trait Problem: Details<Self::Case> {
    /// One case of a contest file.
    type Case: Clone + Debug + PartialEq;

    /// A valid file's worth of cases that exercise every rule, the same for a seed in every release.
    fn corners(seed: u64) -> Vec<Self::Case>;

    /// A valid file's worth of random cases that a plain solution answers quickly.
    fn random(seed: u64) -> Vec<Self::Case>;

    /// The text of a contest file, in the statement's layout.
    fn file(cases: &[Self::Case]) -> String;
}

/// The part that only this crate calls or implements.
pub trait Details<Case> {
    /// Smaller is simpler.
    type Size: Ord;

    /// What follows the title of the right answer to `case`.
    fn answer(case: &Case, solver: &mut Solver, options: &Options) -> Result<String, StopReason>;

    /// What the answer to `case` starts with, where it has this number.
    fn title(number: usize, case: &Case) -> String;

    /// Whether the answer to a case starts at the first of `words`.
    fn starts_answer(words: &[&str]) -> bool;

    fn check(input: &str, output: &[u8], answer: &str) -> Verdict;

    /// The size of `case`, if it is within the statement's limits.
    fn size(case: &Case) -> Option<Self::Size>;

    /// Cases that differ from `case` in one way, the boldest change first. Any may be invalid.
    fn variants(case: &Case) -> Vec<Case>;

    /// Many small cases of every sort, which may fail as `case` does.
    fn small_cases(case: &Case) -> Vec<Case>;

    /// Each file has a seed of its own from `dice`, and shows none.
    fn materials(dice: &mut Dice) -> Materials<Case>;
}
