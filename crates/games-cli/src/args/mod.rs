//! The command line. Its doc comments are the help text.

pub mod cartridge;
pub mod colorville;
pub mod flipull;
pub mod judging;
pub mod limits;
pub mod plotting;
pub mod terms;
mod values;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::input::Input;

/// Solves, judges, draws and plays Colorville and Flipull.
#[derive(Debug, Parser)]
#[command(
    name = "games",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  games flipull cases.in         the fewest fires for each case
  games colorville games.in      the winner of each game
  games flipull play             play in the terminal

Exit codes: 0 done, 1 the verdict is no, 2 bad usage or unreadable input, 3 a search was stopped."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// The children's board game (ICPC Mid-Central USA 2000)
    #[command(args_conflicts_with_subcommands = true, after_help = colorville::SOLVE_EXAMPLES)]
    Colorville(colorville::GameArgs),
    /// Taito's block puzzle (UVa 11213, and the NES cartridge)
    #[command(args_conflicts_with_subcommands = true, after_help = flipull::SOLVE_EXAMPLES)]
    Flipull(Box<flipull::GameArgs>),
    /// Flipull as a benchmark for SAT, constraint programming and planning
    #[command(args_conflicts_with_subcommands = true, after_help = plotting::SOLVE_EXAMPLES)]
    Plotting(plotting::GameArgs),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(games completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Debug, Args)]
pub struct CaseArgs {
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    pub file: Input,
    /// Which case of the file [default: 1]
    #[arg(long, value_name = "N")]
    pub case: Option<NonZeroUsize>,
}

impl CaseArgs {
    pub fn number(&self) -> usize {
        self.case.map_or(1, NonZeroUsize::get)
    }
}

#[derive(Debug, Args)]
pub struct PictureArgs {
    /// Also write the replay as a picture; `-` prints the picture in place of the text
    #[arg(long, value_name = "OUT.svg")]
    pub svg: Option<PathBuf>,
}
