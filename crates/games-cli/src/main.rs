//! The `games` command: arguments, threads, the terminal and exit codes. It has no rules.

mod args;
mod background;
mod cases;
mod colorville;
mod destination;
mod exit;
mod flipull;
mod input;
mod interrupt;
mod judge;
mod output;
mod package;
mod play_json;
mod plotting;
mod pool;
mod progress;
mod report;
mod seed;
#[cfg_attr(unix, path = "signals/unix.rs")]
#[cfg_attr(not(unix), path = "signals/portable.rs")]
mod signals;
mod solving;
mod system;
mod testing;

use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;

use crate::args::{Cli, Command};
use crate::exit::Exit;

fn main() -> ExitCode {
    system::prepare();
    // On Windows the shell leaves `*.in` for the program to expand.
    let words: Vec<_> = wild::args_os().collect();
    // Under a contest's `check`, exit 2 would blame the contestant.
    let is_check =
        matches!(&words[..], [_, game, command, ..] if game != "plotting" && command == "check");
    let trouble = if is_check { Exit::JuryFault } else { Exit::Trouble };
    let exit = match args::parse(words) {
        Ok(cli) => run(cli.command).or_else(report_stop),
        Err(usage) if usage.use_stderr() => usage.print().map(|()| trouble).or(Ok(trouble)),
        Err(help) => help.print().or_else(output::fail_unless_closed).map(|()| Exit::Done),
    };
    if let (Ok(Exit::Stopped | Exit::JuryFault), Some(bytes)) = (&exit, system::cut_memory_limit())
    {
        report::note(&format!(
            "the system had room for a memory limit of only {} MiB",
            bytes >> 20
        ));
    }
    exit.inspect_err(report::error).unwrap_or(trouble).into()
}

fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Colorville(args) => colorville::run(args),
        Command::Flipull(args) => flipull::run(*args),
        Command::Plotting(args) => plotting::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "games", &mut script);
            output::print(&String::from_utf8(script)?).map(|()| Exit::Done)
        }
    }
}

/// A search of the judge that was stopped is no trouble with the input.
fn report_stop(error: anyhow::Error) -> Result<Exit> {
    match error.downcast_ref() {
        Some(games_judge::Error::Stopped { .. } | games_judge::Error::DealingStopped(_)) => {
            report::error(&error);
            Ok(Exit::Stopped)
        }
        _ => Err(error),
    }
}
