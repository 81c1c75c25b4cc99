//! How one program did, in words, in a table, in JSON and in CSV.

use anyhow::Result;
use games_judge::{Grade, Report};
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

pub const CSV_HEADER: &str =
    "command,status,cases,right,wrong,unreadable,crashed,too_slow,out_of_memory,seed\n";

pub struct Sheet<'a, P: Tested> {
    pub command: &'a str,
    /// That of the cases, if any were dealt.
    pub seed: Option<u64>,
    pub report: Report<P>,
}

impl<P: Tested> Sheet<'_, P> {
    pub fn print(&self, format: TestFormat) -> Result<()> {
        match (format, &self.report.failure) {
            (TestFormat::Json, _) => output::print(&self.json()?),
            (TestFormat::Csv, _) => output::print(&self.csv()?),
            (TestFormat::Text, None) => Ok(()),
            (TestFormat::Text, Some(failure)) => {
                let input = if failure.is_shrunk {
                    "The smallest input found"
                } else {
                    "The smallest input found in the time for it"
                };
                let blocks = [
                    (input, &P::file(&failure.cases)),
                    ("Its output", &failure.output),
                    ("A right output", &failure.answer),
                ];
                let blocks: String =
                    blocks.into_iter().map(|(title, text)| block(title, text)).collect();
                output::print(&format!(
                    "== {}\n{}: {}\n\n{blocks}",
                    escape(self.command),
                    failure.grade,
                    failure.message
                ))?;
                output::print_lines(P::draw(failure))?;
                output::print("\n")
            }
        }
    }

    /// What the mark takes for granted, if anything.
    pub fn presumption(&self) -> Option<String> {
        let (command, cases) = (self.command, counted(self.report.presumed, "case"));
        (self.report.presumed > 0).then(|| {
            format!("`{command}` kept running out of time, so {cases} had only a short run before being counted too slow")
        })
    }

    /// The grade of the first case that is not right.
    fn status(&self) -> String {
        key(self
            .report
            .grades
            .iter()
            .copied()
            .find(|&grade| grade != Grade::Right)
            .unwrap_or(Grade::Right))
    }

    fn csv(&self) -> Result<String> {
        let counts = Grade::all().map(|grade| self.report.count(grade).to_string());
        let start = [self.command.into(), self.status(), self.report.grades.len().to_string()];
        let seed = self.seed.map_or(String::new(), |seed| seed.to_string());
        output::csv_line(start.into_iter().chain(counts).chain([seed]))
    }

    fn json(&self) -> Result<String> {
        #[derive(Serialize)]
        struct Smallest<'a> {
            status: String,
            message: &'a str,
            input: String,
            output: String,
            answer: &'a str,
            shrunk: bool,
        }
        #[derive(Serialize)]
        struct Line<'a> {
            command: &'a str,
            status: String,
            cases: usize,
            right: usize,
            wrong: usize,
            unreadable: usize,
            crashed: usize,
            too_slow: usize,
            out_of_memory: usize,
            seed: Option<u64>,
            failure: Option<Smallest<'a>>,
        }
        output::json_line(&Line {
            command: self.command,
            status: self.status(),
            cases: self.report.grades.len(),
            right: self.report.count(Grade::Right),
            wrong: self.report.count(Grade::Wrong),
            unreadable: self.report.count(Grade::Unreadable),
            crashed: self.report.count(Grade::Crashed),
            too_slow: self.report.count(Grade::TooSlow),
            out_of_memory: self.report.count(Grade::OutOfMemory),
            seed: self.seed,
            failure: self.report.failure.as_ref().map(|failure| Smallest {
                status: key(failure.grade),
                message: &failure.message,
                input: P::file(&failure.cases),
                output: failure.output.chars().take(JSON_CHARS).collect(),
                answer: &failure.answer,
                shrunk: failure.is_shrunk,
            }),
        })
    }
}

fn key(grade: Grade) -> String {
    grade.to_string().replace(' ', "_")
}

/// A line for each program, with its number of cases of each grade.
pub fn table<P: Tested>(sheets: &[Sheet<'_, P>]) -> String {
    let width = sheets
        .iter()
        .map(|sheet| display_width(&escape(sheet.command)))
        .fold("program".len(), usize::max);
    let line = |name: &str, cases: String, cell: &dyn Fn(Grade) -> String| {
        let cells: String = Grade::all()
            .map(|grade| format!("  {:>1$}", cell(grade), grade.to_string().len()))
            .collect();
        format!("{name}{}  {cases:>5}{cells}\n", " ".repeat(width - display_width(name)))
    };
    let row = |sheet: &Sheet<'_, P>| {
        line(&escape(sheet.command), sheet.report.grades.len().to_string(), &|grade| {
            sheet.report.count(grade).to_string()
        })
    };
    line("program", "cases".into(), &|grade| grade.to_string())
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
