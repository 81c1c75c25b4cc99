//! The screen that plays the book and the endless puzzles.

use games_view::flipull::{
    Action, Contents, Game, Mark, Page, Place, Progress, Standing, Status, book,
};
use maud::{Markup, html};

use super::event::{Event, Key};
use super::table::Table;
use super::widgets::{self, button, control};

const HOW_TO_FIRE: &str = "Pick a step of the ladder to see its path, and again to fire.";
const RULES: [&str; 3] = [
    "A fired block removes its own kind, and must remove at least one.",
    "It swaps with the first other kind that it meets.",
    "The wall turns it down, and the floor sends it back.",
];

#[derive(Debug)]
pub(super) struct Play {
    pub(super) table: Table,
    /// The lesson of the chapter in which the player last did something.
    known_lesson: &'static str,
}

impl Play {
    /// The book, from where `progress` left it.
    pub(super) fn new(progress: Progress, seed: u32) -> Self {
        let table = Table::new(|queue| {
            Game::new(book(), progress, None, seed.into(), queue.asker()).expect("it has a puzzle")
        });
        Self { table, known_lesson: "" }
    }

    pub(super) fn handle(&mut self, event: Event) {
        if let Event::Press(_) = event {
            self.known_lesson = self.table.game.lesson();
        }
        match event {
            Event::OpenEntry(row, column) => {
                let rows = self.table.game.contents().rows;
                if let Some(entry) = rows.get(row).and_then(|(_, entries)| entries.get(column)) {
                    self.table.act(Action::Open(entry.place));
                }
            }
            _ => self.table.handle(event),
        }
    }

    /// Tells whether `key` has a meaning here.
    pub(super) fn press(&mut self, key: Key) -> bool {
        let (action, closes_lesson) = (key.action(), self.shows_lesson());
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

    fn shows_lesson(&self) -> bool {
        let game = &self.table.game;
        *game.page() == Page::Play
            && !["", self.known_lesson].contains(&game.lesson())
            && game.replay().is_some_and(|replay| replay.fires().is_empty())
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
        let progress = progress
            .filter(|_| standing == Standing::Thinking || lacks_par && standing != Standing::Won);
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
            (self.table.html(standing, Vec::new(), html! { @if self.shows_lesson() { (self.lesson()) } }))
            (widgets::message(news, progress, way_on))
            #controls.controls {
                (control("Undo", Event::Key('u'), fires > Some(0), false))
                (control("Fire", Event::Key(' '), is_open, true))
                (control("Hint", Event::Key('h'), is_open, false))
            }
        }
    }

    fn lesson(&self) -> Markup {
        html! {
            .lesson {
                p { (self.table.game.lesson()) }
                (control("Start", Event::Key(' '), true, true))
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
            @if !game.lesson().is_empty() { p.idea { (game.lesson()) } }
            (rules())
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
                            aria-current=(is_chosen) data-cursor[is_chosen]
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
            li { "Any block removes a purple wildcard and flies on, but only while some step lets it hit its own kind first." }
            li { "Par is the fewest fires that win. Hints do not cost you the mark for it." }
        }
        h2 { "Keys" }
        dl.keys { @for (keys, effect) in Action::KEYS { dt { kbd { (keys) } } dd { (effect) } } }
    }
}
