//! `games flipull solve`.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use flipull_engine::{Puzzle, Reader};
use flipull_search::{Objective, Outcome};
use games_parse::{counted, escape};

use super::pool::{self, Case, Limits, Pending, Solved};
use super::{answer, cases};
use crate::args::flipull::{Format, Minimize, SolveArgs};
use crate::exit::Exit;
use crate::input::Input;
use crate::progress::Progress;
use crate::{interrupt, output, report};

const POLL: Duration = Duration::from_millis(50);

pub fn run(mut args: SolveArgs) -> Result<Exit> {
    ensure!(
        !args.last_stage || args.minimize == Minimize::Frames,
        "--last-stage needs --minimize frames"
    );
    args.files = Input::or_stdin(args.files);
    let started = Instant::now();
    let cancel = interrupt::wind_down();

    let threads =
        args.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let limits = Limits {
        threads,
        time: args.limits.time_limit,
        memory: args.limits.memory_limit,
        cancel: cancel.clone(),
    };
    let queue = pool::start(Box::new(all_cases(&args)), limits);
    let files = args.files.clone();
    let progress = Progress::start(move || count_cases(&files));

    let (mut exit, mut cases, mut expansions) = (Exit::Done, 0, 0);
    let end = loop {
        let solved = match queue.next(POLL) {
            Ok(Pending::Answer(answer, bound)) => wait(&answer, &bound, &progress, args.minimize)?,
            Ok(Pending::End(end)) => break end,
            Err(_) if cancel.is_cancelled() => break Ok(()),
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => bail!("a worker failed"),
        };
        progress.suspend(|| show(&solved, &args))?;
        progress.finish_case();
        if matches!(solved.outcome, Outcome::Stopped { .. }) {
            exit = Exit::Stopped;
        }
        (cases, expansions) = (cases + 1, expansions + solved.stats.expansions);
    };
    drop(progress);
    if args.stats {
        let (cases, time) = (counted(cases, "case"), started.elapsed());
        report::line(&format!("total: {cases}, {expansions} expansions, {time:.1?}"));
    }
    // Ctrl-C also ends a program that feeds this one, so the end of the input then means nothing.
    if cancel.is_cancelled() {
        report::note(&format!("interrupted after {}", counted(cases, "case")));
        return Ok(Exit::Stopped);
    }
    end.map(|()| exit)
}

/// A contest file numbers its own cases. Stages are numbered through the whole call.
fn all_cases(args: &SolveArgs) -> impl Iterator<Item = Result<Case>> + Send + use<> {
    let &SolveArgs { goal, minimize, last_stage, format, .. } = args;
    let objective = move |puzzle: &Puzzle, file: &str| {
        let timing = |flag| {
            puzzle.timing().with_context(|| {
                format!("{flag}: frames need a stage file, and {file} is a contest file, which has no playfield")
            })
        };
        match minimize {
            Minimize::Frames => {
                Ok(Objective::Frames(timing("--minimize frames")?.with_last_stage(last_stage)))
            }
            Minimize::Fires if format == Format::Bizhawk => {
                timing("--format bizhawk").map(|_| Objective::Fires)
            }
            Minimize::Fires => Ok(Objective::Fires),
        }
    };
    let numbered = args.files.clone().into_iter().flat_map(move |input| {
        let file = input.name();
        (1..).zip(cases::read(input, goal)).map(move |(number, puzzle)| {
            let puzzle = puzzle?;
            Ok(Case { number, objective: objective(&puzzle, &file)?, puzzle })
        })
    });
    let mut stages = 0;
    numbered.map(move |case: Result<Case>| {
        let mut case = case?;
        if case.puzzle.playfield().is_some() {
            stages += 1;
            case.number = stages;
        }
        Ok(case)
    })
}

/// Only ordinary files can be read twice.
fn count_cases(files: &[Input]) -> Option<u64> {
    let count = |input: &Input| {
        input.path().filter(|path| path.is_file())?;
        Some(Reader::new(input.open().ok()?).flatten().count() as u64)
    };
    files.iter().map(count).sum()
}

fn wait(
    answer: &Receiver<Solved>,
    bound: &AtomicUsize,
    progress: &Progress,
    minimize: Minimize,
) -> Result<Solved> {
    loop {
        match answer.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) => {
                progress.say(format!(
                    "the next takes {}",
                    at_least(bound.load(Ordering::Relaxed), minimize)
                ));
            }
            solved => return solved.context("a worker failed"),
        }
    }
}

fn at_least(bound: usize, minimize: Minimize) -> String {
    format!(
        "at least {}",
        counted(bound, if minimize == Minimize::Frames { "frame" } else { "fire" })
    )
}

fn show(solved: &Solved, args: &SolveArgs) -> Result<()> {
    output::print(&answer::text(solved, args.format)?)?;
    let case = format!("case {} ({})", solved.case.number, escape(solved.case.puzzle.name()));
    match solved.outcome {
        Outcome::Stopped { lower_bound, reason, .. } => {
            let bound = at_least(lower_bound, args.minimize);
            report::note(&format!("{case}: stopped by {reason}; a win takes {bound}"));
        }
        Outcome::Unsolvable if args.format == Format::Bizhawk => {
            report::note(&format!("{case}: it cannot be won, so it has no input log"));
        }
        _ => {}
    }
    if args.stats {
        let (expansions, mebibytes) =
            (solved.stats.expansions, solved.stats.memory as f64 / f64::from(1 << 20));
        report::line(&format!(
            "{case}: {expansions} expansions, {mebibytes:.1} MiB, {:.1?}",
            solved.time
        ));
    }
    Ok(())
}
