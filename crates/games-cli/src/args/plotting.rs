use clap::{Args, Subcommand};

use super::common::ReportFormat;
use super::limits::WorkArgs;
use crate::input::Input;

pub(super) const SOLVE_EXAMPLES: &str = "\
Examples:
  games plotting instance.param
  games plotting instances/*.param --format json --time-limit 600

A shot is R3 for row 3 from the top, or C1 for column 1 from the left.";

#[derive(Debug, Args)]
pub struct GameArgs {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: SolveArgs,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Find the fewest shots for each instance, or prove that there is no plan (the default)
    #[command(after_help = SOLVE_EXAMPLES)]
    Solve(SolveArgs),
}

#[derive(Debug, Args)]
pub struct SolveArgs {
    /// Essence Prime parameter files; `-` or none is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<Input>,
    /// The form of the answers
    #[arg(long, value_enum, default_value_t)]
    pub format: ReportFormat,
    #[command(flatten)]
    pub work: WorkArgs,
}
