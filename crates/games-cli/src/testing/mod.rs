//! `games GAME test`.

mod sheet;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use games_judge::{Error, Failure, Problem, Shell, Test, grade_each_case, shrink};
use games_parse::{counted, escape};
use games_view::Line;

use self::sheet::Sheet;
use crate::args::judging::{TestArgs, TestFormat};
use crate::exit::Exit;
use crate::input::Input;
use crate::output::{self, OutputFile};
use crate::progress::Progress;
use crate::{interrupt, report, system};

/// No run for shrinking starts later than this.
const PATIENCE: Duration = Duration::from_secs(8);

/// What the command does differently for each game.
pub trait Tested: Problem + Sized {
    fn read(input: &Input) -> Result<Vec<Self::Case>>;

    /// What went wrong, and how it goes right.
    fn draw(failure: &Failure<Self>) -> Vec<Line>;
}

/// `extra` is a further file, and `caveat` says what the cases do not test.
pub fn run<P: Tested>(
    args: &TestArgs,
    extra: Option<Vec<P::Case>>,
    caveat: Option<&str>,
) -> Result<Exit> {
    let mut save = args.save.clone().map(|path| OutputFile::new(path, &args.files)).transpose()?;
    let mut files = match &args.files[..] {
        [] => vec![P::corners(args.seed), P::random(args.seed)],
        files => files.iter().map(P::read).collect::<Result<_>>()?,
    };
    files.extend(extra);
    ensure!(files.iter().all(|cases| !cases.is_empty()), "a file has no case to test on");

    if args.format == TestFormat::Csv {
        output::print(sheet::CSV_HEADER)?;
    }
    let cancel = interrupt::wind_down();
    let options = system::search_options().with_cancel(cancel.clone());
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

    match args.format {
        _ if sheets.is_empty() => {}
        TestFormat::Text => {
            let caveat = caveat.map(|caveat| format!("\n{caveat}\n")).unwrap_or_default();
            output::print(&(sheet::table(&sheets) + &caveat))?;
        }
        _ => caveat.into_iter().for_each(report::note),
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
    let name = escape(command);
    progress.say(name.to_string());
    let say_left = |left| progress.say(format!("{} to run alone: {name}", counted(left, "case")));
    let mut report = grade_each_case(&mut program, tests, say_left)?;
    progress.say(format!("shrinking a failure: {name}"));
    report.failure =
        report.failure.map(|failure| shrink(&mut program, failure, PATIENCE)).transpose()?;
    Ok(Sheet { command, report })
}
