//! A game: chapters of puzzles, the one in play, and the progress. It knows neither keys nor screen.

mod action;
mod contents;
mod moves;
mod outlook;
mod progress;
mod question;
mod round;
mod showing;
mod status;

use std::fmt;

use flipull_engine::{Puzzle, Replay};
use flipull_search::Objective;

pub use self::action::Action;
pub use self::contents::{Contents, Entry, Place};
pub use self::moves::Moves;
pub use self::outlook::Outlook;
pub use self::progress::{Mark, Progress, ProgressError, puzzle_key};
use self::question::Ask;
pub use self::question::{Answer, Difficulty, Question, Search};
use self::round::Round;
pub use self::status::{Standing, Status, refusal};
use super::Chapter;
use super::book::is_same;

/// What is to be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Page {
    /// The puzzle.
    Play,
    /// The rules and the controls.
    Help,
    /// All the puzzles.
    Contents(Contents),
}

/// A puzzle in play, as it is kept from one visit to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    /// Where the puzzle stands.
    pub place: Place,
    /// The puzzle, and its whole undo list.
    pub moves: Moves,
}

impl Saved {
    /// Its puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        self.moves.replay().puzzle()
    }
}

/// What the game has at its place.
enum Table<S> {
    Dealing(S),
    Playing(Box<Round<S>>),
}

/// Someone playing.
pub struct Game<S> {
    chapters: Vec<Chapter>,
    ask: Box<Ask<S>>,
    progress: Progress,
    is_saved: bool,
    /// Of the current endless puzzle of each difficulty.
    seeds: [u64; 3],
    place: Place,
    table: Table<S>,
    /// Rounds that were won and left before their par was known. Their marks may yet rise.
    unsettled: Vec<Round<S>>,
    /// The plays that go on when the player comes back to their places.
    left: Vec<Saved>,
    page: Page,
}

impl<S: Search> Game<S> {
    /// A game that opens at `place`, if there is one. Without a place, it opens at the first puzzle
    /// that is not solved after the last that is. `seed` picks the endless puzzles, and `ask` starts a
    /// search.
    pub fn new(
        chapters: Vec<Chapter>,
        progress: Progress,
        place: Option<Place>,
        seed: u64,
        mut ask: impl FnMut(Question) -> S + 'static,
    ) -> Option<Self> {
        let place = place.unwrap_or_else(|| where_to_go_on(&chapters, &progress));
        let table = Table::at(place, &chapters, &mut ask)?;
        Some(Self::at(place, table, chapters, progress, seed, Box::new(ask)))
    }

    /// A game of the one play `replay`, which rates every step of each position unasked, and keeps no mark.
    pub fn study(
        replay: &Replay,
        objective: Objective,
        mut ask: impl FnMut(Question) -> S + 'static,
    ) -> Self {
        let mut round = Box::new(Round::new(Moves::new(replay), objective, &mut ask));
        round.is_study = true;
        Self::at(
            Place::Elsewhere,
            Table::Playing(round),
            Vec::new(),
            Progress::default(),
            0,
            Box::new(ask),
        )
    }

    fn at(
        place: Place,
        table: Table<S>,
        chapters: Vec<Chapter>,
        progress: Progress,
        seed: u64,
        ask: Box<Ask<S>>,
    ) -> Self {
        let (page, unsettled, left) = (Page::Play, Vec::new(), Vec::new());
        let mut game = Self {
            chapters,
            ask,
            progress,
            is_saved: true,
            seeds: [seed; 3],
            place,
            table,
            unsettled,
            left,
            page,
        };
        game.catch_up();
        game
    }

    /// Takes `saved` as the play of its puzzle, in place of any other, and stays where it is.
    pub fn keep(&mut self, saved: &Saved) {
        let (place, moves) = (self.place_of(saved), saved.moves.clone());
        let is_here = self.is_at(place, saved.puzzle());
        match &mut self.table {
            Table::Playing(round) if is_here && round.moves == moves => {}
            Table::Playing(round) if is_here => round.jump(|own| *own = moves),
            _ => {
                self.take_left(place, saved.puzzle());
                self.left.push(Saved { place, moves });
            }
        }
        self.catch_up();
    }

    /// Makes the endless puzzle of this `seed` the one that the contents offer for its `difficulty`.
    pub fn make_current(&mut self, difficulty: Difficulty, seed: u64) {
        self.seeds[difficulty as usize] = seed;
        self.catch_up();
    }

    /// Goes to the puzzle of `saved`, with the fires that the player has there, if any.
    pub fn visit(&mut self, saved: &Saved) {
        let (place, puzzle) = (self.place_of(saved), saved.puzzle());
        if !self.is_at(place, puzzle) {
            let moves = self.take_left(place, puzzle).unwrap_or(Moves::new(&Replay::new(puzzle)));
            let table = Table::playing(moves, &mut *self.ask);
            self.go_to(place, table);
        }
        self.page = Page::Play;
        self.catch_up();
    }

    /// Goes to the position of `saved`. Undo leads back to the fires that the player had in its puzzle.
    pub fn resume(&mut self, saved: &Saved) {
        self.visit(saved);
        if let Table::Playing(round) = &mut self.table {
            round.jump(|own| own.go_to(saved.moves.replay(), saved.moves.is_shown()));
        }
        self.catch_up();
    }

    /// A puzzle of the chapters is known by its content.
    fn place_of(&self, saved: &Saved) -> Place {
        let is_it = |(_, puzzle)| is_same(puzzle, saved.puzzle());
        listed(&self.chapters).position(is_it).map_or(saved.place, Place::Listed)
    }

    fn is_at(&self, place: Place, puzzle: &Puzzle) -> bool {
        self.place == place && self.replay().is_some_and(|own| is_same(own.puzzle(), puzzle))
    }

    fn take_left(&mut self, place: Place, puzzle: &Puzzle) -> Option<Moves> {
        let is_it = |left: &mut Saved| left.place == place && is_same(left.puzzle(), puzzle);
        self.left.extract_if(.., is_it).last().map(|left| left.moves)
    }

    /// Takes the better marks of `stored`, which another game may have saved, and gives all marks.
    pub fn merge_progress(&mut self, stored: &Progress) -> &Progress {
        self.progress.merge(stored);
        let rows = self.contents().rows;
        if let Page::Contents(contents) = &mut self.page {
            contents.rows = rows;
        }
        &self.progress
    }

    /// The progress, if it has changed since this last gave it.
    pub fn take_unsaved(&mut self) -> Option<&Progress> {
        (!std::mem::replace(&mut self.is_saved, true)).then_some(&self.progress)
    }

    /// Lets time pass: about 25 ms look right. It also acts on the answers that have come.
    pub fn tick(&mut self) {
        if let Table::Playing(round) = &mut self.table {
            round.tick();
        }
        self.catch_up();
    }

    /// Does what the player asks, where that means anything.
    pub fn act(&mut self, action: Action) {
        if let (Table::Playing(round), Action::Help | Action::Contents) = (&mut self.table, action)
        {
            round.act(Action::Pause, &mut *self.ask);
        }
        match (&mut self.page, action) {
            (_, Action::Open(place)) => self.open(place),
            (Page::Help, _) | (Page::Contents(_), Action::Contents | Action::Dismiss) => {
                self.page = Page::Play;
            }
            (_, Action::Help) => self.page = Page::Help,
            (Page::Contents(contents), Action::Up) => contents.move_cursor(-1, 0),
            (Page::Contents(contents), Action::Down) => contents.move_cursor(1, 0),
            (Page::Contents(contents), Action::Left) => contents.move_cursor(0, -1),
            (Page::Contents(contents), Action::Right) => contents.move_cursor(0, 1),
            (Page::Contents(contents), Action::Choose(place)) => contents.choose(place),
            (Page::Contents(contents), Action::Fire) => {
                let place = contents.chosen();
                self.open(place);
            }
            (Page::Contents(_), _) => {}
            (Page::Play, Action::Contents) => {
                self.page = Page::Contents(self.contents());
            }
            (Page::Play, Action::Next) => self.open(self.neighbour(1)),
            (Page::Play, Action::Previous) => self.open(self.neighbour(-1)),
            (Page::Play, _) => match &mut self.table {
                Table::Playing(round) => round.act(action, &mut *self.ask),
                Table::Dealing(_) if action == Action::Retry => self.open(self.place),
                Table::Dealing(_) => {}
            },
        }
        self.catch_up();
    }

    fn round(&self) -> Option<&Round<S>> {
        if let Table::Playing(round) = &self.table { Some(round) } else { None }
    }

    fn neighbour(&self, offset: isize) -> Place {
        match self.place {
            Place::Elsewhere => where_to_go_on(&self.chapters, &self.progress),
            Place::Listed(index) => {
                let count = listed(&self.chapters).count();
                Place::Listed((index + count).wrapping_add_signed(offset) % count)
            }
            Place::Endless(level, seed) => {
                Place::Endless(level, seed.wrapping_add_signed(offset as i64))
            }
        }
    }

    /// A puzzle of the chapters that was left won is played anew.
    fn open(&mut self, place: Place) {
        if place == self.place && self.round().is_some() {
            self.page = Page::Play;
        } else if let Some(index) = self.left.iter().rposition(|left| left.place == place) {
            let mut moves = self.left.remove(index).moves;
            if matches!(place, Place::Listed(_)) && moves.replay().is_won() {
                moves.restart();
            }
            let table = Table::playing(moves, &mut *self.ask);
            self.go_to(place, table);
        } else if let Some(table) = Table::at(place, &self.chapters, &mut *self.ask) {
            self.go_to(place, table);
        }
    }

    fn go_to(&mut self, place: Place, table: Table<S>) {
        if let Table::Playing(mut round) = std::mem::replace(&mut self.table, table) {
            self.left.push(Saved { place: self.place, moves: round.moves.clone() });
            if matches!(self.place, Place::Listed(_)) && round.mark().is_some() {
                round.adviser.leave();
                round.blame = None;
                self.unsettled.push(*round);
            }
        }
        (self.place, self.page) = (place, Page::Play);
    }

    /// Acts on the answers that have come, and records a win. An endless puzzle does not come again,
    /// so it gets no mark.
    fn catch_up(&mut self) {
        if let Place::Endless(difficulty, seed) = self.place {
            self.seeds[difficulty as usize] = seed;
        }
        self.unsettled.retain(|round| {
            self.is_saved &= !round.record(&mut self.progress);
            round.par().is_none() && round.adviser.from_start.answer().is_none()
        });
        match &mut self.table {
            Table::Dealing(search) => {
                if let Some(Answer::Dealt(puzzle)) = search.answer() {
                    self.table = Table::playing(Moves::new(&Replay::new(puzzle)), &mut *self.ask);
                }
            }
            Table::Playing(round) => {
                round.catch_up(&mut *self.ask);
                if let Place::Listed(_) = self.place {
                    self.is_saved &= !round.record(&mut self.progress);
                }
            }
        }
    }
}

impl<S: Search> Table<S> {
    fn playing(moves: Moves, ask: &mut Ask<S>) -> Self {
        Self::Playing(Box::new(Round::new(moves, Objective::Fires, ask)))
    }

    fn at(place: Place, chapters: &[Chapter], ask: &mut Ask<S>) -> Option<Self> {
        Some(match place {
            Place::Elsewhere => return None,
            Place::Listed(index) => {
                Self::playing(Moves::new(&Replay::new(listed(chapters).nth(index)?.1)), ask)
            }
            Place::Endless(difficulty, seed) => {
                Self::Dealing(ask(Question::Deal(difficulty, seed)))
            }
        })
    }
}

fn listed(chapters: &[Chapter]) -> impl Iterator<Item = (&Chapter, &Puzzle)> {
    chapters.iter().flat_map(|chapter| chapter.puzzles.iter().map(move |puzzle| (chapter, puzzle)))
}

fn where_to_go_on(chapters: &[Chapter], progress: &Progress) -> Place {
    let solved: Vec<bool> =
        listed(chapters).map(|(_, puzzle)| progress.mark(puzzle).is_some()).collect();
    let after_last = solved.iter().rposition(|&is_solved| is_solved).map_or(0, |last| last + 1);
    Place::Listed(
        (after_last..solved.len()).chain(0..after_last).find(|&index| !solved[index]).unwrap_or(0),
    )
}

impl<S> fmt::Debug for Game<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("place", &self.place).finish_non_exhaustive()
    }
}
