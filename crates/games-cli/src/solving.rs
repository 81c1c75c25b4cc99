//! What every `solve` that searches does: answers in order, progress, notes, statistics, Ctrl-C.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use flipull_search::{Finding, StopReason};
use games_parse::counted;
use serde::Serialize;

use crate::args::limits::WorkArgs;
use crate::exit::Exit;
use crate::pool::{Bound, Case, Cases, Limits, Pending, Queue, Solved};
use crate::progress::Progress;
use crate::{interrupt, output, report};

const POLL: Duration = Duration::from_millis(50);

/// What is proven about a case, as JSON names it.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Optimal,
    Unsolvable,
    Satisfiable,
    Unsatisfiable,
    Stopped,
}

/// What `--stats` adds to a case's JSON.
#[derive(Serialize)]
pub struct Figures {
    seconds: f64,
    expansions: u64,
    memory: u64,
}

impl<C: Case> From<&Solved<C>> for Figures {
    fn from(Solved { stats, time, .. }: &Solved<C>) -> Self {
        Self { seconds: time.as_secs_f64(), expansions: stats.expansions, memory: stats.memory }
    }
}

/// How a run of cases ended, unless a fault ended it.
#[derive(Debug, PartialEq, Eq)]
pub enum End {
    Whole(Exit),
    Interrupted,
}

impl From<End> for Exit {
    fn from(end: End) -> Self {
        if let End::Whole(exit) = end { exit } else { Self::Stopped }
    }
}

/// Solves `cases`, and prints what `answer` writes for each. `count_cases` is for the progress bar.
pub fn run<C: Case>(
    cases: Cases<C>,
    args: &WorkArgs,
    count_cases: impl FnOnce() -> Option<u64> + Send + 'static,
    mut answer: impl FnMut(&mut String, &Solved<C>) -> Result<()>,
) -> Result<End> {
    let (started, cancel) = (Instant::now(), interrupt::wind_down());
    let limits = Limits {
        threads: args.limits.threads().get(),
        time: args.limits.time_limit,
        memory: args.limits.memory(),
        cancel: cancel.clone(),
    };
    let (queue, progress) = (Queue::start(cases, limits), Progress::start("cases", count_cases));

    let (mut exit, mut cases, mut expansions) = (Exit::Done, 0, 0);
    let end = loop {
        let solved = match queue.next(POLL) {
            Ok(Pending::Answer(answer, bound)) => wait(&answer, &bound, &progress)?,
            Ok(Pending::End(end)) => break end,
            Err(_) if cancel.is_cancelled() => break Ok(()),
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => bail!("a worker failed"),
        };
        let mut text = String::new();
        answer(&mut text, &solved)?;
        progress.suspend(|| output::print(&text))?;
        if let Some(reason) = solved.finding.stop_reason() {
            let note = solved.case.stop_note(&solved.finding, reason);
            report::note(&format!("{}: {note}", solved.case.label()));
            exit = Exit::Stopped;
        }
        if args.stats {
            report_stats(&solved);
        }
        (cases, expansions) = (cases + 1, expansions + solved.stats.expansions);
        progress.reach(cases);
        if output::is_closed() {
            break Ok(());
        }
    };
    drop(progress);
    if args.stats {
        let (cases, time) = (counted(cases, "case"), started.elapsed());
        report::line(&format!("total: {cases}, {expansions} expansions, {time:.1?}"));
    }
    // Ctrl-C also ends a program that feeds this one, so the end of the input then means nothing.
    if cancel.is_cancelled() {
        report::note(&format!("interrupted after {}", counted(cases, "case")));
        return Ok(End::Interrupted);
    }
    end.map(|()| End::Whole(exit))
}

pub fn stop_note(reason: StopReason, bound: usize, unit: &str) -> String {
    format!("stopped by {reason}; a win takes at least {}", counted(bound, unit))
}

fn wait<T>(answers: &Receiver<T>, bound: &Bound, progress: &Progress) -> Result<T> {
    loop {
        match answers.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) => {
                if let least @ 1.. = bound.least.load(Ordering::Relaxed) {
                    progress.say(format!("the next takes at least {}", counted(least, bound.unit)));
                }
            }
            answers => return answers.context("a worker failed"),
        }
    }
}

fn report_stats<C: Case>(Solved { case, stats, time, .. }: &Solved<C>) {
    let mebibytes = stats.memory as f64 / f64::from(1 << 20);
    report::line(&format!(
        "{}: {} expansions, {mebibytes:.1} MiB, {time:.1?}",
        case.label(),
        stats.expansions
    ));
}
