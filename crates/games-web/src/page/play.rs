//! The screen that plays the book and the endless puzzles.

use games_view::flipull::{
    Action, Game, Lesson, Page, Place, Progress, Saved, Standing, Status, book,
};
use maud::{Markup, html};

use super::event::{Event, Key};
use super::link::Sheet;
use super::sheets::{self, HOW_TO_FIRE};
use super::shelf::Shelf;
use super::table::Table;
use super::widgets::{self, button, control};
use super::words;

#[derive(Debug)]
pub(super) struct Play {
    pub(super) table: Table,
    pub(super) shelf: Shelf,
    /// The lesson of the puzzle in which the player last did something.
    known_lesson: Option<Lesson>,
}

impl Play {
    /// The book, from where `progress` left it.
    pub(super) fn new(progress: Progress, seed: u32) -> Self {
        let table = Table::new(|queue| {
            Game::new(book(), progress, None, seed.into(), queue.asker()).expect("it has a puzzle")
        });
        Self { table, shelf: Shelf::default(), known_lesson: None }
    }

    pub(super) fn handle(&mut self, event: Event) {
        if let Event::Press(_) = event {
            self.known_lesson = self.table.game.lesson();
        }
        match event {
            Event::OpenEntry(row, column) => self.act_on_entry(Action::Open, row, column),
            Event::ChooseEntry(row, column) => self.act_on_entry(Action::Choose, row, column),
            Event::CloseSheet => self.table.act(Action::Dismiss),
            _ => self.table.handle(event),
        }
    }

    fn act_on_entry(&mut self, action: fn(Place) -> Action, row: usize, column: usize) {
        let rows = self.table.game.contents().rows;
        if let Some(entry) = rows.get(row).and_then(|(_, entries)| entries.get(column)) {
            self.table.act(action(entry.place));
        }
    }

    /// Opens a link, and tells whether that took the place of the player's fires. One that `is_own` is from
    /// this page's history. Its fires may be out of date, so it only names the puzzle, as does one with none.
    pub(super) fn open(&mut self, saved: &Saved, sheet: Option<Sheet>, is_own: bool) -> bool {
        let game = &mut self.table.game;
        game.visit(saved);
        let own = game.replay().map(|replay| replay.steps()).unwrap_or_default();
        let steps = saved.moves.replay().steps();
        let has_position = !(steps.is_empty() || is_own && self.shelf.has(saved));
        if has_position {
            game.resume(saved);
        }
        match sheet {
            Some(Sheet::Puzzles) => self.table.act(Action::Contents),
            Some(Sheet::Help) => self.table.act(Action::Help),
            None => {}
        }
        has_position && !steps.starts_with(&own)
    }

    /// Tells whether `key` has a meaning here.
    pub(super) fn press(&mut self, key: Key) -> bool {
        if *self.table.game.page() == Page::Help && matches!(key, Key::Arrow(..) | Key::Scroll) {
            return false;
        }
        let (action, closes_lesson) = (key.action(), self.new_lesson().is_some());
        if *self.table.game.page() == Page::Play
            && !matches!(action, Action::Help | Action::Contents)
        {
            self.known_lesson = self.table.game.lesson();
        }
        self.table.act(if closes_lesson && action == Action::Fire {
            Action::Pause
        } else {
            action
        });
        action != Action::Pause
    }

    /// What the main button does, if a win is on screen.
    pub(super) fn way_on_from_win(&self) -> Option<Event> {
        let Status { ways_on, standing, .. } = self.table.status();
        let is_won = standing == Standing::Won && *self.table.game.page() == Page::Play;
        way_on(ways_on, standing).filter(|_| is_won).map(|(_, event)| event)
    }

    fn new_lesson(&self) -> Option<Lesson> {
        let game = &self.table.game;
        let is_at_start = *game.page() == Page::Play && game.replay()?.fires().is_empty();
        game.lesson().filter(|&lesson| is_at_start && self.known_lesson != Some(lesson))
    }

    pub(super) fn html(&self, top: Markup, progress: Option<&str>) -> Markup {
        let sheet = match self.table.game.page() {
            Page::Contents(contents) => Some(sheets::listing(contents)),
            Page::Help => Some(sheets::help()),
            Page::Play => None,
        };
        html! {
            (widgets::table("play", sheet.is_some(), top, self.puzzle(progress), self.more()))
            (sheet.unwrap_or_default())
        }
    }

    fn puzzle(&self, progress: Option<&str>) -> Markup {
        let (game, Status { facts, goal, news, ways_on, standing, .. }) =
            (&self.table.game, self.table.status());
        let fires = game.replay().map(|replay| replay.fires().len());
        let news = if news.is_empty() && fires == Some(0) { HOW_TO_FIRE } else { &news };
        // The book knows its pars, so there a search matters only to someone who has asked for it.
        let lacks_par = !matches!(game.place(), Place::Listed(_)) && game.solution().is_none();
        let progress = progress.filter(|_| {
            matches!(standing, Standing::Thinking | Standing::Lost)
                || lacks_par && standing != Standing::Won
        });
        let (is_open, title) = (fires.is_some() && standing != Standing::Won, game.title());
        html! {
            .heading {
                h1 { (title.trim_start_matches("Flipull").trim_start_matches([',', ':', ' '])) }
                button.arrow type="button" data-click=(Event::Key('p')) aria-label="Previous puzzle" { "‹" }
                (button("Puzzles", Event::Key('c')))
                button.arrow type="button" data-click=(Event::Key('n')) aria-label="Next" { "›" }
            }
            .status {
                p.goal { (goal) }
                dl.facts { @for (name, value) in &facts { div { dt { (name) } dd { (value) } } } }
            }
            (self.table.html(standing, Vec::new(), self.new_lesson().map(card).unwrap_or_default()))
            (widgets::message(news, progress, way_on(ways_on, standing)))
            #controls.controls {
                (control("Undo", Event::Key('u'), game.can_undo(), false))
                (control("Fire", Event::Key(' '), is_open, true))
                (control("Hint", Event::Key('h'), is_open, false))
            }
        }
    }

    fn more(&self) -> Markup {
        let game = &self.table.game;
        html! {
            .row.helps {
                (button("Restart", Event::Key('r')))
                (control("Redo", Event::Key('y'), game.can_redo(), false))
                (button("Help", Event::Key('?')))
                (button("Can it still be won?", Event::Key('w')))
                (button("Show the solution", Event::Key('s')))
            }
            @if let Some(lesson) = game.lesson() { p.idea { (lesson.idea) " " (lesson.detail) } }
            (sheets::rules())
        }
    }
}

/// The button beside the news.
fn way_on(ways_on: &[Action], standing: Standing) -> Option<(&'static str, Event)> {
    ways_on.iter().find_map(|action| match action {
        Action::Next => Some(("Next puzzle", Event::Key('n'))),
        Action::Contents => Some(("All puzzles", Event::Key('c'))),
        Action::Restart if standing == Standing::Won => Some(("Play it", Event::Key('r'))),
        Action::Retry => Some(("Try again", Event::Retry)),
        _ => None,
    })
}

fn card(lesson: Lesson) -> Markup {
    html! {
        .lesson.is-low[lesson.is_about_ceiling] {
            p { @for &face in lesson.faces { (widgets::icon(words::shape(face))) } (lesson.idea) }
            @if !lesson.detail.is_empty() { p.faint { (lesson.detail) } }
            (control("Start", Event::Key(' '), true, true))
        }
    }
}
