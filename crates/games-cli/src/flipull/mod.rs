//! The commands of `games flipull`.

mod analyze;
mod answer;
mod cartridge;
mod case;
mod cases;
mod judging;
mod missing_terms;
mod play;
mod replay;
mod route;
mod run_total;
mod solve;

use anyhow::Result;
use games_judge::Flipull;

use crate::args::flipull::{Command, GameArgs};
use crate::exit::Exit;
use crate::{interrupt, package};

pub fn run(args: GameArgs) -> Result<Exit> {
    let command = args.command.unwrap_or(Command::Solve(args.solve));
    // These have answers to save, programs to end, or a terminal to restore.
    if !matches!(
        command,
        Command::Solve(_) | Command::Seeds(_) | Command::Play(_) | Command::Test { .. }
    ) {
        interrupt::end_at_once();
    }
    match command {
        Command::Solve(args) => solve::run(args),
        Command::Check { files, goal, limits } => judging::check(&files, goal, limits),
        Command::Validate { file, limits } => judging::validate(&file, limits),
        Command::Generate(args) => judging::generate(args),
        Command::Test { test, hard } => judging::test(&test, hard),
        Command::Package(args) => package::run::<Flipull>(&args),
        Command::Replay { line, picture, format } => replay::run(&line, &picture, format),
        Command::Analyze { line, all, format } => analyze::run(&line, all, format),
        Command::Extract(args) => cartridge::extract(&args),
        Command::Seeds(args) => cartridge::seeds(&args),
        Command::Play(args) => play::run(&args),
    }
}
