//! `games GAME test`.

mod sheet;

use std::fs::File;
use std::io;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use flipull_search::Cancel;
use games_judge::{Error, Failure, Problem, Report, Shell, Test, grade_each_case, shrink};
use games_parse::{Cases, Grammar, counted, escape};
use games_view::Line;

use self::sheet::Sheet;
use crate::args::judging::{TestArgs, TestFormat};
use crate::exit::Exit;
use crate::input::Input;
use crate::output::{self, OutputFile};
use crate::progress::Progress;
use crate::{interrupt, report, seed, signals, system};

/// No run for shrinking starts once the program has run for so long.
const PATIENCE: Duration = Duration::from_secs(8);

/// JavaScript's numbers hold no greater one exactly.
const GREATEST_RANDOM_SEED: u64 = (1 << f64::MANTISSA_DIGITS) - 1;
const SILENT: &str = "it printed nothing, on any case or on the statement's sample";
const GUARD_HINT: &str = "the guard lets a program write only in its copy of the working folder \
                          and in $TMPDIR; --trust lifts the guard";

/// Deals a file from a seed.
type Deal<P> = fn(u64) -> Result<Vec<<P as Problem>::Case>, Error>;

/// What the command does differently for each game.
pub trait Tested: Problem + Sized {
    type Grammar: Grammar;

    fn read(input: &Input) -> Result<Vec<Self::Case>>;

    /// What went wrong, and how it goes right.
    fn draw(failure: &Failure<Self>) -> Vec<Line>;
}

/// `extra` deals a further file, and `caveat` says what the cases do not test.
pub fn run<P: Tested>(
    args: &TestArgs,
    extra: Option<Deal<P>>,
    caveat: Option<&str>,
) -> Result<Exit> {
    let save =
        |path| OutputFile::new(path, &args.files)?.replacing_only("contest file", is_input::<P>);
    let mut save = args.save.clone().map(save).transpose()?;
    let (files, seed) = files::<P>(args, extra)?;
    signals::keep_ended_children();
    program("", args).check_system().map_err(|why| match why.kind() {
        io::ErrorKind::Unsupported => anyhow!("{why}; --trust runs programs with all your rights"),
        _ => why.into(),
    })?;

    if args.format == TestFormat::Csv {
        output::print(sheet::CSV_HEADER)?;
    }
    let (cancel, count) = (interrupt::wind_down(), args.commands.len() as u64);
    let progress = Progress::start("programs", move || Some(count));
    let (mut sheets, cases) = (Vec::new(), files.iter().map(Vec::len).sum());
    let graded = solve(files, &cancel).and_then(|tests| {
        for (done, command) in (1..).zip(&args.commands) {
            let program = program(command, args).with_cancel(cancel.clone());
            let sheet = match examine::<P>(command, program, &tests, &progress) {
                Ok(report) => Sheet { command, seed, cases, report: Some(report) },
                Err(why @ Error::Run(_)) if !cancel.is_cancelled() => {
                    report::error(&anyhow!(why).context(format!("`{command}` gets no mark")));
                    Sheet { command, seed, cases, report: None }
                }
                Err(why) => return Err(why.into()),
            };
            progress.suspend(|| sheet.print(args.format))?;
            if let Some(text) = sheet.presumption() {
                report::note(&text);
            }
            if let Some(text) = sheet.silence() {
                report::error(&anyhow!("`{command}` gets no mark: {SILENT}"));
                report::line(text.trim_end());
                if !args.trust {
                    report::note(GUARD_HINT);
                }
            }
            if let Some(failure) = sheet.failure()
                && let Some(file) = save.take()
            {
                file.write(&failure.input)?;
            }
            sheets.push(sheet);
            progress.reach(done);
        }
        Ok(())
    });
    drop(progress);

    let dealt = seed.map(|seed| format!("`--seed {seed}` deals the same cases again."));
    let remarks = dealt.as_deref().into_iter().chain(caveat);
    match args.format {
        _ if sheets.is_empty() => {}
        TestFormat::Text => {
            let remarks: String = remarks.map(|remark| format!("\n{remark}\n")).collect();
            output::print(&(sheet::table(&sheets) + &remarks))?;
        }
        _ => remarks.for_each(report::note),
    }
    if cancel.is_cancelled() {
        report::note("interrupted");
        return Ok(Exit::Stopped);
    }
    graded?;
    Ok(if sheets.iter().any(|sheet| sheet.mark().is_none()) {
        Exit::Trouble
    } else if sheets.iter().any(|sheet| sheet.failure().is_some()) {
        Exit::No
    } else {
        Exit::Done
    })
}

/// Whether `file` has cases of the game, and nothing else.
fn is_input<P: Tested>(file: File) -> bool {
    let mut cases = Cases::<_, P::Grammar>::new(file);
    cases.by_ref().all(|case| case.is_ok()) && cases.take_warnings().is_empty()
}

/// The cases of each file.
type Files<P> = Vec<Vec<<P as Problem>::Case>>;

/// With them comes the seed, if any were dealt.
fn files<P: Tested>(args: &TestArgs, extra: Option<Deal<P>>) -> Result<(Files<P>, Option<u64>)> {
    let mut files: Files<P> = args.files.iter().map(P::read).collect::<Result<_>>()?;
    ensure!(files.iter().all(|cases| !cases.is_empty()), "a file has no case to test on");
    let usual: &[Deal<P>] = if files.is_empty() { &[P::corners, P::random] } else { &[] };
    if usual.is_empty() && extra.is_none() {
        return Ok((files, None));
    }
    let seed =
        args.seed.map_or_else(|| seed::random().map(|seed| seed & GREATEST_RANDOM_SEED), Ok)?;
    for deal in usual.iter().chain(&extra) {
        files.push(deal(seed)?);
    }
    Ok((files, Some(seed)))
}

fn solve<P: Tested>(files: Files<P>, cancel: &Cancel) -> Result<Vec<Test<P>>> {
    let options = system::search_options().with_cancel(cancel.clone());
    files.into_iter().map(|cases| Ok(Test::new(cases, &options)?)).collect()
}

fn program(command: &str, args: &TestArgs) -> Shell {
    let shell = Shell::new(command, args.time_limit).with_memory_limit(args.memory_limit);
    if args.trust { shell.trusted() } else { shell }.killing_strays()
}

fn examine<P: Tested>(
    command: &str,
    mut program: Shell,
    tests: &[Test<P>],
    progress: &Progress,
) -> Result<Report<P>, Error> {
    let name = escape(command);
    progress.say(name.to_string());
    let say_left = |left| progress.say(format!("{} to run alone: {name}", counted(left, "case")));
    let mut report = grade_each_case(&mut program, tests, say_left)?;
    progress.say(format!("shrinking a failure: {name}"));
    report.failure =
        report.failure.map(|failure| shrink(&mut program, failure, PATIENCE)).transpose()?;
    Ok(report)
}
