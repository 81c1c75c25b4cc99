//! A deliberately simple solver of both games. It shares no code with the engines, so it is a
//! second opinion on them. It reads clean files only.

pub mod colorville;
pub mod flipull;
#[cfg(test)]
mod perft;
pub mod plotting;
pub mod stage;

use std::io;

use anyhow::Result;
use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Game {
    Colorville,
    Flipull,
}

impl Game {
    pub const ALL: [Self; 2] = [Self::Colorville, Self::Flipull];

    pub fn name(self) -> &'static str {
        match self {
            Self::Colorville => "colorville",
            Self::Flipull => "flipull",
        }
    }

    /// The game whose answers start as `text` does.
    pub fn of_answers(text: &str) -> Option<Self> {
        match text.split_whitespace().next()? {
            "Player" | "No" => Some(Self::Colorville),
            "Case" => Some(Self::Flipull),
            _ => None,
        }
    }

    pub fn solve(self, input: &str, play_out: bool) -> Result<String> {
        match self {
            Self::Colorville => colorville::solve(input),
            Self::Flipull => flipull::solve(input, play_out),
        }
    }
}

#[derive(Debug, clap::Args)]
pub struct Args {
    game: Game,
    /// Win Flipull only when no legal fire is left
    #[arg(long)]
    play_out: bool,
}

pub fn run(args: &Args) -> Result<()> {
    print!("{}", args.game.solve(&io::read_to_string(io::stdin())?, args.play_out)?);
    Ok(())
}
