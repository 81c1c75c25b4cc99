//! The protocols of testlib and Kattis. The judging itself is in the libraries.

use std::fs::File;

use anyhow::{Context, Result, bail};
use games_parse::{ErrorKind, Verdict, counted, escape};

use crate::args::judging::{CheckArgs, ValidateArgs};
use crate::exit::Exit;
use crate::input::{Input, Source};
use crate::output::{self, OutputFile};
use crate::report;

const USAGE: &str =
    "`check` takes one output; the usage is INPUT OUTPUT [ANSWER [REPORT [-appes]]]";
const XML_START: &str = r#"<?xml version="1.0" encoding="UTF-8"?><result outcome = "#;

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
    let report = Report::asked_for(args)?;
    let open =
        || anyhow::Ok((args.input.open()?, args.third.as_ref().map(Input::open).transpose()?));
    let cause = |error: &anyhow::Error| escape(&format!("{error:#}")).into_owned();
    let (input, answer) =
        open().or_else(|error| report.write(&Verdict::JuryFault(cause(&error))).and(Err(error)))?;
    let verdict = match args.second.open() {
        Ok(output) => checker(input, output, answer),
        Err(error) => Verdict::Unreadable(cause(&error)),
    };
    report::line(&verdict.to_string());
    report.write(&verdict)?;
    Ok(match verdict {
        Verdict::Accepted(_) => Exit::Done,
        Verdict::Wrong(_) => Exit::No,
        Verdict::Unreadable(_) => Exit::Trouble,
        Verdict::JuryFault(_) => Exit::JuryFault,
    })
}

/// The file that testlib lets a judge name after the answer.
struct Report {
    file: Option<OutputFile>,
    is_xml: bool,
}

impl Report {
    fn asked_for(args: &CheckArgs) -> Result<Self> {
        let (mut flags, mut words) = (args.judge_flags.iter().map(String::as_str), Vec::new());
        while let Some(word) = flags.next() {
            if ["--testset", "--group"].contains(&word) {
                _ = flags.next();
            } else {
                words.push(word);
            }
        }
        let (path, is_xml) = match words[..] {
            [] => (None, false),
            [path] if !path.starts_with('-') => (Some(path), false),
            [path, "-appes" | "-APPES"] => (Some(path), true),
            [.., extra] => bail!("unexpected argument `{extra}`: {USAGE}"),
        };
        let inputs = [&args.input, &args.second].into_iter().chain(&args.third);
        // A pattern such as `*.out` puts someone's output in this place.
        let file = |path: &str| {
            OutputFile::new(path.into(), inputs)?
                .replacing_only(&format!("report: {USAGE}"), is_report)
        };
        let file = path.map(file).transpose()?;
        Ok(Self { file, is_xml })
    }

    fn write(&self, verdict: &Verdict) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        if !self.is_xml {
            return file.write(&format!("{verdict}\n"));
        }
        let (outcome, message) = match verdict {
            Verdict::Accepted(message) => ("accepted", message),
            Verdict::Wrong(message) => ("wrong-answer", message),
            Verdict::Unreadable(message) => ("presentation-error", message),
            Verdict::JuryFault(message) => ("fail", message),
        };
        let text = games_view::escape_xml(message);
        file.write(&format!("{XML_START}\"{outcome}\">{text}</result>\n"))
    }
}

fn is_report(file: File) -> bool {
    let kinds = [Verdict::Accepted, Verdict::Wrong, Verdict::Unreadable, Verdict::JuryFault];
    let [a, b, c, d] = kinds.map(|kind| kind(String::new()).to_string());
    output::starts_with_any(file, &[XML_START, &a, &b, &c, &d])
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
