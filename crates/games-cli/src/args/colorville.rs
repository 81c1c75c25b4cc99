use clap::{Args, Subcommand, ValueEnum};

use super::common::{CaseArgs, PictureArgs};
use super::judging::{
    CheckArgs, GenerateArgs, PackageArgs, TestArgs, ValidateArgs, package_notes, test_notes,
};
use crate::input::Input;

pub(super) const SOLVE_EXAMPLES: &str = "\
Examples:
  games colorville games.in
  games colorville solve --format json < games.in";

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
    /// Say who wins each game (the default)
    #[command(after_help = SOLVE_EXAMPLES)]
    Solve(SolveArgs),
    /// Judge a contestant's output
    #[command(after_help = "\
Examples:
  games colorville check games.in mine.out
  games colorville check --kattis games.in games.ans feedback/ < mine.out

Exit codes: 0 accepted, 1 wrong, 2 unreadable output, 3 the jury or the input is at fault.")]
    Check(CheckArgs),
    /// Hold a file to the statement's exact layout and limits
    #[command(after_help = "Example:\n  games colorville validate games.in")]
    Validate(ValidateArgs),
    /// Write valid contest input
    #[command(after_help = "Example:\n  games colorville generate --seed 1 --cases 100 > games.in")]
    Generate(GenerateArgs),
    /// Grade programs, and find the smallest input that each fails on
    #[command(after_help = test_notes("colorville"))]
    Test(TestArgs),
    /// Write a Kattis problem package that needs nothing but a C++ compiler
    #[command(after_help = package_notes("colorville"))]
    Package(PackageArgs),
    /// Narrate a game, turn by turn
    #[command(after_help = "Example:\n  games colorville replay games.in --case 2 --svg game.svg")]
    Replay {
        #[command(flatten)]
        case: CaseArgs,
        #[command(flatten)]
        picture: PictureArgs,
    },
}

#[derive(Debug, Args)]
pub struct SolveArgs {
    /// Contest files; `-` or none is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<Input>,
    /// The form of the answers
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub enum Format {
    #[default]
    Contest,
    Json,
}
