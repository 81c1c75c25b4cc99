//! Flipull as a contest problem.

mod corners;
mod deal;
mod misreading;
mod mistakes;
mod shrinking;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use flipull_engine::contest::limits::CASES;
use flipull_engine::contest::{Answers, Claim};
use flipull_engine::{CLOSING_LINE, Goal, Puzzle, Step};
use flipull_search::{DealError, Dealer, Options, Outcome, Request, Solver};
use games_parse::{Dice, Verdict};

use crate::package::Materials;
use crate::problem::Details;
use crate::{Error, Failure, Problem};

/// Flipull under the goal `reach`. Its cases must be contest cases, with names.
#[derive(Clone, Copy, Debug)]
pub struct Flipull;

impl Flipull {
    /// A valid file of cases that a breadth-first search cannot solve in a contest's time.
    ///
    /// # Errors
    /// As [`Problem::corners`].
    pub fn hard(seed: u64) -> Result<Vec<Puzzle>, Error> {
        hard(seed, 10)
    }
}

impl Problem for Flipull {
    type Case = Puzzle;

    fn corners(seed: u64) -> Result<Vec<Puzzle>, Error> {
        corners::deal(seed, &format!("corner{seed}-"))
    }

    fn random(seed: u64) -> Result<Vec<Puzzle>, Error> {
        let sizes =
            [dealt(seed, 35, 4, 1..=12)?, dealt(seed, 10, 5, 3..=7)?, dealt(seed, 5, 6, 3..=6)?];
        Ok(numbered(sizes.concat()))
    }

    fn file(cases: &[Puzzle]) -> String {
        cases.iter().filter_map(Puzzle::to_text).chain([CLOSING_LINE.into()]).collect()
    }
}

impl Details<Puzzle> for Flipull {
    type Size = shrinking::Size;

    const SAMPLE: &str = include_str!("../../package/flipull/sample.in");

    fn plain_file(cases: &[Puzzle]) -> String {
        Self::file(cases)
    }

    fn answers(
        cases: &[Puzzle],
        solver: &mut Solver,
        options: &Options,
    ) -> Result<Vec<String>, Error> {
        let answer = |(case, outcome): (usize, Outcome)| match outcome {
            Outcome::Optimal(best) => {
                let steps: Vec<String> = best.steps().iter().map(Step::to_string).collect();
                Ok(format!("{}\n{}\n\n", best.fires(), steps.join(" ")))
            }
            Outcome::Unsolvable => Ok("-1\n\n\n".into()),
            Outcome::Stopped { reason, .. } => Err(Error::Stopped { case, reason }),
        };
        let is_stopped = |_, outcome: &Outcome| matches!(outcome, Outcome::Stopped { .. });
        (1..).zip(solver.solve_until(cases, options, &is_stopped)).map(answer).collect()
    }

    fn title(number: usize, case: &Puzzle) -> String {
        format!("Case {number}: {}\n", case.name())
    }

    fn starts_answer(words: &[&str]) -> bool {
        matches!(words, ["Case", label, ..] if label.ends_with(':'))
    }

    fn check(input: &str, output: &[u8], answer: &str) -> Verdict {
        flipull_search::check_against(input.as_bytes(), output, answer.as_bytes(), Goal::Reach)
    }

    fn size(case: &Puzzle) -> Option<Self::Size> {
        shrinking::size(case)
    }

    fn variants(case: &Puzzle) -> Vec<Puzzle> {
        shrinking::variants(case)
    }

    fn small_cases(case: &Puzzle) -> Vec<Puzzle> {
        shrinking::small_cases(case)
    }

    fn materials(dice: &mut Dice) -> Result<Materials<Puzzle>, Error> {
        Ok(Materials {
            name: "Flipull",
            source: "After UVa 11213",
            easy: vec![numbered(dealt(dice.seed(), CASES, 4, 1..=12)?), Self::random(dice.seed())?],
            corner: (0..2)
                .map(|_| corners::deal(dice.seed(), "corner"))
                .collect::<Result<_, _>>()?,
            hard: (0..4).map(|_| hard(dice.seed(), 5)).collect::<Result<_, _>>()?,
            plain: "plain.cpp",
            mistakes: mistakes::ALL,
        })
    }
}

impl Failure<Flipull> {
    /// The steps that the program gave for the case that it failed, if they can be read.
    pub fn steps(&self) -> Option<Vec<Step>> {
        let name = self.cases.get(self.index)?.name();
        match Answers::of_contestant(self.claim.as_bytes()).read(self.index + 1, name).ok()? {
            Claim::Steps(steps) => Some(steps),
            Claim::Unsolvable => None,
        }
    }
}

fn dealt(
    seed: u64,
    cases: usize,
    size: usize,
    fires: RangeInclusive<usize>,
) -> Result<Vec<Puzzle>, Error> {
    let request = Request { size: Some(size), fires, ..Request::new(cases) };
    all_of(seed, &request)
}

fn hard(seed: u64, cases: usize) -> Result<Vec<Puzzle>, Error> {
    let request = Request { size: Some(6), target: Some(3), fires: 17..=20, ..Request::new(cases) };
    all_of(seed, &request).map(numbered)
}

/// A dealer's names have its seed, which no submission should read.
fn numbered(cases: Vec<Puzzle>) -> Vec<Puzzle> {
    (1..).zip(cases).map(|(number, case)| case.with_name(format!("board{number}"))).collect()
}

fn all_of(seed: u64, request: &Request) -> Result<Vec<Puzzle>, Error> {
    match Dealer::new(seed, request).and_then(Iterator::collect) {
        Err(DealError::Stopped(reason)) => Err(Error::DealingStopped(reason)),
        cases => Ok(cases.expect("these requests are easily met")),
    }
}
