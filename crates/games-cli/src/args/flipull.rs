use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use clap::{Args, Subcommand, ValueEnum};
use games_view::flipull::Difficulty;

use super::cartridge::{ExtractArgs, SeedsArgs};
use super::common::{CaseArgs, PictureArgs, ReportFormat};
use super::judging::{
    CheckArgs, GenerateArgs, PackageArgs, TestArgs, ValidateArgs, package_notes, test_notes,
};
use super::limits::{LimitArgs, WorkArgs};
use super::terms::{CostArgs, GoalArgs, TermArgs};
use super::values::{self, Steps};
use crate::input::Input;

pub(super) const SOLVE_EXAMPLES: &str = "\
Examples:
  games flipull cases.in
  games flipull solve --format json --time-limit 2 < cases.in
  games flipull stage.in --format rows";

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
    /// Find an optimal solution of each case, or prove that there is none (the default)
    #[command(after_help = SOLVE_EXAMPLES)]
    Solve(SolveArgs),
    /// Judge a contestant's output by replaying it
    #[command(after_help = "\
Examples:
  games flipull check cases.in mine.out
  games flipull check --kattis cases.in cases.ans feedback/ < mine.out

Exit codes: 0 accepted, 1 wrong, 2 unreadable output, 3 the jury or the input is at fault.")]
    Check {
        #[command(flatten)]
        files: CheckArgs,
        #[command(flatten)]
        goal: GoalArgs,
        #[command(flatten)]
        limits: LimitArgs,
    },
    /// Hold a file to the statement's exact layout and limits
    #[command(after_help = "Example:\n  games flipull validate cases.in")]
    Validate {
        #[command(flatten)]
        file: ValidateArgs,
        #[command(flatten)]
        limits: LimitArgs,
    },
    /// Write valid contest input
    #[command(after_help = "\
Example:
  games flipull generate --seed 1 --cases 50 --size 6 --target 3 --fires 18..20 > cases.in")]
    Generate(DealArgs),
    /// Grade programs, and find the smallest input that each fails on
    #[command(after_help = test_notes("flipull"))]
    Test {
        #[command(flatten)]
        test: TestArgs,
        /// Also test speed, on cases that are beyond a breadth-first search
        #[arg(long)]
        hard: bool,
    },
    /// Write a Kattis problem package that needs nothing but a C++ compiler
    #[command(after_help = package_notes("flipull"))]
    Package(PackageArgs),
    /// Draw each fire of the optimum, or of your own steps
    #[command(after_help = "\
Examples:
  games flipull replay cases.in --case 2 --svg solution.svg
  games flipull replay cases.in --steps \"8 9 10\"
  games flipull replay stage.in --rows 12,11,9 --format bizhawk")]
    Replay {
        #[command(flatten)]
        line: LineArgs,
        #[command(flatten)]
        picture: PictureArgs,
        /// The form of the replay: `rows` and `bizhawk` are for speedrunners
        #[arg(long, value_enum, default_value_t)]
        format: ReplayFormat,
    },
    /// Give a hint, rate every legal step, and find where a play went wrong
    #[command(after_help = "\
Examples:
  echo 'wwww www ww w . . . . #O #OX TOOX #TOX' | games flipull analyze --hand X --target 3
  games flipull analyze cases.in --steps \"8 9 10\"")]
    Analyze {
        #[command(flatten)]
        line: LineArgs,
        /// Rate every case of the file
        #[arg(long, conflicts_with_all = ["case", "steps", "rows"])]
        all: bool,
        /// The form of the report
        #[arg(long, value_enum, default_value_t)]
        format: ReportFormat,
    },
    /// Play in the terminal
    #[command(after_help = "\
Examples:
  games flipull play
  games flipull play --endless medium
  games flipull play cases.in --case 3")]
    Play(PlayArgs),
    /// Print a stage of the NES cartridge as a stage file
    #[command(after_help = "\
Examples:
  games flipull extract Flipull.nes --advance 0 > stage.in
  games flipull extract Flipull.nes --normal 0 --seed 0x1234 > stage.in")]
    Extract(ExtractArgs),
    /// Find the seeds that deal a normal stage's fastest wins
    #[command(after_help = "\
Example:
  games flipull seeds Flipull.nes 0 --top 10

Each line has a seed, its frames and the screen rows of its route.")]
    Seeds(SeedsArgs),
}

#[derive(Debug, Args)]
pub struct SolveArgs {
    /// Contest files, stage files or screens; `-` or none is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<Input>,
    /// The form of the answers: `rows` and `bizhawk` are for speedrunners
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub terms: TermArgs,
    #[command(flatten)]
    pub cost: CostArgs,
    /// Take the stages as one run: minimise frames, time only the last as the last stage, and add
    /// them up
    #[arg(long, help_heading = "Speedrunning", hide_short_help = true)]
    pub run: bool,
    /// Also count the shortest solutions; fires with the same result are one
    #[arg(long, conflicts_with_all = ["run", "max_frames", "last_stage"])]
    pub count: bool,
    #[command(flatten)]
    pub work: WorkArgs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Contest,
    Json,
    Rows,
    Bizhawk,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum ReplayFormat {
    #[default]
    Text,
    Json,
    Rows,
    Bizhawk,
}

#[derive(Debug, Args)]
pub struct DealArgs {
    #[command(flatten)]
    pub file: GenerateArgs,
    /// The size of every board, 4 to 6 [default: any]
    #[arg(long, value_name = "N", conflicts_with = "corners")]
    pub size: Option<usize>,
    /// The most blocks that a win leaves [default: any]
    #[arg(long, value_name = "B", conflicts_with = "corners")]
    pub target: Option<usize>,
    /// The range of every case's fewest fires, with both ends
    #[arg(long, value_name = "MIN..MAX", value_parser = values::range, default_value = "1..20", conflicts_with = "corners")]
    pub fires: RangeInclusive<usize>,
    /// Deal only cases that have just one shortest solution
    #[arg(long, conflicts_with = "corners")]
    pub unique: bool,
}

#[derive(Debug, Args)]
pub struct LineArgs {
    #[command(flatten)]
    pub case: CaseArgs,
    /// The steps to fire from, as in "8 9 10"
    #[arg(long, value_parser = values::steps)]
    pub steps: Option<Steps>,
    /// The same as screen rows, which count from the top, as in 5,4,3
    #[arg(long, value_parser = values::screen_rows, conflicts_with = "steps")]
    pub rows: Option<Steps>,
    #[command(flatten)]
    pub terms: TermArgs,
    #[command(flatten)]
    pub cost: CostArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Debug, Args)]
pub struct PlayArgs {
    /// Contest files, stage files or screens [default: the book]
    #[arg(value_name = "FILE")]
    pub files: Vec<Input>,
    /// Which puzzle to start with, counted through all files [default: 1, or where you left the book]
    #[arg(long, value_name = "N")]
    pub case: Option<NonZeroUsize>,
    /// Start with new puzzles of this difficulty, as many as you like
    #[arg(long, value_enum, value_name = "DIFFICULTY", conflicts_with = "case")]
    pub endless: Option<Level>,
    #[command(flatten)]
    pub terms: TermArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Level {
    Easy,
    Medium,
    Hard,
}

impl From<Level> for Difficulty {
    fn from(level: Level) -> Self {
        match level {
            Level::Easy => Self::Easy,
            Level::Medium => Self::Medium,
            Level::Hard => Self::Hard,
        }
    }
}
