//! `check`, `validate`, `generate` and `test`.

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use flipull_engine::{CLOSING_LINE, Format, Goal, Puzzle, PuzzleGrammar, Replay};
use flipull_search::{DealError, Dealer, Invalid, Outcome, Request};
use games_judge::{Failure, Flipull, Problem};
use games_view::Line;
use games_view::flipull::{Ending, Story};

use super::{cases, route};
use crate::args::flipull::DealArgs;
use crate::args::judging::{CheckArgs, TestArgs, ValidateArgs};
use crate::args::limits::LimitArgs;
use crate::args::terms::{GoalArgs, GoalName};
use crate::cases::Reader;
use crate::exit::Exit;
use crate::input::Input;
use crate::progress::Progress;
use crate::testing::{self, Tested};
use crate::{judge, output, report, system};

pub fn check(files: &CheckArgs, mut goal: GoalArgs, limits: LimitArgs) -> Result<Exit> {
    // A problem package sets the goal among flags that are meant for other checkers.
    let mut words = files.judge_flags.iter().flat_map(|flag| flag.split('='));
    if let Some(name) = words.find(|&word| word == "--goal").map(|_| words.next().unwrap_or("")) {
        goal.goal = Some(GoalName::from_str(name, false).map_err(|why| anyhow!("--goal: {why}"))?);
    }
    let goal = goal.chosen().unwrap_or(Goal::Reach);
    judge::check(files, |input, output, answer| {
        flipull_search::check_in(
            files.input.mode(),
            input,
            output,
            answer,
            goal,
            &limits.for_each_case(),
        )
    })
}

pub fn validate(args: &ValidateArgs, limits: LimitArgs) -> Result<Exit> {
    match flipull_search::validate(args.file.open()?, args.mode(), &limits.for_each_case()) {
        Ok(cases) => judge::conclude_validation(args, Ok(cases)),
        Err(Invalid::Breach(breach)) => judge::conclude_validation(args, Err(breach)),
        Err(stopped) => {
            report::error(&stopped.into());
            Ok(Exit::Stopped)
        }
    }
}

/// Prints nothing unless the whole file can be made.
pub fn generate(args: DealArgs) -> Result<Exit> {
    const FAILED: &str = "cannot meet the request";
    let Some(cases) = args.file.cases.map(usize::from) else {
        return output::print(&Flipull::file(&Flipull::corners(args.file.seed)?))
            .map(|()| Exit::Done);
    };
    let DealArgs { size, target, fires, unique, .. } = args;
    let request = Request { cases, size, target, fires, unique };
    if let Some(limit) = request.broken_limit() {
        bail!("{FAILED}: {limit}");
    }
    let progress = Progress::start("cases", move || Some(cases as u64));
    let mut text = String::new();
    for (done, puzzle) in (1..).zip(Dealer::new(args.file.seed, &request).context(FAILED)?) {
        if let Err(stop @ DealError::Stopped(_)) = puzzle {
            report::note(&stop.to_string());
            return Ok(Exit::Stopped);
        }
        text += &puzzle.context(FAILED)?.to_text().context("a dealt case is no contest case")?;
        progress.reach(done);
    }
    drop(progress);
    output::print(&(text + CLOSING_LINE)).map(|()| Exit::Done)
}

pub fn test(args: &TestArgs, hard: bool) -> Result<Exit> {
    let caveat = "Speed was not tested: --hard adds cases that need more than a plain search.";
    let caveat = (!hard && args.files.is_empty()).then_some(caveat);
    testing::run::<Flipull>(args, hard.then_some(Flipull::hard), caveat)
}

impl Tested for Flipull {
    type Grammar = PuzzleGrammar;

    fn read(input: &Input) -> Result<Vec<Puzzle>> {
        let mut reader = Reader::<PuzzleGrammar>::open_whole(input, cases::OTHER_GAME)?;
        let puzzles = reader.by_ref().collect::<Result<_>>()?;
        ensure!(
            reader.cases.grammar().format() == Format::Contest,
            "{} is no contest file",
            input.name()
        );
        Ok(puzzles)
    }

    /// The program's own play if it has a fire and does not win, and else a shortest one.
    fn draw(failure: &Failure<Self>) -> Vec<Line> {
        let Some(puzzle) = failure.cases.get(failure.index) else { return Vec::new() };
        let own = failure
            .steps()
            .filter(|steps| !steps.is_empty())
            .map(|steps| route::play(puzzle, &steps));
        let (title, (replay, ending)) =
            match own.filter(|(replay, ending)| *ending != Ending::Given || !replay.is_won()) {
                Some(played) => ("Its steps, played by the rules:", played),
                None => ("How it is won:", best_play(puzzle)),
            };
        [Line::plain(title)]
            .into_iter()
            .chain(Story::new(failure.index + 1, &replay, ending).text())
            .collect()
    }
}

fn best_play(puzzle: &Puzzle) -> (Replay, Ending) {
    match flipull_search::solve(puzzle, &system::search_options()) {
        Outcome::Optimal(best) => (route::play(puzzle, best.steps()).0, Ending::FewestFires),
        Outcome::Unsolvable => (Replay::new(puzzle), Ending::Unsolvable),
        Outcome::Stopped { .. } => (Replay::new(puzzle), Ending::Given),
    }
}
