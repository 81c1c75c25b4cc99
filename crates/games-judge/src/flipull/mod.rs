//! Flipull as a contest problem.

mod corners;
mod deal;
mod misreading;
mod mistakes;
mod shrinking;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::panic;

use flipull_engine::contest::limits::CASES;
use flipull_engine::contest::{Answers, Claim};
use flipull_engine::{CLOSING_LINE, Goal, Puzzle, Step};
use flipull_search::{DealError, Dealer, Options, Outcome, Request, Solver, StopReason};
use games_parse::{Dice, Verdict};

use crate::package::Materials;
use crate::problem::Details;
use crate::{Failure, Problem};

/// Flipull under the goal `reach`. Its cases must be contest cases, with names.
#[derive(Clone, Copy, Debug)]
pub struct Flipull;

impl Flipull {
    /// A valid file of cases that a breadth-first search cannot solve in a contest's time.
    pub fn hard(seed: u64) -> Vec<Puzzle> {
        hard(seed, 10)
    }
}

impl Problem for Flipull {
    type Case = Puzzle;

    fn corners(seed: u64) -> Vec<Puzzle> {
        corners::deal(seed, &format!("corner{seed}-"))
    }

    fn random(seed: u64) -> Vec<Puzzle> {
        let sizes =
            [dealt(seed, 35, 4, 1..=12), dealt(seed, 10, 5, 3..=7), dealt(seed, 5, 6, 3..=6)];
        numbered(sizes.concat())
    }

    fn file(cases: &[Puzzle]) -> String {
        cases.iter().filter_map(Puzzle::to_text).chain([CLOSING_LINE.into()]).collect()
    }
}

impl Details<Puzzle> for Flipull {
    type Size = shrinking::Size;

    fn answer(case: &Puzzle, solver: &mut Solver, options: &Options) -> Result<String, StopReason> {
        match solver.solve(case, options) {
            Outcome::Optimal(best) => {
                let steps: Vec<String> = best.steps().iter().map(Step::to_string).collect();
                Ok(format!("{}\n{}\n\n", best.fires(), steps.join(" ")))
            }
            Outcome::Unsolvable => Ok("-1\n\n\n".into()),
            Outcome::Stopped { reason, .. } => Err(reason),
        }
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

    fn materials(dice: &mut Dice) -> Materials<Puzzle> {
        Materials {
            name: "Flipull",
            source: "After UVa 11213",
            easy: vec![numbered(dealt(dice.seed(), CASES, 4, 1..=12)), Self::random(dice.seed())],
            corner: (0..2).map(|_| corners::deal(dice.seed(), "corner")).collect(),
            hard: (0..4).map(|_| hard(dice.seed(), 5)).collect(),
            plain: "plain.cpp",
            mistakes: mistakes::ALL,
        }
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

fn dealt(seed: u64, cases: usize, size: usize, fires: RangeInclusive<usize>) -> Vec<Puzzle> {
    let request = Request { size: Some(size), fires, ..Request::new(cases) };
    all_of(seed, &request)
}

fn hard(seed: u64, cases: usize) -> Vec<Puzzle> {
    let request = Request { size: Some(6), target: Some(3), fires: 17..=20, ..Request::new(cases) };
    numbered(all_of(seed, &request))
}

/// A dealer's names have its seed, which no submission should read.
fn numbered(cases: Vec<Puzzle>) -> Vec<Puzzle> {
    (1..).zip(cases).map(|(number, case)| case.with_name(format!("board{number}"))).collect()
}

fn all_of(seed: u64, request: &Request) -> Vec<Puzzle> {
    match Dealer::new(seed, request).and_then(Iterator::collect) {
        Err(DealError::Stopped(reason)) => panic::panic_any(reason),
        cases => cases.expect("these requests are easily met"),
    }
}
