//! What the script calls. It tells the [`App`] what has happened, and then asks for a [`Frame`].

use games_parse::{counted, escape};
use games_view::flipull::{Answer, Game, Progress};

use super::app::App;
use super::event::{Event, Key, Tab};
use super::files::MOST_BYTES;
use super::history::History;
use super::notices::{Notice, Topic};
use super::shelf;
use crate::json;

/// The time between two ticks of a solution that is shown, and of a game of Colorville.
const SOLUTION_MS: u32 = 25;
const TURN_MS: u32 = 1100;

/// What the page is to show and to do.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen(getter_with_clone))]
#[derive(Debug, Default)]
pub struct Frame {
    /// The whole page.
    pub html: String,
    /// What is to follow the address's `#`, if that has changed.
    pub address: Option<String>,
    /// Whether Back is to return to the address before it.
    pub adds_entry: bool,
    /// Whether the top of the page has news that must come into view.
    pub scrolls_up: bool,
    /// Whether the page is to be loaded again.
    pub reloads: bool,
    /// Whether [`App::sync`] is due, since there is new progress to keep.
    pub syncs: bool,
    /// The games to store, in JSON: pairs of a key, and its text or null to remove it.
    pub stores: String,
    /// After how many milliseconds [`App::tick`] is due.
    pub tick_ms: Option<u32>,
    /// The number of the search that the worker should be on.
    pub search: Option<u32>,
    /// What the worker needs for it.
    pub job: String,
    /// An SVG file to download.
    pub picture: Option<String>,
    /// Its name.
    pub picture_name: String,
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
impl App {
    /// The book, from where the `stored` progress left it. `seed` picks what is dealt.
    pub fn start(stored: Option<String>, seed: u32) -> Self {
        Self::with_progress(
            stored.and_then(|text| Progress::from_text(&text).ok()).unwrap_or_default(),
            seed,
        )
    }

    /// What the keys of the stored games start with.
    pub fn game_prefix() -> String {
        shelf::PREFIX.into()
    }

    /// Takes the game that is stored as `text` under `key`.
    pub fn load(&mut self, key: &str, text: &str) {
        let shelf = &mut self.play.shelf;
        self.play.table.change(|game| shelf.load(game, key, text));
    }

    /// Goes to what follows the `#` of an address. One that `is_own` is from this page's history.
    pub fn open(&mut self, address: &str, is_own: bool) {
        self.withdraw_board_notices();
        let tab = Tab::ALL.into_iter().find(|&(_, name, _)| {
            name == address
                .trim_end_matches("%20")
                .trim_end_matches(|c: char| c.is_ascii_punctuation())
        });
        match (tab, address.parse()) {
            (_, Ok(link)) => self.follow(link, is_own),
            (Some((Tab::Solve, ..)), _) => {
                self.desk.edit();
                self.show(Tab::Solve);
            }
            (Some((tab, ..)), _) => self.show(tab),
            (None, Err(_)) if address.is_empty() => self.show(Tab::Play),
            (None, Err(why)) => {
                self.show(Tab::Play);
                self.notify(Notice::error(Topic::Position, why));
            }
        }
        self.browser.history = History::default();
    }

    /// Acts on an `event` that an element holds. `value` is that of a form control. Tells whether it was taken.
    pub fn handle(&mut self, event: &str, value: &str) -> bool {
        serde_json::from_str(event).is_ok_and(|event| self.dispatch(event, value))
    }

    /// Acts on the `key` and `code` of a keyboard event, and tells whether they had a meaning.
    pub fn press(&mut self, key: &str, code: &str) -> bool {
        let key = Key::new(key, code);
        // Only the keyboard does this: a second tap on Fire must not leave the win.
        if (key, self.tab) == (Key::Character(' '), Tab::Play)
            && let Some(event) = self.play.way_on_from_win()
        {
            return self.dispatch(event, "");
        }
        self.dispatch_key(key)
    }

    /// How many bytes of a file [`App::read`] takes at most.
    pub fn bytes_to_read() -> usize {
        MOST_BYTES
    }

    /// Opens the first of so many `files`, which has this many `bytes`. It has no `text` if it cannot be read.
    pub fn read(&mut self, name: &str, text: Option<String>, bytes: f64, files: usize) {
        let others = (files > 1).then(|| {
            let others = counted(files - 1, "other file");
            Notice::note(
                Topic::File,
                format!(
                    "The page opens one file at a time: {}, and not the {others}.",
                    escape(name)
                ),
            )
        });
        self.read_file(name, text.as_deref(), bytes as usize, Vec::from_iter(others));
    }

    /// Lets [`Frame::tick_ms`] pass.
    pub fn tick(&mut self) {
        match self.tab {
            Tab::Colorville => self.colorville.draw(self.colorville.drawn + 1),
            _ => self.play.table.change(Game::tick),
        }
    }

    /// Takes `words` on how a search goes.
    pub fn report(&mut self, search: u32, words: String) {
        self.browser.search = Some((search, words));
    }

    /// Takes the worker's `answer` to a search.
    pub fn deliver(&mut self, search: u32, answer: &str) {
        let unreadable = |_| Answer::Failed("the solver's answer cannot be read".into());
        self.answer(Some(search), &serde_json::from_str(answer).unwrap_or_else(unreadable));
    }

    /// Ends every search that waits, for this reason.
    pub fn fail(&mut self, why: String) {
        self.answer(None, &Answer::Failed(why));
    }

    /// Takes the marks of the `stored` progress, and gives the text to store if that lacks any. Every
    /// tab does so whenever the store changes, so marks that two save at once are both kept.
    pub fn sync(&mut self, stored: Option<String>) -> Option<String> {
        let starts_anew = std::mem::take(&mut self.browser.starts_anew);
        let stored = match stored.map_or(Ok(Progress::default()), |text| Progress::from_text(&text))
        {
            Ok(stored) => Some(stored),
            Err(_) if starts_anew => None,
            Err(why) => {
                let text = format!(
                    "Your saved progress cannot be read: {why}. You can play, but nothing is saved."
                );
                let mut notice = Notice::error(Topic::Progress, text);
                notice.remedy = Some(("Start anew", Event::StartAnew));
                self.notify(notice);
                return None;
            }
        };
        self.withdraw(Topic::Progress);
        let all = self.play.table.game.merge_progress(&stored.clone().unwrap_or_default());
        (stored.as_ref() != Some(all)).then(|| all.to_text())
    }

    /// Whether `stored` is progress that [`App::sync`] takes whole. Anything else is lost if it is written over.
    pub fn can_read(stored: &str) -> bool {
        Progress::from_text(stored).is_ok()
    }

    /// Learns that progress which could not be read is now stored under this `key`.
    pub fn keep_copy(&mut self, key: &str) {
        let text = format!("A copy of your old progress is in this browser's storage, as {key}.");
        self.notify(Notice::note(Topic::Copy, text));
    }

    /// Learns that the server no longer has this version's files.
    pub fn outdate(&mut self) {
        let mut notice = Notice::note(
            Topic::Version,
            "This page has a new version. Your game stays as it is.".into(),
        );
        notice.remedy = Some(("Load it", Event::Reload));
        self.notify(notice);
        self.browser.is_outdated = true;
    }

    /// Learns that the browser has refused to store progress.
    pub fn lose_store(&mut self) {
        if !std::mem::replace(&mut self.browser.lacks_store, true) {
            let text = "This browser does not let the page save your progress.";
            self.notify(Notice::note(Topic::Store, text.into()));
        }
    }

    /// What is to be shown and done now.
    pub fn frame(&mut self) -> Frame {
        let mut frame = Frame::default();
        if let Some(solve) = self.desk.answer() {
            let puzzle = solve.replay().puzzle();
            frame.picture_name = format!("{}.svg", puzzle.name());
            frame.picture = solve.take_picture(self.puzzles.index(puzzle).map(|index| index + 1));
        }
        if let Some((search, job)) = self.table().and_then(|table| table.queue.first()) {
            (frame.search, frame.job) = (Some(search), job);
        }
        self.browser.search.take_if(|(search, _)| frame.search != Some(*search));
        self.look_over_notices();
        if let Some((address, adds_entry)) = self.browser.history.go(self.link()) {
            (frame.address, frame.adds_entry) = (Some(address), adds_entry);
        }
        let game = &mut self.play.table.game;
        let saved = game.saved().filter(|_| self.tab == Tab::Play);
        frame.stores = json(&saved.map_or(Vec::new(), |saved| self.play.shelf.changes(saved)));
        frame.syncs = game.take_unsaved().is_some() || self.browser.starts_anew;
        frame.tick_ms = match self.tab {
            Tab::Play => game.is_showing().then_some(SOLUTION_MS),
            Tab::Solve => None,
            Tab::Colorville => self.colorville.is_watched.then_some(TURN_MS),
        };
        Frame {
            html: self.html().into_string(),
            scrolls_up: std::mem::take(&mut self.browser.scrolls_up),
            reloads: std::mem::take(&mut self.browser.reloads),
            ..frame
        }
    }
}

impl App {
    fn answer(&mut self, search: Option<u32>, answer: &Answer) {
        if let Some(table) = self.table() {
            table.queue.answer(search, answer);
            table.change(Game::tick);
        }
    }
}
