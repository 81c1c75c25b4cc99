use std::ops::RangeInclusive;

use clap::{Args, Subcommand, ValueEnum};
use flipull_engine::plotting::Plan;

use super::common::{PictureArgs, ReportFormat};
use super::limits::{LimitArgs, WorkArgs};
use super::values;
use crate::input::Input;

pub(super) const SOLVE_EXAMPLES: &str = "\
Examples:
  games plotting instance.param
  games plotting instances/*.param --format csv --time-limit 600
  games plotting instance.param --length 1..10

A shot is R3 for row 3 from the top, or C1 for column 1 from the left.";

#[derive(Debug, Args)]
pub struct GameArgs {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: SolveArgs,
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Find the fewest shots for each instance, or prove that there is no plan (the default)
    #[command(after_help = SOLVE_EXAMPLES)]
    Solve(SolveArgs),
    /// Replay a plan, and say whether it wins and whether it is the shortest
    #[command(after_help = "\
Examples:
  games plotting check instance.param instance.param.solution
  echo C3 R1 R3 | games plotting check instance.param -

Exit codes: 0 the plan wins, 1 it does not, 2 a file cannot be read.")]
    Check(CheckArgs),
    /// Draw each shot of a shortest plan, or of your own
    #[command(after_help = "\
Examples:
  games plotting replay instance.param --svg plan.svg
  games plotting replay instance.param --shots \"C2 R1\"")]
    Replay(ReplayArgs),
}

#[derive(Debug, Args)]
pub struct SolveArgs {
    /// Essence Prime parameter files; `-` or none is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<Input>,
    /// Find a plan of exactly the file's `noSteps` shots, or prove that there is none
    #[arg(long)]
    pub exact: bool,
    /// The same for this length, or for each in FIRST..LAST, in place of `noSteps`
    #[arg(long, value_name = "N", value_parser = values::lengths)]
    pub length: Option<RangeInclusive<usize>>,
    /// The form of the answers
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub work: WorkArgs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

#[derive(Debug, Args)]
pub struct CheckArgs {
    /// The parameter file; `-` is standard input
    pub file: Input,
    /// Shots, as in `C3 R1 R3`, or Savile Row's solution file; `-` is standard input
    pub plan: Input,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Debug, Args)]
pub struct ReplayArgs {
    /// The parameter file; `-` is standard input
    #[arg(default_value = "-")]
    pub file: Input,
    /// The shots to fire, as in "C2 R1"
    #[arg(long)]
    pub shots: Option<Plan>,
    /// The form of the replay
    #[arg(long, value_enum, default_value_t)]
    pub format: ReportFormat,
    #[command(flatten)]
    pub picture: PictureArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}
