//! `games flipull solve`.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use flipull_engine::Reader;
use flipull_search::{Objective, Outcome};
use games_parse::{counted, escape};

use super::pool::{self, Case, Limits, Pending, Solved};
use super::run_total::RunTotal;
use super::{answer, cases, route};
use crate::args::flipull::{Format, SolveArgs};
use crate::args::terms::{self, Minimize};
use crate::exit::Exit;
use crate::input::Input;
use crate::progress::Progress;
use crate::{interrupt, output, report};

const POLL: Duration = Duration::from_millis(50);

pub fn run(mut args: SolveArgs) -> Result<Exit> {
    args.files = Input::or_stdin(args.files);
    args.cost.minimize = args.cost.minimize.or(args.run.then_some(Minimize::Frames));
    let frames = args.cost.frames;
    ensure!(
        !frames.last_stage
            || args.run
            || args.cost.minimizes_frames()
            || frames.max_frames.is_some(),
        "--last-stage needs --minimize frames"
    );
    warn_of_traps(&args);
    let started = Instant::now();
    let cancel = interrupt::wind_down();

    let limits = Limits {
        threads: args.threads.count().get(),
        time: args.limits.time_limit,
        memory: args.limits.memory_limit,
        cancel: cancel.clone(),
    };
    let queue = pool::start(Box::new(all_cases(&args)), limits);
    let files = args.files.clone();
    let progress = Progress::start(move || count_cases(&files));

    let (mut exit, mut cases, mut expansions) = (Exit::Done, 0, 0);
    let mut run_total = args.run.then(RunTotal::new);
    let end = loop {
        let solved = match queue.next(POLL) {
            Ok(Pending::Answer(answer, bound)) => wait(&answer, &bound, &progress, &args)?,
            Ok(Pending::End(end)) => break end,
            Err(_) if cancel.is_cancelled() => break Ok(()),
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => bail!("a worker failed"),
        };
        let run_frames = run_total.as_mut().map(|total| total.add(&solved)).transpose()?;
        progress.suspend(|| show(&solved, &args, run_frames))?;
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
    end?;
    run_total.map_or(Ok(()), |total| total.show(args.format)).map(|()| exit)
}

fn warn_of_traps(args: &SolveArgs) {
    if args.files.len() > 1 && args.cost.frames.last_stage && !args.run {
        report::caution(
            "--last-stage times every one of these files as a last stage; `--run` times only the last so",
        );
    }
    if args.files.len() > 1 && args.format == Format::Bizhawk {
        report::caution(
            "paste the stages' logs one by one: the frames between stages are not in them",
        );
    }
}

/// A contest file numbers its own cases. Stages are numbered through the whole call.
fn all_cases(args: &SolveArgs) -> impl Iterator<Item = Result<Case>> + Send + use<> {
    let &SolveArgs { terms, cost, format, run, .. } = args;
    let files_after = (0..args.files.len()).rev();
    let numbered =
        args.files.clone().into_iter().zip(files_after).flat_map(move |(input, after)| {
            let mut cost = cost;
            cost.frames.last_stage = if run { after == 0 } else { cost.frames.last_stage };
            (1..).zip(cases::read(input.clone(), terms)).map(move |(number, puzzle)| {
                let puzzle = puzzle?;
                if run || format == Format::Bizhawk {
                    terms::timing(&puzzle, if run { "--run" } else { "--format bizhawk" }, &input)?;
                }
                let (puzzle, objective) = cost.apply(puzzle, &input)?;
                Ok(Case { number, puzzle, objective })
            })
        });
    let mut stages = 0;
    numbered.map(move |case: Result<Case>| {
        let mut case = case?;
        if case.puzzle.playfield().is_some() {
            stages += 1;
            case.number = stages;
            let is_route = matches!(format, Format::Rows | Format::Bizhawk);
            if stages == 1 && is_route && case.objective == Objective::Fires {
                report::caution(route::SLOWER_ROUTES);
            }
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
    args: &SolveArgs,
) -> Result<Solved> {
    let unit = if args.cost.minimizes_frames() { "frame" } else { "fire" };
    loop {
        match answer.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) => {
                progress.say(format!(
                    "the next takes at least {}",
                    counted(bound.load(Ordering::Relaxed), unit)
                ));
            }
            solved => return solved.context("a worker failed"),
        }
    }
}

fn show(solved: &Solved, args: &SolveArgs, run_frames: Option<Option<u32>>) -> Result<()> {
    output::print(&answer::text(solved, args.format, run_frames)?)?;
    let case = format!("case {} ({})", solved.case.number, escape(solved.case.puzzle.name()));
    match solved.outcome {
        Outcome::Stopped { lower_bound, reason, .. } => {
            report::note(&format!(
                "{case}: {}",
                answer::stop_note(reason, lower_bound, solved.case.objective)
            ));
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
