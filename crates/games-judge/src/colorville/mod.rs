//! Colorville as a contest problem.

mod corners;
mod misreading;
mod mistakes;
mod shrinking;
#[cfg(test)]
mod tests;

use colorville_engine::{Dealer, Game};
use flipull_search::{Options, Solver};
use games_parse::{Dice, Verdict};

use crate::package::Materials;
use crate::problem::Details;
use crate::{Error, Problem};

/// Only its first number means anything, and some programs look at all three.
const CLOSING_LINE: &str = "0 7 3\n";
const PLAIN_CLOSING_LINE: &str = "0 0 0\n";

fn file_with(games: &[Game], closing_line: &str) -> String {
    games.iter().map(Game::to_string).chain([closing_line.into()]).collect()
}

/// Colorville.
#[derive(Clone, Copy, Debug)]
pub struct Colorville;

impl Problem for Colorville {
    type Case = Game;

    fn corners(seed: u64) -> Result<Vec<Game>, Error> {
        Ok(corners::deal(seed))
    }

    fn random(seed: u64) -> Result<Vec<Game>, Error> {
        Ok(Dealer::new(seed).take(100).collect())
    }

    fn file(cases: &[Game]) -> String {
        file_with(cases, CLOSING_LINE)
    }
}

impl Details<Game> for Colorville {
    type Size = shrinking::Size;

    const SAMPLE: &str = include_str!("../../package/colorville/sample.in");

    fn plain_file(cases: &[Game]) -> String {
        file_with(cases, PLAIN_CLOSING_LINE)
    }

    fn answers(cases: &[Game], _: &mut Solver, _: &Options) -> Result<Vec<String>, Error> {
        Ok(cases.iter().map(|case| format!("{}\n", case.outcome())).collect())
    }

    fn title(_: usize, _: &Game) -> String {
        String::new()
    }

    fn starts_answer(words: &[&str]) -> bool {
        matches!(words, ["Player" | "No", ..])
    }

    fn check(input: &str, output: &[u8], answer: &str) -> Verdict {
        colorville_engine::check(input.as_bytes(), output, Some(answer.as_bytes()))
    }

    fn size(case: &Game) -> Option<Self::Size> {
        shrinking::size(case)
    }

    fn variants(case: &Game) -> Vec<Game> {
        shrinking::variants(case)
    }

    fn small_cases(_: &Game) -> Vec<Game> {
        shrinking::small_cases()
    }

    fn materials(dice: &mut Dice) -> Result<Materials<Game>, Error> {
        let mut files =
            |deal: &dyn Fn(u64) -> Vec<Game>| vec![deal(dice.seed()), deal(dice.seed())];
        let is_small = |game: &Game| game.board().squares() <= 20 && game.deck().len() <= 30;
        let is_long = |game: &Game| game.turns().count() >= 60;
        Ok(Materials {
            name: "Colorville",
            source: "After ICPC Mid-Central USA 2000",
            easy: files(&|seed| Dealer::new(seed).filter(is_small).take(30).collect()),
            corner: files(&corners::deal),
            hard: files(&|seed| Dealer::new(seed).filter(is_long).take(200).collect()),
            plain: "accepted.cpp",
            mistakes: mistakes::ALL,
        })
    }
}
