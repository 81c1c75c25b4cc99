//! The protocols of testlib and Kattis. The judging itself is in the libraries.

use anyhow::{Context, Result, bail};
use games_parse::{ErrorKind, Verdict, counted, escape};

use crate::args::{CheckArgs, ValidateArgs};
use crate::exit::Exit;
use crate::input::{Input, Source};
use crate::output::OutputFile;
use crate::report;

/// Takes the input, the output and the jury's answer.
pub trait Checker: FnOnce(Source, Source, Option<Source>) -> Verdict {}

impl<F: FnOnce(Source, Source, Option<Source>) -> Verdict> Checker for F {}

pub fn check(args: &CheckArgs, checker: impl Checker) -> Result<Exit> {
    let files =
        [Some(&args.input), Some(&args.second), args.third.as_ref().filter(|_| !args.kattis)];
    let from_stdin = files.iter().flatten().filter(|file| file.path().is_none()).count();
    if from_stdin + usize::from(args.kattis) > 1 {
        bail!("only one of the files can be standard input");
    }
    if args.kattis { check_for_kattis(args, checker) } else { check_for_testlib(args, checker) }
}

fn check_for_testlib(args: &CheckArgs, checker: impl Checker) -> Result<Exit> {
    if let Some(extra) = args.judge_flags.first() {
        bail!("unexpected argument `{extra}`; the usage is INPUT OUTPUT [ANSWER]");
    }
    let (input, answer) = (args.input.open()?, args.third.as_ref().map(Input::open).transpose()?);
    let verdict = match args.second.open() {
        Ok(output) => checker(input, output, answer),
        Err(error) => Verdict::Unreadable(escape(&format!("{error:#}")).into()),
    };
    report::line(&verdict.to_string());
    Ok(match verdict {
        Verdict::Accepted(_) => Exit::Done,
        Verdict::Wrong(_) => Exit::No,
        Verdict::Unreadable(_) => Exit::Trouble,
        Verdict::JuryFault(_) => Exit::JuryFault,
    })
}

fn check_for_kattis(args: &CheckArgs, checker: impl Checker) -> Result<Exit> {
    let folder = args.third.as_ref().and_then(Input::path);
    let folder = folder.context("--kattis needs INPUT ANSWER FEEDBACK_DIR")?;
    let (input, output, answer) = (&args.input, &Input::default(), &args.second);
    let message = OutputFile::new(folder.join("judgemessage.txt"), [input, output, answer])?;
    let verdict = checker(input.open()?, output.open()?, Some(answer.open()?));
    message.write(&format!("{verdict}\n"))?;
    Ok(match verdict {
        Verdict::Accepted(_) => Exit::KattisYes,
        Verdict::Wrong(_) | Verdict::Unreadable(_) => Exit::KattisNo,
        Verdict::JuryFault(_) => {
            report::line(&verdict.to_string());
            Exit::JuryFault
        }
    })
}

/// Reports what a validator found: the number of cases, or the first breach.
pub fn conclude_validation(
    args: &ValidateArgs,
    found: Result<usize, games_parse::Error>,
) -> Result<Exit> {
    match found {
        Ok(cases) => {
            report::line(&format!("valid: {}", counted(cases, "case")));
            Ok(if args.kattis { Exit::KattisYes } else { Exit::Done })
        }
        Err(error) if error.kind() == ErrorKind::Io => Err(args.file.fault(error)),
        Err(breach) => {
            report::error(&args.file.fault(breach));
            Ok(if args.kattis { Exit::KattisNo } else { Exit::No })
        }
    }
}
