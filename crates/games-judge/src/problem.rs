//! What the judge needs to know of a game.

use std::fmt::Debug;

use flipull_search::{Options, Solver};
use games_parse::{Dice, Verdict};

use crate::Error;
use crate::package::Materials;

/// A game as a contest problem: [`Colorville`](crate::Colorville) or [`Flipull`](crate::Flipull).
pub trait Problem: Details<Self::Case> {
    /// One case of a contest file.
    type Case: Clone + Debug + PartialEq;

    /// A valid file's worth of cases that exercise every rule, the same for a seed in every release.
    ///
    /// # Errors
    /// If the system refuses a search its memory. Going on would give other cases for the seed.
    fn corners(seed: u64) -> Result<Vec<Self::Case>, Error>;

    /// A valid file's worth of random cases that a plain solution answers quickly.
    ///
    /// # Errors
    /// As [`Problem::corners`].
    fn random(seed: u64) -> Result<Vec<Self::Case>, Error>;

    /// The text of a contest file, in the statement's layout.
    fn file(cases: &[Self::Case]) -> String;
}

/// The part that only this crate calls or implements.
pub trait Details<Case> {
    /// Smaller is simpler.
    type Size: Ord;

    /// The statement's sample input.
    const SAMPLE: &str;

    /// As [`Problem::file`], with the closing line that every program expects.
    fn plain_file(cases: &[Case]) -> String;

    /// What follows the title of the right answer to each of `cases`.
    fn answers(
        cases: &[Case],
        solver: &mut Solver,
        options: &Options,
    ) -> Result<Vec<String>, Error>;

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
    fn materials(dice: &mut Dice) -> Result<Materials<Case>, Error>;
}
