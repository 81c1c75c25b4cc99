//! The commands for problem setters and their judges, which both games have.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum};
use games_judge::Spec;
use games_parse::Mode;

use super::values;
use crate::input::Input;

pub(super) fn test_notes(game: &str) -> String {
    format!(
        "\
Example:
  games {game} test --command ./alice --command 'python3 bob.py' --save smallest.in

Each program runs in its own copy of the working folder. It may write only there and in its $TMPDIR,
unless --trust is given. One that never prints anything gets no mark.

Exit codes: 0 every program is right on everything, 1 not, 2 a program gets no mark."
    )
}

pub(super) fn package_notes(game: &str) -> String {
    format!(
        "\
Examples:
  games {game} package {game}                       for Kattis, DOMjudge and problemtools
  (cd {game} && zip -r ../{game}.zip .)             the file that DOMjudge imports
  games {game} package new/{game} --spec 2025-09    for BAPCtools only"
    )
}

// What a testlib judge may pass. It changes nothing. As a doc comment, this would be the command's help.
#[derive(Debug, Args)]
pub struct TestlibArgs {
    #[arg(long, hide = true, num_args = 0..=1)]
    testset: Vec<OsString>,
    #[arg(long, hide = true, num_args = 0..=1)]
    group: Vec<OsString>,
}

#[derive(Debug, Args)]
pub struct CheckArgs {
    /// The contest input
    pub input: Input,
    /// The contestant's output; with --kattis, the jury's answer
    #[arg(value_name = "OUTPUT")]
    pub second: Input,
    /// The jury's answer, if there is one; with --kattis, the feedback folder
    #[arg(value_name = "ANSWER")]
    pub third: Option<Input>,
    /// A new file or an earlier report, for the verdict, and then `-appes` for XML; with --kattis, any arguments
    #[arg(value_name = "REPORT", allow_hyphen_values = true)]
    pub judge_flags: Vec<String>,
    /// Speak the protocol of Kattis and DOMjudge: read the output from standard input, exit 42 or 43
    #[arg(long)]
    pub kattis: bool,
    #[command(flatten)]
    _testlib: TestlibArgs,
}

#[derive(Debug, Args)]
pub struct ValidateArgs {
    /// The contest input; `-` is standard input
    #[arg(default_value = "-")]
    pub file: Input,
    /// Exit 42 for a valid file and 43 for an invalid one, and ignore unknown arguments
    #[arg(long)]
    pub kattis: bool,
    /// Accept CRLF line ends
    #[arg(long)]
    pub allow_crlf: bool,
    #[arg(long = "testOverviewLogFileName", hide = true)]
    _overview_log: Option<OsString>,
    #[arg(long = "testMarkupFileName", hide = true)]
    _markup: Option<OsString>,
    #[arg(long = "testCase", hide = true)]
    _case: Option<OsString>,
    #[arg(long = "testCaseFileName", hide = true)]
    _case_file: Option<OsString>,
    #[command(flatten)]
    _testlib: TestlibArgs,
}

impl ValidateArgs {
    pub fn mode(&self) -> Mode {
        if self.allow_crlf { Mode::StrictCrlf } else { Mode::Strict }
    }
}

/// The command line, without what a package passes to `validate --kattis` for other validators.
pub fn without_validator_arguments(
    mut words: Vec<OsString>,
    cli: fn() -> clap::Command,
) -> Vec<OsString> {
    let is_kattis =
        words.get(2).is_some_and(|word| word == "validate") && words.contains(&"--kattis".into());
    let mut cli = is_kattis.then(cli);
    // A command has no arguments until it is built.
    cli.iter_mut().for_each(clap::Command::build);
    let Some(validate) =
        cli.as_ref().and_then(|cli| cli.find_subcommand(&words[1])?.find_subcommand("validate"))
    else {
        return words;
    };
    let (mut rest, mut is_first_other) = (words.split_off(3).into_iter(), true);
    while let Some(word) = rest.next() {
        let text = word.to_string_lossy();
        let long = text.strip_prefix("--").and_then(|flag| flag.split('=').next());
        match validate.get_arguments().find(|flag| long.is_some() && flag.get_long() == long) {
            Some(flag) if flag.get_action().takes_values() && !text.contains('=') => {
                // Joined, a value that starts with a dash is still a value.
                let value = rest.next().unwrap_or_default();
                words.push([word, "=".into(), value].into_iter().collect());
            }
            Some(_) => words.push(word),
            None if ["--", "-h", "--help"].contains(&&*text) => words.push(word),
            None if std::mem::take(&mut is_first_other) && is_meant_as_file(Path::new(&word)) => {
                words.push(word);
            }
            None => {}
        }
    }
    words
}

/// A judge gives the input on standard input, and its words look like no file.
fn is_meant_as_file(word: &Path) -> bool {
    let looks_like_file = word.extension().is_some_and(|end| end == "in" || end == "txt")
        || word.components().count() > 1;
    let is_flag = word.as_os_str().as_encoded_bytes().starts_with(b"-");
    (word.exists() && !word.is_dir())
        || (!is_flag && (looks_like_file || io::stdin().is_terminal()))
}

#[derive(Debug, Args)]
pub struct GenerateArgs {
    /// The same seed gives the same bytes, on every platform and in every release
    #[arg(long, value_name = "N")]
    pub seed: u64,
    /// How many cases to write
    #[arg(long, value_name = "N", required_unless_present = "corners")]
    pub cases: Option<NonZeroUsize>,
    /// Write a file that exercises every rule, and so catches the usual mistakes
    #[arg(long, conflicts_with = "cases")]
    pub corners: bool,
}

#[derive(Debug, Args)]
pub struct TestArgs {
    /// A shell command that reads a contest file on standard input; give several for a table
    #[arg(long = "command", value_name = "CMD", required = true)]
    pub commands: Vec<String>,
    /// Contest files to test on [default: a file of corner cases, and one of random cases]
    #[arg(value_name = "FILE")]
    pub files: Vec<Input>,
    /// The seed of the corner and random cases [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The CPU time that a program has for each file
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, default_value = "5")]
    pub time_limit: Duration,
    /// The resident memory that a program has, with all its children
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, default_value = "1G")]
    pub memory_limit: u64,
    /// Run the programs with all your rights, and no guard
    #[arg(long)]
    pub trust: bool,
    /// Write the smallest input that fails, for the first program that has one
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    pub format: TestFormat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum TestFormat {
    #[default]
    Text,
    Json,
    Csv,
}

#[derive(Debug, Args)]
pub struct PackageArgs {
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// The version of the format: Kattis, DOMjudge and problemtools read `legacy`, and BAPCtools `2025-09`
    #[arg(long, value_enum, default_value_t)]
    pub spec: SpecName,
    /// The seed of the secret data, to make a package again [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub enum SpecName {
    #[default]
    Legacy,
    #[value(name = "2025-09")]
    V2025_09,
}

impl From<SpecName> for Spec {
    fn from(name: SpecName) -> Self {
        match name {
            SpecName::Legacy => Self::Legacy,
            SpecName::V2025_09 => Self::V2025_09,
        }
    }
}
