use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use clap::{Args, Subcommand, ValueEnum};
use flipull_engine::Goal;
use flipull_search::Options;

use super::values::{self, Steps};
use super::{CaseArgs, CheckArgs, GenerateArgs, PictureArgs, ValidateArgs};
use crate::input::Input;

pub(super) const SOLVE_EXAMPLES: &str = "\
Examples:
  games flipull cases.in
  games flipull solve --format json --time-limit 2 < cases.in
  games flipull stage.in --minimize frames --format rows";

#[derive(Debug, Args)]
pub struct GameArgs {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: SolveArgs,
}

#[derive(Debug, Subcommand)]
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
    /// Draw each fire of the optimum, or of your own steps
    #[command(after_help = "\
Examples:
  games flipull replay cases.in --case 2 --svg solution.svg
  games flipull replay cases.in --steps \"8 9 10\"")]
    Replay {
        #[command(flatten)]
        line: LineArgs,
        #[command(flatten)]
        picture: PictureArgs,
    },
    /// Rate every legal step, and find where a play went wrong
    #[command(after_help = "Example:\n  games flipull analyze cases.in --steps \"8 9 10\"")]
    Analyze {
        #[command(flatten)]
        line: LineArgs,
        /// The form of the report
        #[arg(long, value_enum, default_value_t)]
        format: ReportFormat,
    },
    /// Play in the terminal
    #[command(
        after_help = "Examples:\n  games flipull play\n  games flipull play cases.in --case 3"
    )]
    Play(PlayArgs),
}

#[derive(Debug, Args)]
pub struct SolveArgs {
    /// Contest files or stage files; `-` or none is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<Input>,
    /// The form of the answers: `rows` and `bizhawk` are for speedrunners
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub goal: GoalArgs,
    /// What to minimise; frames need a stage file
    #[arg(long, value_enum, default_value_t)]
    pub minimize: Minimize,
    /// Count frames as on a run's last stage: the final throw takes 1, and clearing takes none
    #[arg(long)]
    pub last_stage: bool,
    /// How many cases to solve side by side [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub limits: LimitArgs,
    /// Report expansions, memory and time on standard error
    #[arg(long)]
    pub stats: bool,
}

#[derive(Clone, Copy, Debug, Args)]
pub struct LimitArgs {
    /// Stop each case after this long
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub time_limit: Option<Duration>,
    /// The memory that all searches may use together; K, M and G are powers of 1024
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, default_value = "4G")]
    pub memory_limit: u64,
}

impl LimitArgs {
    /// For a search of each of many cases.
    pub fn for_each_case(self) -> Options {
        let options = Options::default().with_memory_limit(self.memory_limit);
        self.time_limit.into_iter().fold(options, Options::with_time_limit)
    }

    /// For all the searches of one case, which start now.
    pub fn for_one_case(self) -> Options {
        let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        deadline.into_iter().fold(self.for_each_case(), Options::with_deadline)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Contest,
    Json,
    Rows,
    Bizhawk,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub enum ReportFormat {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Minimize {
    #[default]
    Fires,
    Frames,
}

#[derive(Clone, Copy, Debug, Args)]
pub struct GoalArgs {
    /// `reach` wins as soon as few enough blocks are left; `play-out` also needs no legal fire to
    /// be left [default: reach for contest files, play-out for stage files]
    #[arg(long, value_enum)]
    pub goal: Option<GoalName>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum GoalName {
    Reach,
    PlayOut,
}

impl GoalArgs {
    pub fn chosen(self) -> Option<Goal> {
        self.goal.map(|name| match name {
            GoalName::Reach => Goal::Reach,
            GoalName::PlayOut => Goal::PlayOut,
        })
    }
}

#[derive(Debug, Args)]
pub struct DealArgs {
    #[command(flatten)]
    pub file: GenerateArgs,
    /// The size of every board, 4 to 6 [default: any]
    #[arg(long, value_name = "N")]
    pub size: Option<usize>,
    /// The most blocks that a win leaves [default: any]
    #[arg(long, value_name = "B")]
    pub target: Option<usize>,
    /// The range of every case's fewest fires, with both ends
    #[arg(long, value_name = "MIN..MAX", value_parser = values::range, default_value = "1..20")]
    pub fires: RangeInclusive<usize>,
}

#[derive(Debug, Args)]
pub struct LineArgs {
    #[command(flatten)]
    pub case: CaseArgs,
    /// The steps to fire from, as in "8 9 10"
    #[arg(long, value_parser = values::steps)]
    pub steps: Option<Steps>,
    #[command(flatten)]
    pub limits: LimitArgs,
    #[command(flatten)]
    pub goal: GoalArgs,
}

#[derive(Debug, Args)]
pub struct PlayArgs {
    /// A contest file or a stage file [default: the built-in puzzles]
    pub file: Option<Input>,
    /// Which puzzle to start with
    #[arg(long, value_name = "N", default_value = "1")]
    pub case: NonZeroUsize,
    #[command(flatten)]
    pub goal: GoalArgs,
}
