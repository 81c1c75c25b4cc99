//! `games flipull play`: the terminal, and the loop that joins keys, game and screen.

mod keys;
mod screen;
mod search;
mod terminal;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use crossterm::event::{self, Event};
use flipull_engine::Puzzle;
use games_parse::counted;
use games_view::flipull::{Game, built_in_puzzles};

use self::keys::Request;
use self::search::Background;
use self::terminal::Terminal;
use super::cases;
use crate::args::flipull::PlayArgs;
use crate::exit::Exit;

/// One tile of a flight, and the longest that a finished search goes unseen.
const TICK: Duration = Duration::from_millis(25);

pub fn run(args: &PlayArgs) -> Result<Exit> {
    let puzzles: Vec<Puzzle> = match &args.file {
        Some(file) => cases::read(file.clone(), args.terms)
            .map(|read| Ok(read?.puzzle))
            .collect::<Result<_>>()?,
        None => built_in_puzzles().into_iter().map(|puzzle| args.terms.apply(puzzle)).collect(),
    };
    let (case, count) = (args.case.get(), puzzles.len());
    let game = Game::new(puzzles, case - 1, Background::start).with_context(|| {
        format!("there is no case {case}: the set has {}", counted(count, "case"))
    })?;
    ensure!(
        io::stdout().is_terminal(),
        "playing needs a terminal; `games flipull replay` draws a solution without one"
    );

    let mut terminal = Terminal::take().context("playing needs a terminal")?;
    match play(&mut terminal, game) {
        Err(error) if !terminal.has_ended() => Err(error.into()),
        _ => Ok(Exit::Done),
    }
}

fn play(terminal: &mut Terminal, mut game: Game<Background>) -> io::Result<()> {
    let has_color = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    while !terminal.has_ended() {
        terminal.draw(|frame| screen::draw(frame, &game, has_color))?;
        if !event::poll(TICK)? {
            game.tick();
        } else if let Event::Key(key) = event::read()? {
            match keys::request(key) {
                Some(Request::Quit) => break,
                Some(Request::Suspend) => terminal.suspend()?,
                Some(Request::Act(action)) => game.act(action),
                None => {}
            }
        }
    }
    Ok(())
}
