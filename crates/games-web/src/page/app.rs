//! The page's one state, and what each event does to it.

use flipull_engine::{Puzzle, Replay};
use flipull_search::Objective;
use games_parse::escape;
use games_view::flipull::Progress;
use maud::{Markup, html};

use super::colorville::Colorville;
use super::editor::Editor;
use super::event::{Event, Key, Tab};
use super::files::{self, File, MOST_BYTES};
use super::history::History;
use super::link::{Link, Showing};
use super::notices::{self, Notice, Topic};
use super::play::Play;
use super::sketch::Sketch;
use super::solve::Solve;
use super::table::Table;
use super::terms::Term;

/// All that the page shows. Each tab keeps its state while another is open.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
#[derive(Debug)]
pub struct App {
    pub(super) tab: Tab,
    pub(super) play: Play,
    /// Without it, its tab shows the editor.
    pub(super) solve: Option<Solve>,
    editor: Editor,
    pub(super) colorville: Colorville,
    pub(super) puzzles: File<Puzzle>,
    games: File<colorville_engine::Game>,
    notices: Vec<Notice>,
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
    /// The number of the search that is under way, and how it goes.
    pub(super) search: Option<(u32, String)>,
}

impl App {
    pub(super) fn with_progress(progress: Progress, seed: u32) -> Self {
        Self {
            tab: Tab::Play,
            play: Play::new(progress, seed),
            solve: None,
            editor: Editor::new(Sketch::default()),
            colorville: Colorville::dealt(seed),
            puzzles: File::new(),
            games: File::new(),
            notices: Vec::new(),
            seed,
            browser: Browser::default(),
        }
    }

    pub(super) fn follow(&mut self, link: Link) {
        match link {
            Link::Play(replay, place, showing) => {
                self.play.resume(replay, place, showing);
                self.show(Tab::Play);
            }
            Link::Solve(replay, objective) => {
                self.solve = Some(Solve::new(replay, objective));
                self.show(Tab::Solve);
            }
            Link::Edit(sketch) => {
                (self.editor, self.solve) = (Editor::new(sketch), None);
                self.show(Tab::Solve);
            }
            Link::Colorville(game, drawn) => {
                self.colorville = Colorville::new(game, drawn);
                self.show(Tab::Colorville);
            }
        }
    }

    /// The address of what is shown, unless a puzzle is still being dealt, and whether that is a sheet.
    pub(super) fn address(&self) -> Option<(String, bool)> {
        let link = match (self.tab, &self.solve) {
            (Tab::Play, _) => Some(self.play.link()?),
            (Tab::Solve, Some(solve)) => {
                Some(Link::Solve(solve.replay().clone(), solve.objective()))
            }
            (Tab::Solve, None) => Some(Link::Edit(self.editor.sketch)),
            (Tab::Colorville, _) => self.colorville.link(),
        };
        let has_sheet = matches!(link, Some(Link::Play(.., Showing { sheet: Some(_), .. })));
        Some((link.map_or("colorville".into(), |link| link.text()), has_sheet))
    }

    pub(super) fn show(&mut self, tab: Tab) {
        if std::mem::replace(&mut self.tab, tab) != tab {
            self.withdraw(Topic::File);
        }
        self.withdraw(Topic::Position);
        self.play.table.rest();
        self.solve.iter_mut().for_each(|solve| solve.table.rest());
        self.colorville.is_watched = false;
        self.browser.scrolls_up = true;
    }

    pub(super) fn notify(&mut self, notice: Notice) {
        if !self.notices.contains(&notice) {
            self.withdraw(notice.topic);
            self.notices.push(notice);
        }
        self.browser.scrolls_up = true;
    }

    pub(super) fn withdraw(&mut self, topic: Topic) {
        self.notices.retain(|notice| notice.topic != topic);
    }

    /// `value` is that of the form control that caused `event`.
    pub(super) fn dispatch(&mut self, event: Event, value: &str) {
        match event {
            Event::Point(_) | Event::Landed | Event::SetText | Event::ChooseEntry(..) => {}
            // So many small changes would bury the history.
            Event::Paint(..) | Event::Slide => self.browser.history.owes_entry = false,
            _ => self.browser.history.owes_entry = true,
        }
        match (event, self.tab, &mut self.solve) {
            (Event::Open(tab), open, _) if tab == open => {}
            (Event::Open(tab), ..) => self.show(tab),
            (Event::Key(key), ..) => _ = self.dispatch_key(Key::Character(key)),
            (Event::CloseNotice(index), ..) if index < self.notices.len() => {
                _ = self.notices.remove(index);
            }
            (Event::StartAnew, ..) => self.browser.starts_anew = true,
            (Event::Reload, ..) => self.browser.reloads = true,
            (Event::Retry, ..) if self.browser.is_outdated => self.browser.reloads = true,
            (Event::SetText, Tab::Colorville, _) => self.games.pasted = value.into(),
            (Event::SetText, ..) => self.puzzles.pasted = value.into(),
            (Event::ReadText, tab, _) => {
                let text =
                    if tab == Tab::Colorville { &self.games.pasted } else { &self.puzzles.pasted }
                        .clone();
                self.read_file("The pasted text", &text, text.len(), Vec::new());
            }
            (Event::PickCase, Tab::Colorville, _) => {
                if let Some(game) = self.games.pick(value.parse().unwrap_or(0)) {
                    self.follow(Link::Colorville(game, 0));
                }
            }
            (Event::PickCase, ..) => {
                let puzzle = self.puzzles.pick(value.parse().unwrap_or(0));
                self.start_solving(puzzle);
            }
            (Event::SolveSketch, ..) => {
                let puzzle = self.editor.puzzle();
                self.withdraw(Topic::File);
                self.start_solving(puzzle);
                if let (Some(_), Some((warning, _))) =
                    (&self.solve, self.editor.sketch.crossed_wall())
                {
                    self.notify(Notice::note(Topic::Position, warning));
                }
            }
            (Event::AnotherBoard, _, solve) => {
                let sketch = self.editor.sketch;
                let sketch =
                    solve.as_ref().map_or(sketch, |solve| sketch.copying(solve.replay().puzzle()));
                self.follow(Link::Edit(sketch));
            }
            (Event::Set(term), ..) => self.set_term(term, value),
            (Event::SetObjective, _, Some(solve)) => {
                *solve = solve.with_terms(
                    solve.terms(),
                    if value == "1" { Objective::Frames } else { Objective::Fires },
                );
            }
            (Event::Deal, ..) => {
                self.seed = self.seed.wrapping_add(1);
                self.colorville = Colorville::dealt(self.seed);
                self.withdraw(Topic::File);
            }
            (_, Tab::Play, _) => self.play.handle(event),
            (_, Tab::Solve, Some(solve)) => solve.handle(event),
            (_, Tab::Solve, None) => self.editor.handle(event),
            (_, Tab::Colorville, _) => self.colorville.handle(event, value),
        }
    }

    /// Tells whether `key` has a meaning on this screen.
    pub(super) fn dispatch_key(&mut self, key: Key) -> bool {
        self.browser.history.owes_entry = self.tab == Tab::Play || self.solve.is_some();
        match (self.tab, &mut self.solve) {
            (Tab::Play, _) => self.play.press(key),
            (Tab::Solve, Some(solve)) => solve.press(key),
            (Tab::Solve, None) => self.editor.press(key),
            (Tab::Colorville, _) => false,
        }
    }

    /// Opens the first case of a file, as one of the game whose tab is open. `notices` are shown too.
    pub(super) fn read_file(
        &mut self,
        name: &str,
        text: &str,
        bytes: usize,
        mut notices: Vec<Notice>,
    ) {
        let name = &escape(name);
        if bytes > MOST_BYTES {
            let limit = "the page reads files of at most 16 MiB. The command has no such limit";
            notices.push(Notice::error(Topic::File, format!("{name}: {limit}.")));
        } else if self.tab != Tab::Colorville {
            let terms = (self.tab == Tab::Solve && self.solve.is_none())
                .then_some(self.editor.sketch.terms);
            let puzzle = self.puzzles.open(files::puzzles(name, text, terms, &mut notices));
            self.start_solving(puzzle);
        } else if let Some(game) = self.games.open(files::games(name, text, &mut notices)) {
            self.follow(Link::Colorville(game, 0));
        }
        self.notices.retain(|notice| !matches!(notice.topic, Topic::File | Topic::Position));
        self.notices.extend(notices);
        (self.browser.history.owes_entry, self.browser.scrolls_up) = (true, true);
    }

    fn start_solving(&mut self, puzzle: Option<Puzzle>) {
        if let Some(puzzle) = puzzle {
            self.solve = Some(Solve::new(Replay::new(&puzzle), Objective::Fires));
            self.show(Tab::Solve);
        }
    }

    fn set_term(&mut self, term: Term, value: &str) {
        let terms = self.solve.as_ref().map_or(self.editor.sketch.terms, Solve::terms);
        match (terms.with(term, value), &mut self.solve) {
            (Ok(terms), Some(solve)) => *solve = solve.with_terms(terms, solve.objective()),
            (Ok(terms), None) => self.editor.sketch.terms = terms,
            (Err(why), _) => return self.notify(Notice::error(Topic::Position, why)),
        }
        self.withdraw(Topic::Position);
    }

    /// That of the screen that is open.
    pub(super) fn table(&mut self) -> Option<&mut Table> {
        match self.tab {
            Tab::Play => Some(&mut self.play.table),
            Tab::Solve => self.solve.as_mut().map(|solve| &mut solve.table),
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
        match (self.tab, &self.solve) {
            (Tab::Play, _) => self.play.html(top, progress),
            (Tab::Solve, Some(solve)) => {
                solve.html(top, self.puzzles.picker(solve.replay().puzzle()), progress)
            }
            (Tab::Solve, None) => self.editor.html(top, &self.puzzles.pasted),
            (Tab::Colorville, _) => self.colorville.html(
                top,
                self.games.picker(&self.colorville.game),
                &self.games.pasted,
            ),
        }
    }
}
