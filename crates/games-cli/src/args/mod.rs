//! The command line. Its doc comments are the help text.

pub mod cartridge;
pub mod colorville;
pub mod common;
pub mod flipull;
mod guidance;
pub mod judging;
pub mod limits;
pub mod plotting;
pub mod terms;
mod values;

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// The error may be a request for help.
pub fn parse(words: Vec<OsString>) -> Result<Cli, clap::Error> {
    let words = judging::without_validator_arguments(words, Cli::command);
    let mut cli = Cli::command();
    guidance::refuse_mistyped_command(&words, &cli)?;
    match cli.try_get_matches_from_mut(&words) {
        Ok(mut matches) => Cli::from_arg_matches_mut(&mut matches),
        Err(help) if help.kind() == ErrorKind::DisplayHelp => {
            let grouped = guidance::with_groups(Cli::command()).try_get_matches_from(&words);
            Err(grouped.err().unwrap_or(help))
        }
        Err(error) => Err(guidance::with_missing_game(error, &cli)),
    }
}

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
