//! The page's one state, and what each event does to it.

use flipull_engine::{Format, Puzzle};
use games_parse::escape;
use games_view::flipull::Progress;
use maud::{Markup, html};

use super::colorville::Colorville;
use super::desk::Desk;
use super::event::{Event, Key, Tab};
use super::files::{self, File, MOST_BYTES, Pasted};
use super::history::{History, has_same_board};
use super::link::Link;
use super::notices::{self, Notice, Topic};
use super::play::Play;
use super::sketch::Sketch;
use super::table::Table;

/// All that the page shows. Each tab keeps its state while another is open.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
#[derive(Debug)]
pub struct App {
    pub(super) tab: Tab,
    pub(super) play: Play,
    pub(super) desk: Desk,
    pub(super) colorville: Colorville,
    pub(super) puzzles: File<Puzzle>,
    games: File<colorville_engine::Game>,
    notices: Vec<Notice>,
    /// What was on screen when the notices were last looked over.
    noticed: Option<Link>,
    /// Of the last game of Colorville that was dealt.
    seed: u32,
    pub(super) browser: Browser,
}

/// What the browser has been told, and has yet to be.
#[derive(Debug, Default)]
pub(super) struct Browser {
    pub(super) history: History,
    pub(super) scrolls_up: bool,
    /// Whether stored progress that cannot be read may be written over.
    pub(super) starts_anew: bool,
    /// Whether the server has another version of the site, and whether the user has asked for it.
    pub(super) is_outdated: bool,
    pub(super) reloads: bool,
    /// Whether the user has been told that nothing can be stored.
    pub(super) lacks_store: bool,
    /// The number of the search that is under way, and how it goes.
    pub(super) search: Option<(u32, String)>,
}

impl App {
    pub(super) fn with_progress(progress: Progress, seed: u32) -> Self {
        Self {
            tab: Tab::Play,
            play: Play::new(progress, seed),
            desk: Desk::editing(Sketch::default()),
            colorville: Colorville::dealt(seed),
            puzzles: File::new(),
            games: File::new(),
            notices: Vec::new(),
            noticed: None,
            seed,
            browser: Browser::default(),
        }
    }

    /// A link that `is_own` is from this page's history.
    pub(super) fn follow(&mut self, link: Link, is_own: bool) {
        match link {
            Link::Play(saved, sheet) => {
                self.show(Tab::Play);
                if self.play.open(&saved, sheet, is_own) {
                    let text =
                        "This link has taken the place of your own fires. Undo leads back to them.";
                    self.notify(Notice::note(Topic::Position, text.into()));
                }
            }
            Link::Solve(replay, objective) => self.put_on_desk(Desk::answering(replay, objective)),
            Link::Edit(sketch) => self.put_on_desk(Desk::editing(sketch)),
            Link::Colorville(game, drawn) => {
                self.colorville = Colorville::new(game, drawn);
                self.show(Tab::Colorville);
            }
        }
    }

    /// That of what is on screen, if it has one.
    pub(super) fn link(&self) -> Option<Link> {
        match self.tab {
            Tab::Play => Some(Link::Play(self.play.table.game.saved()?, None)),
            Tab::Solve => Some(self.desk.link()),
            Tab::Colorville => self.colorville.link(),
        }
    }

    pub(super) fn show(&mut self, tab: Tab) {
        if std::mem::replace(&mut self.tab, tab) != tab {
            // Back can leave Play while a sheet is open.
            self.play.handle(Event::CloseSheet);
        }
        self.play.table.rest();
        if let Some(solve) = self.desk.answer() {
            solve.table.rest();
        }
        self.colorville.is_watched = false;
        self.browser.scrolls_up = true;
    }

    pub(super) fn notify(&mut self, notice: Notice) {
        self.look_over_notices();
        if !self.notices.contains(&notice) {
            self.withdraw(notice.topic);
            self.notices.push(notice);
        }
        self.browser.scrolls_up = true;
    }

    /// A notice about a board goes when that board has left the screen.
    pub(super) fn look_over_notices(&mut self) {
        let link = self.link();
        if !has_same_board(self.noticed.as_ref(), link.as_ref()) {
            self.withdraw_board_notices();
        }
        self.noticed = link;
    }

    pub(super) fn withdraw_board_notices(&mut self) {
        self.notices.retain(|notice| !matches!(notice.topic, Topic::File | Topic::Position));
    }

    pub(super) fn withdraw(&mut self, topic: Topic) {
        self.notices.retain(|notice| notice.topic != topic);
    }

    /// `value` is that of the form control that caused `event`. Tells whether it was taken.
    pub(super) fn dispatch(&mut self, event: Event, value: &str) -> bool {
        match (event, self.tab) {
            (Event::Open(tab), open) if tab == open => {}
            (Event::Open(tab), _) => self.show(tab),
            (Event::Key(key), _) => _ = self.dispatch_key(Key::Character(key)),
            (Event::CloseNotice(index), _) if index < self.notices.len() => {
                _ = self.notices.remove(index);
            }
            (Event::StartAnew, _) => self.browser.starts_anew = true,
            (Event::Reload, _) => self.browser.reloads = true,
            (Event::Retry, _) if self.browser.is_outdated => self.browser.reloads = true,
            (Event::SetText, _) => {
                *self.pasted() = Pasted { text: value.into(), is_unread: !value.trim().is_empty() };
            }
            (Event::ReadText, _) => self.read_pasted(),
            // The player is to see what the text makes, and check its terms, before any advice.
            (Event::SolveSketch, _) if self.puzzles.pasted.is_unread => self.read_pasted(),
            (Event::PickCase, Tab::Colorville) => {
                if let Some(game) = self.games.pick(value.parse().unwrap_or(0)) {
                    self.follow(Link::Colorville(game, 0), false);
                }
            }
            (Event::PickCase, _) => {
                if let Some(puzzle) = self.puzzles.pick(value.parse().unwrap_or(0)) {
                    self.put_on_desk(Desk::of_case(&puzzle));
                }
            }
            (Event::Set(term), _) => {
                self.withdraw(Topic::Position);
                if let Some(notice) = self.desk.set(term, value) {
                    let is_taken = !notice.is_error;
                    self.notify(notice);
                    return is_taken;
                }
            }
            (Event::Deal, _) => {
                self.seed = self.seed.wrapping_add(1);
                self.colorville = Colorville::dealt(self.seed);
            }
            (_, Tab::Play) => self.play.handle(event),
            (_, Tab::Solve) => {
                if matches!(event, Event::Edit | Event::NewBoard | Event::SolveSketch) {
                    self.puzzles.pasted.is_unread = false;
                    self.withdraw_board_notices();
                    self.show(Tab::Solve);
                }
                if let Some(notice) = self.desk.handle(event) {
                    self.notify(notice);
                }
            }
            (_, Tab::Colorville) => self.colorville.handle(event, value),
        }
        true
    }

    /// Tells whether `key` has a meaning on this screen.
    pub(super) fn dispatch_key(&mut self, key: Key) -> bool {
        match self.tab {
            Tab::Play => self.play.press(key),
            Tab::Solve => self.desk.press(key),
            Tab::Colorville => false,
        }
    }

    /// The text in the form that opens a file.
    fn pasted(&mut self) -> &mut Pasted {
        if self.tab == Tab::Colorville { &mut self.games.pasted } else { &mut self.puzzles.pasted }
    }

    fn read_pasted(&mut self) {
        let text = self.pasted().text.clone();
        self.read_file("The pasted text", Some(&text), text.len(), Vec::new());
    }

    /// Opens the first case of a file, as one of the game whose tab is open. It has no `text` if it cannot be
    /// read. `notices` are shown too.
    pub(super) fn read_file(
        &mut self,
        name: &str,
        text: Option<&str>,
        bytes: usize,
        mut notices: Vec<Notice>,
    ) {
        self.pasted().is_unread = false;
        if let Desk::Editor(editor) = &mut self.desk {
            editor.remark = None;
        }
        let name = &escape(name);
        match text {
            None => notices.push(Notice::error(Topic::File, format!("{name} cannot be read."))),
            Some(_) if bytes > MOST_BYTES => {
                let limit = "the page reads files of at most 16 MiB. The command has no such limit";
                notices.push(Notice::error(Topic::File, format!("{name}: {limit}.")));
            }
            Some(text) if self.tab == Tab::Colorville => {
                if let Some(game) = self.games.open(files::games(name, text, &mut notices)) {
                    self.follow(Link::Colorville(game, 0), false);
                }
            }
            Some(text) => {
                let (puzzles, format) = files::puzzles(name, text, &mut notices);
                self.open_puzzles(puzzles, format);
            }
        }
        self.withdraw_board_notices();
        self.noticed = self.link();
        self.notices.extend(notices);
        self.browser.scrolls_up = true;
    }

    /// Typed rows have no terms, so they open in the editor, where the player checks those.
    fn open_puzzles(&mut self, puzzles: Vec<Puzzle>, format: Format) {
        if let (Format::Screen | Format::BareBoard, [typed]) = (format, &puzzles[..]) {
            self.desk.edit().paste(typed.start().board(), typed.playfield().copied());
            self.show(Tab::Solve);
        } else if let Some(puzzle) = self.puzzles.open(puzzles) {
            self.put_on_desk(Desk::of_case(&puzzle));
        }
    }

    fn put_on_desk(&mut self, desk: Desk) {
        self.desk = desk;
        self.show(Tab::Solve);
    }

    /// That of the screen that is open.
    pub(super) fn table(&mut self) -> Option<&mut Table> {
        match self.tab {
            Tab::Play => Some(&mut self.play.table),
            Tab::Solve => self.desk.answer().map(|solve| &mut solve.table),
            Tab::Colorville => None,
        }
    }

    pub(super) fn html(&self) -> Markup {
        let top = html! {
            header #header {
                svg.logo viewBox="0 0 20 20" aria-hidden="true" { use href="#logo" {} }
                span.name { "Flipull" }
                nav aria-label="Pages" {
                    @for (tab, address, label) in Tab::ALL {
                        a href={ "#" (address) } data-click=(Event::Open(tab)) aria-current=[(tab == self.tab).then_some("page")] { (label) }
                    }
                }
            }
            (notices::html(&self.notices))
        };
        let progress = self.browser.search.as_ref().map(|(_, words)| words.as_str());
        match (self.tab, &self.desk) {
            (Tab::Play, _) => self.play.html(top, progress),
            (Tab::Solve, Desk::Answer(solve)) => {
                solve.html(top, self.puzzles.picker(Some(solve.replay().puzzle())), progress)
            }
            (Tab::Solve, Desk::Editor(editor)) => {
                editor.html(top, self.puzzles.picker(None), &self.puzzles.pasted.text)
            }
            (Tab::Colorville, _) => self.colorville.html(
                top,
                self.games.picker(Some(&self.colorville.game)),
                &self.games.pasted.text,
            ),
        }
    }
}
