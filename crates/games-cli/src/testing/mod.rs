//! `games GAME test`.

mod sheet;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use flipull_search::Options;
use games_judge::{Error, Failure, Problem, Report, Shell, Test, grade, shrink};
use games_view::Line;

use self::sheet::Sheet;
use crate::args::common::ReportFormat;
use crate::args::judging::TestArgs;
use crate::exit::Exit;
use crate::input::Input;
use crate::output::{self, OutputFile};
use crate::progress::Progress;
use crate::{interrupt, report};

/// No run for shrinking starts later than this.
const PATIENCE: Duration = Duration::from_secs(8);

/// What the command does differently for each game.
pub trait Tested: Problem + Sized {
    fn read(input: &Input) -> Result<Vec<Self::Case>>;

    /// What went wrong, and how it goes right.
    fn draw(failure: &Failure<Self>) -> Vec<Line>;
}

pub fn run<P: Tested>(args: &TestArgs) -> Result<Exit> {
    let mut save = args.save.clone().map(|path| OutputFile::new(path, &args.files)).transpose()?;
    let files = match &args.files[..] {
        [] => vec![P::corners(args.seed), P::random(args.seed)],
        files => files.iter().map(P::read).collect::<Result<_>>()?,
    };
    ensure!(files.iter().all(|cases| !cases.is_empty()), "a file has no case to test on");

    let cancel = interrupt::wind_down();
    let options = Options::default().with_cancel(cancel.clone());
    let count = args.commands.len() as u64;
    let progress = Progress::counting("programs", move || Some(count));
    let mut sheets = Vec::new();
    let tests: Result<Vec<Test<P>>, _> =
        files.into_iter().map(|cases| Test::new(cases, &options)).collect();
    let graded = tests.map_err(anyhow::Error::new).and_then(|tests| {
        args.commands.iter().try_for_each(|command| {
            let program =
                Shell::new(command, args.time_limit).with_cancel(cancel.clone()).killing_strays();
            let sheet =
                examine(command, program, &tests, &progress).with_context(|| command.clone())?;
            progress.suspend(|| sheet.print(args.format))?;
            if let Some((failure, file)) =
                sheet.report.failure.as_ref().and_then(|failure| Some((failure, save.take()?)))
            {
                file.write(&P::file(&failure.cases))?;
            }
            sheets.push(sheet);
            progress.finish_case();
            Ok(())
        })
    });
    drop(progress);

    if args.format == ReportFormat::Text && !sheets.is_empty() {
        output::print(&sheet::table(&sheets))?;
    }
    if cancel.is_cancelled() {
        report::note("interrupted");
        return Ok(Exit::Stopped);
    }
    graded?;
    Ok(if sheets.iter().all(|sheet| sheet.report.failure.is_none()) {
        Exit::Done
    } else {
        Exit::No
    })
}

fn examine<'a, P: Tested>(
    command: &'a str,
    mut program: Shell,
    tests: &[Test<P>],
    progress: &Progress,
) -> Result<Sheet<'a, P>, Error> {
    let mut report = Report::default();
    for test in tests {
        let Report { grades, failure, .. } = grade(&mut program, test)?;
        report.grades.extend(grades);
        report.failure = report.failure.or(failure);
    }
    progress.say("shrinking a failure".into());
    report.failure =
        report.failure.map(|failure| shrink(&mut program, failure, PATIENCE)).transpose()?;
    Ok(Sheet { command, report })
}
