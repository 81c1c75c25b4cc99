//! How one program did, in words, in a table, in JSON and in CSV.

use anyhow::Result;
use games_judge::{Failure, Grade, Report};
use games_parse::{counted, escape, shorten};
use serde::Serialize;
use textwrap::core::display_width;

use super::Tested;
use crate::args::judging::TestFormat;
use crate::output;

/// The most of an input or an output that the text shows.
const SHOWN_LINES: usize = 30;
const SHOWN_CHARS: usize = 160;
/// The most of an output that JSON has.
const JSON_CHARS: usize = 10_000;

const NO_MARK: &str = "no mark";

pub const CSV_HEADER: &str =
    "command,status,cases,right,wrong,unreadable,crashed,too_slow,out_of_memory,seed\n";

pub struct Sheet<'a, P: Tested> {
    pub command: &'a str,
    /// That of the cases, if any were dealt.
    pub seed: Option<u64>,
    pub cases: usize,
    /// `None` if no process could be started.
    pub report: Option<Report<P>>,
}

impl<P: Tested> Sheet<'_, P> {
    /// The report, if it is a mark.
    pub fn mark(&self) -> Option<&Report<P>> {
        self.report.as_ref().filter(|report| !report.is_silent)
    }

    pub fn failure(&self) -> Option<&Failure<P>> {
        self.report.as_ref()?.failure.as_ref()
    }

    pub fn print(&self, format: TestFormat) -> Result<()> {
        match (format, self.mark().and(self.failure())) {
            (TestFormat::Json, _) => output::print(&self.json()?),
            (TestFormat::Csv, _) => output::print(&self.csv()?),
            (TestFormat::Text, None) => Ok(()),
            (TestFormat::Text, Some(failure)) => {
                output::print(&format!(
                    "== {}\n{}{}{}",
                    escape(self.command),
                    cause_and_input(failure),
                    block("Its output", &failure.output),
                    block("A right output", &failure.answer),
                ))?;
                output::print_lines(P::draw(failure))?;
                output::print("\n")
            }
        }
    }

    /// What the mark takes for granted, if anything.
    pub fn presumption(&self) -> Option<String> {
        let (command, presumed) = (self.command, self.mark()?.presumed);
        let cases = counted(presumed, "case");
        (presumed > 0).then(|| {
            format!("`{command}` kept running out of time, so {cases} had only a short run before being counted too slow")
        })
    }

    /// How the program ended and on what, if it never printed anything.
    pub fn silence(&self) -> Option<String> {
        self.failure().filter(|_| self.mark().is_none()).map(cause_and_input)
    }

    /// The grade of the first case that is not right.
    fn status(&self) -> String {
        let Some(mark) = self.mark() else { return key(NO_MARK) };
        key(mark.grades.iter().find(|&&grade| grade != Grade::Right).unwrap_or(&Grade::Right))
    }

    fn count(&self, grade: Grade) -> Option<usize> {
        Some(self.mark()?.count(grade))
    }

    fn csv(&self) -> Result<String> {
        let counts = Grade::all().map(|grade| cell(self.count(grade)));
        let start = [self.command.into(), self.status(), self.cases.to_string()];
        output::csv_line(start.into_iter().chain(counts).chain([cell(self.seed)]))
    }

    fn json(&self) -> Result<String> {
        #[derive(Serialize)]
        struct Smallest<'a> {
            status: String,
            message: &'a str,
            input: &'a str,
            output: String,
            answer: &'a str,
            shrunk: bool,
        }
        #[derive(Serialize)]
        struct Line<'a> {
            command: &'a str,
            status: String,
            cases: usize,
            right: Option<usize>,
            wrong: Option<usize>,
            unreadable: Option<usize>,
            crashed: Option<usize>,
            too_slow: Option<usize>,
            out_of_memory: Option<usize>,
            seed: Option<u64>,
            failure: Option<Smallest<'a>>,
        }
        output::json_line(&Line {
            command: self.command,
            status: self.status(),
            cases: self.cases,
            right: self.count(Grade::Right),
            wrong: self.count(Grade::Wrong),
            unreadable: self.count(Grade::Unreadable),
            crashed: self.count(Grade::Crashed),
            too_slow: self.count(Grade::TooSlow),
            out_of_memory: self.count(Grade::OutOfMemory),
            seed: self.seed,
            failure: self.failure().map(|failure| Smallest {
                status: key(failure.grade),
                message: &failure.message,
                input: &failure.input,
                output: failure.output.chars().take(JSON_CHARS).collect(),
                answer: &failure.answer,
                shrunk: failure.is_shrunk,
            }),
        })
    }
}

fn key(status: impl ToString) -> String {
    status.to_string().replace(' ', "_")
}

fn cell(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

fn cause_and_input<P: Tested>(failure: &Failure<P>) -> String {
    let title = match failure.is_shrunk {
        true => "The smallest input found",
        false => "The smallest input found in the time for it",
    };
    format!("{}: {}\n\n{}", failure.grade, failure.message, block(title, &failure.input))
}

/// A line for each program, with its number of cases of each grade.
pub fn table<P: Tested>(sheets: &[Sheet<'_, P>]) -> String {
    let width = sheets
        .iter()
        .map(|sheet| display_width(&escape(sheet.command)))
        .fold("program".len(), usize::max);
    let line = |name: &str, cases: String, rest: String| {
        format!("{name}{}  {cases:>5}{rest}\n", " ".repeat(width - display_width(name)))
    };
    let cells = |cell: &dyn Fn(Grade) -> String| {
        let padded = |grade| format!("  {:>1$}", cell(grade), grade.to_string().len());
        String::from_iter(Grade::all().map(padded))
    };
    let row = |sheet: &Sheet<'_, P>| {
        let rest = match sheet.mark() {
            Some(mark) => cells(&|grade| mark.count(grade).to_string()),
            None => format!("  {NO_MARK}"),
        };
        line(&escape(sheet.command), sheet.cases.to_string(), rest)
    };
    line("program", "cases".into(), cells(&|grade| grade.to_string()))
        + &sheets.iter().map(row).collect::<String>()
}

fn block(title: &str, text: &str) -> String {
    let shown =
        |line: &str| format!("  {}\n", escape(&shorten(line, SHOWN_CHARS).replace('\t', "    ")));
    let mut lines = text.trim_end().lines();
    let start: String = lines.by_ref().take(SHOWN_LINES).map(shown).collect();
    let rest = if start.is_empty() {
        "  (nothing)\n"
    } else if lines.next().is_some() {
        "  ...\n"
    } else {
        ""
    };
    format!("{title}:\n{start}{rest}\n")
}
