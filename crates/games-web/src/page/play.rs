//! The screen that plays the book and the endless puzzles.

use flipull_engine::Replay;
use games_view::flipull::{
    Action, Contents, Game, Lesson, Mark, Page, Place, Progress, Standing, Status, book,
};
use maud::{Markup, html};

use super::event::{Event, Key};
use super::link::{Link, Sheet, Showing};
use super::table::Table;
use super::widgets::{self, button, control};
use super::words;

const HOW_TO_FIRE: &str = "Pick a step of the ladder to see its path, and again to fire.";
const RULES: [&str; 3] = [
    "A fired block removes its own kind, and must remove at least one.",
    "It swaps with the first other kind that it meets.",
    "The wall and the ceiling's bricks turn it down, and the floor sends it back.",
];

#[derive(Debug)]
pub(super) struct Play {
    pub(super) table: Table,
    /// The lesson of the puzzle in which the player last did something.
    known_lesson: Option<Lesson>,
}

impl Play {
    /// The book, from where `progress` left it.
    pub(super) fn new(progress: Progress, seed: u32) -> Self {
        let table = Table::new(|queue| {
            Game::new(book(), progress, None, seed.into(), queue.asker()).expect("it has a puzzle")
        });
        Self { table, known_lesson: None }
    }

    pub(super) fn handle(&mut self, event: Event) {
        if let Event::Press(_) = event {
            self.known_lesson = self.table.game.lesson();
        }
        match event {
            Event::OpenEntry(row, column) => self.act_on_entry(Action::Open, row, column),
            Event::ChooseEntry(row, column) => self.act_on_entry(Action::Choose, row, column),
            _ => self.table.handle(event),
        }
    }

    fn act_on_entry(&mut self, action: fn(Place) -> Action, row: usize, column: usize) {
        let rows = self.table.game.contents().rows;
        if let Some(entry) = rows.get(row).and_then(|(_, entries)| entries.get(column)) {
            self.table.act(action(entry.place));
        }
    }

    /// The link to what is shown, unless a puzzle is still being dealt.
    pub(super) fn link(&self) -> Option<Link> {
        let game = &self.table.game;
        let sheet = match game.page() {
            Page::Play => None,
            Page::Help => Some(Sheet::Help),
            Page::Contents(_) => Some(Sheet::Puzzles),
        };
        Some(Link::Play(
            game.replay()?.clone(),
            game.place(),
            Showing { solution: game.is_shown(), sheet },
        ))
    }

    pub(super) fn resume(&mut self, replay: Replay, place: Place, showing: Showing) {
        self.table.game.resume(replay, place, showing.solution);
        match showing.sheet {
            Some(Sheet::Puzzles) => self.table.act(Action::Contents),
            Some(Sheet::Help) => self.table.act(Action::Help),
            None => {}
        }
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

    fn new_lesson(&self) -> Option<Lesson> {
        let game = &self.table.game;
        let is_at_start = *game.page() == Page::Play && game.replay()?.fires().is_empty();
        game.lesson().filter(|&lesson| is_at_start && self.known_lesson != Some(lesson))
    }

    pub(super) fn html(&self, top: Markup, progress: Option<&str>) -> Markup {
        match self.table.game.page() {
            Page::Contents(contents) => html! { #contents.sheet { (top) (listing(contents)) } },
            Page::Help => html! { #help.sheet { (top) (help()) } },
            Page::Play => widgets::table("play", top, self.puzzle(progress), self.more()),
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
        let way_on = ways_on.iter().find_map(|action| match action {
            Action::Next => Some(("Next puzzle", Event::Key('n'))),
            Action::Contents => Some(("All puzzles", Event::Key('c'))),
            Action::Restart if standing == Standing::Won => Some(("Play it", Event::Key('r'))),
            Action::Retry => Some(("Try again", Event::Retry)),
            _ => None,
        });
        let (is_open, title) = (fires.is_some() && standing != Standing::Won, game.title());
        html! {
            .heading {
                h1 { (title.trim_start_matches("Flipull").trim_start_matches([',', ':', ' '])) }
                button type="button" data-click=(Event::Key('p')) aria-label="Previous puzzle" { "‹" }
                (button("Puzzles", Event::Key('c')))
                button type="button" data-click=(Event::Key('n')) aria-label="Next" { "›" }
            }
            .status {
                p.goal { (goal) }
                dl.facts { @for (name, value) in &facts { div { dt { (name) } dd { (value) } } } }
            }
            (self.table.html(standing, Vec::new(), self.new_lesson().map(card).unwrap_or_default()))
            (widgets::message(news, progress, way_on))
            #controls.controls {
                (control("Undo", Event::Key('u'), fires > Some(0), false))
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
            (rules())
        }
    }
}

fn card(lesson: Lesson) -> Markup {
    html! {
        .lesson {
            p { @for &face in lesson.faces { (widgets::icon(words::shape(face))) } (lesson.idea) }
            @if !lesson.detail.is_empty() { p.faint { (lesson.detail) } }
            (control("Start", Event::Key(' '), true, true))
        }
    }
}

fn rules() -> Markup {
    html! { ul.rules { @for rule in RULES { li { (rule) } } } }
}

fn listing(contents: &Contents) -> Markup {
    html! {
        .heading { h1 { "Puzzles" } (button("Close", Event::Key('c'))) }
        p.faint { "✓ solved, ★ solved at par, which is the fewest fires" }
        @for (row, (heading, entries)) in contents.rows.iter().enumerate() {
            h2 { (heading) }
            ul.entries {
                @for (column, entry) in entries.iter().enumerate() {
                    @let is_chosen = (row, column) == contents.cursor;
                    @let mark = entry.mark.map(|mark| if mark == Mark::Par { (" ★", "solved at par") } else { (" ✓", "solved") });
                    li {
                        button.has-mark[mark.is_some()] type="button" data-click=(Event::OpenEntry(row, column))
                            data-focus=(Event::ChooseEntry(row, column)) aria-current=(is_chosen) data-cursor[is_chosen]
                            aria-label=[mark.map(|(_, words)| format!("{}, {words}", entry.label))] {
                            (entry.label) @if let Some((sign, _)) = mark { (sign) }
                        }
                    }
                }
            }
        }
    }
}

fn help() -> Markup {
    html! {
        .heading { h1 { "How to play" } (button("Close", Event::Key('?'))) }
        p { "You stand on a step of the ladder, and fire the block in your hand to the left. " (HOW_TO_FIRE) }
        (rules())
        ul.rules {
            li { "The magic block, a yellow star, becomes the first kind that it meets." }
            li { "Any block removes a purple wildcard and flies on. It may meet one first only while some step lets it hit its own kind first, and the magic block never." }
            li { "Par is the fewest fires that win. Hints do not cost you the mark for it." }
        }
        h2 { "Keys" }
        dl.keys { @for (keys, effect) in Action::KEYS { dt { kbd { (keys) } } dd { (effect) } } }
    }
}
