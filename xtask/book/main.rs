//! `cargo xtask book`: the puzzles of `games flipull play`.
//!
//! Each chapter deals boards of a few sizes, and keeps those whose only shortest solution uses its
//! idea and none of a later chapter. Of those it takes an even spread from easy to hard. The same
//! dice give the same book, since a solution that is unique does not depend on the search.

#![allow(clippy::print_stdout, reason = "its report is its output")]

mod ideas;
mod measure;
#[path = "../src/process.rs"]
#[allow(dead_code, reason = "the other tasks share it")]
mod process;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};
use flipull_engine::{CLOSING_LINE, Puzzle, Replay, Step};
use games_parse::Dice;
use serde_json::Value;

use self::ideas::{Form, Idea};
use self::measure::Rated;
use self::process::Run;

const FOLDER: &str = "crates/games-view/src/flipull/book";
const DEALS_IN_ROUND: usize = 1000;
const MOST_ROUNDS: usize = 100;
/// How many of the fitting puzzles of a form are measured, and how many of those are kept.
const MEASURED: usize = 12;
const KEPT: usize = 3;

fn main() -> Result<()> {
    let games = process::release_binary()?;
    println!("| puzzle | blocks | par | plays that win |\n|---|--:|--:|--:|");
    let (mut files, mut pars) = (Vec::new(), String::new());
    for (seed, idea) in (1..).zip(Idea::ALL) {
        let mut dice = Dice::new(seed);
        let mut chapter = Vec::new();
        for form in idea.forms() {
            chapter.extend(spread(&games, idea, form, &mut dice)?);
        }
        chapter.sort_by(Rated::by_difficulty);

        pars +=
            &(Vec::from_iter(chapter.iter().map(|rated| rated.par.to_string())).join(" ") + "\n");
        let mut text = String::new();
        for (number, rated) in (1..).zip(chapter) {
            let puzzle = rated.puzzle.with_name(format!("{idea:?}-{number}"));
            let (name, blocks) = (puzzle.name(), puzzle.start().board().blocks());
            println!("| {name} | {blocks} | {} | {:.1}% |", rated.par, 100.0 * rated.winning_share);
            text += &puzzle.to_text().context("it is no contest case")?;
        }
        files.push((format!("{FOLDER}/{idea:?}.in").to_lowercase(), text + CLOSING_LINE));
    }
    files.push((format!("{FOLDER}/pars.txt"), pars));
    Ok(files
        .into_iter()
        .try_for_each(|(file, text)| fs::write(process::root().join(file), text))?)
}

/// An easy, a middling and a hard puzzle of `form`.
fn spread(games: &Path, idea: Idea, form: Form, dice: &mut Dice) -> Result<Vec<Rated>> {
    let mut solutions = Vec::new();
    for _ in 0..MOST_ROUNDS {
        solutions.extend(fitting(games, idea, &form, dice)?);
        if let Some(solutions) = solutions.get(..MEASURED) {
            let mut rated: Vec<Rated> =
                solutions.iter().map(|best| Rated::new(best, dice)).collect();
            rated.sort_by(Rated::by_difficulty);
            return Ok(rated.into_iter().step_by(MEASURED / KEPT).collect());
        }
    }
    bail!("too few {idea:?} puzzles of {form:?}")
}

/// Deals a round of puzzles, and gives the solutions of those that fit.
fn fitting(games: &Path, idea: Idea, form: &Form, dice: &mut Dice) -> Result<Vec<Replay>> {
    let dealt: Vec<Puzzle> = (0..DEALS_IN_ROUND).map(|_| idea.deal(form, dice)).collect();
    let mut solutions = unique_solutions(games, &dealt)?;
    solutions.retain(|best| form.pars.contains(&best.fires().len()) && idea.is_shown_by(best));
    if idea == Idea::Pipes {
        // The pipes must be in the way.
        let without: Vec<_> =
            solutions.iter().map(|best| best.puzzle().clone().with_ladder(form.ladder())).collect();
        let mut pars = answers(games, &without)?.into_iter().map(|answer| answer["fires"].clone());
        solutions.retain(|best| pars.next() != Some(best.fires().len().into()));
    }
    Ok(solutions)
}

/// The solution of each of `puzzles` that has just one.
fn unique_solutions(games: &Path, puzzles: &[Puzzle]) -> Result<Vec<Replay>> {
    let answers = puzzles.iter().zip(answers(games, puzzles)?);
    let play = |(puzzle, answer): (&Puzzle, Value)| {
        let mut replay = Replay::new(puzzle);
        for step in serde_json::from_value::<Vec<u8>>(answer["steps"].clone())? {
            replay.fire(Step::new(step)?)?;
        }
        Ok(replay)
    };
    answers.filter(|(_, answer)| answer["solutions"] == 1).map(play).collect()
}

fn answers(games: &Path, puzzles: &[Puzzle]) -> Result<Vec<Value>> {
    let text: String = puzzles.iter().filter_map(Puzzle::to_text).collect();
    let file = process::temp_file(&(text + CLOSING_LINE), 1)?;
    let run = Run::measured(
        Command::new(games).args(["flipull", "--count", "--format=json"]),
        file.path(),
    )?;
    Ok(run.output()?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}
