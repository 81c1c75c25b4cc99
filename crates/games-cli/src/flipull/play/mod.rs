//! `games flipull play`: the terminal, and the loop that joins keys, game and screen.

mod contents;
mod events;
mod frame;
mod keys;
mod screen;
mod search;
mod store;
mod terminal;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};
use crossterm::event::{Event, MouseButton, MouseEvent, MouseEventKind};
use games_parse::counted;
use games_view::flipull::{Chapter, Game, Place, book};

use self::events::Events;
use self::frame::Frame;
use self::keys::Request;
use self::screen::Look;
use self::search::Background;
use self::store::Store;
use self::terminal::Terminal;
use super::cases;
use crate::args::flipull::PlayArgs;
use crate::exit::Exit;
use crate::input::Input;
use crate::report;

/// One tile of a flight, and the longest that a finished search goes unseen.
const TICK: Duration = Duration::from_millis(25);

pub fn run(args: &PlayArgs) -> Result<Exit> {
    let chapters = chapters(args)?;
    let count = chapters.iter().map(|chapter| chapter.puzzles.len()).sum();
    let seed = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64);
    let case = args.case.map_or(1, Into::into);
    let place = match args.endless {
        Some(level) => Some(Place::Endless(level.into(), seed)),
        None if args.case.is_none() && args.files.is_empty() => None,
        None => Some(Place::Listed(case - 1)),
    };
    let (mut store, terms) = (Store::in_data_folder(), args.terms);
    let ask = move |question| Background::start(question, terms);
    let game = Game::new(chapters, store.load(), place, seed, ask).with_context(|| {
        format!("there is no case {case}: the set has {}", counted(count, "case"))
    })?;
    ensure!(
        io::stdout().is_terminal(),
        "playing needs a terminal; `games flipull replay` draws a solution without one"
    );

    let mut terminal = Terminal::take().context("playing needs a terminal")?;
    let played = play(&mut terminal, game, &mut store);
    let has_ended = terminal.has_ended();
    drop(terminal);
    store.trouble().inspect(|trouble| report::caution(trouble));
    match played {
        Err(error) if !has_ended => Err(error.into()),
        _ => Ok(Exit::Done),
    }
}

/// One for each file, or else the book's.
fn chapters(args: &PlayArgs) -> Result<Vec<Chapter>> {
    let of_file = |file: &Input| {
        let puzzles = cases::read(file.clone(), args.terms).map(|entry| Ok(entry?.puzzle));
        Ok(Chapter::new(file.stem(), puzzles.collect::<Result<_>>()?))
    };
    let under_terms = |mut chapter: Chapter| {
        chapter.puzzles =
            chapter.puzzles.into_iter().map(|puzzle| args.terms.apply(puzzle)).collect();
        chapter
    };
    match &args.files[..] {
        [] => Ok(book().into_iter().map(under_terms).collect()),
        files => files.iter().map(of_file).collect(),
    }
}

fn play(terminal: &mut Terminal, mut game: Game<Background>, store: &mut Store) -> io::Result<()> {
    let has_color = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    let (events, mut last_tick, mut has_won) = (Events::start(), Instant::now(), false);
    while !terminal.has_ended() {
        let look = Look { size: terminal::size()?, has_color, warning: store.trouble() };
        let frame = screen::draw(&game, look);
        terminal.draw(&frame)?;
        let event = events.next(TICK.saturating_sub(last_tick.elapsed()))?;
        if last_tick.elapsed() >= TICK {
            last_tick = Instant::now();
            game.tick();
        }
        if let Some(event) = event {
            match request(event, &frame) {
                Some(Request::Quit) => break,
                Some(Request::Suspend) => terminal.suspend()?,
                Some(Request::Act(action)) => game.act(action),
                None => {}
            }
        }
        if let Some(progress) = game.take_unsaved() {
            store.save(progress);
            has_won = true;
        }
    }
    // The last tick may have found that a win was at par, and a save that failed may work now.
    if game.take_unsaved().is_some() || has_won && store.trouble().is_some() {
        store.save(game.progress());
    }
    Ok(())
}

fn request(event: Event, frame: &Frame) -> Option<Request> {
    match event {
        Event::Key(key) => keys::request(key),
        Event::Mouse(MouseEvent {
            kind: MouseEventKind::Down(MouseButton::Left),
            column,
            row,
            ..
        }) => frame.action_at(column.into(), row.into()).map(Request::Act),
        _ => None,
    }
}
