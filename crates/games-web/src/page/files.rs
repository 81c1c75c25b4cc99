//! A pasted or dropped file, read as the command reads it, and the list of its cases.

use std::iter;

use colorville_engine::Game;
use flipull_engine::{Format, Puzzle};
use games_parse::{Cases, Grammar, counted, escape};
use maud::Markup;

use super::event::Event;
use super::notices::{Notice, Topic};
use super::widgets;

/// More than any list of cases that a person picks from. Reading it takes a fraction of a second.
pub(super) const MOST_BYTES: usize = 16 << 20;
const MOST_CASES: usize = 1000;

/// A case that a file can list.
pub(super) trait Case {
    fn label(&self) -> String;

    /// Whether the screen that shows `shown` is at this case.
    fn is(&self, shown: &Self) -> bool;
}

/// What stands in the form that opens a file.
#[derive(Debug, Default)]
pub(super) struct Pasted {
    pub(super) text: String,
    /// Whether it is newer than the board on screen.
    pub(super) is_unread: bool,
}

/// The form that opens a file, and the cases of the last one.
#[derive(Debug)]
pub(super) struct File<T> {
    pub(super) pasted: Pasted,
    cases: Vec<T>,
    picked: usize,
}

impl<T: Case + Clone> File<T> {
    pub(super) fn new() -> Self {
        Self { pasted: Pasted::default(), cases: Vec::new(), picked: 0 }
    }

    /// Takes the `cases` of a file in place of the last, unless it has none, and gives the first.
    pub(super) fn open(&mut self, cases: Vec<T>) -> Option<T> {
        self.cases = Some(cases).filter(|cases| !cases.is_empty())?;
        self.pick(0)
    }

    pub(super) fn pick(&mut self, index: usize) -> Option<T> {
        self.picked = index;
        self.cases.get(index).cloned()
    }

    /// Where `shown` is in the file, if that has other cases too.
    pub(super) fn index(&self, shown: &T) -> Option<usize> {
        let is_it = |&index: &usize| self.cases.get(index).is_some_and(|case| case.is(shown));
        [self.picked]
            .into_iter()
            .chain(0..self.cases.len())
            .find(is_it)
            .filter(|_| self.cases.len() > 1)
    }

    /// The list of the cases, if there are several. It has one more entry for a `shown` that is none of them.
    pub(super) fn picker(&self, shown: Option<&T>) -> Option<Markup> {
        let labels =
            (1..).zip(&self.cases).map(|(number, case)| format!("{number}: {}", case.label()));
        let picked = shown.and_then(|shown| self.index(shown));
        let other = picked.is_none().then(|| shown.map_or("Pick one".into(), Case::label));
        let (labels, picked) =
            (Vec::from_iter(labels.chain(other)), picked.unwrap_or(self.cases.len()));
        (self.cases.len() > 1).then(|| widgets::select("Case", Event::PickCase, &labels, picked))
    }
}

impl Case for Puzzle {
    fn label(&self) -> String {
        escape(self.name()).into()
    }

    /// Its terms may have been changed.
    fn is(&self, shown: &Self) -> bool {
        (self.name(), self.start().board(), self.ladder())
            == (shown.name(), shown.start().board(), shown.ladder())
    }
}

impl Case for Game {
    fn label(&self) -> String {
        format!(
            "{}, {}",
            counted(self.players(), "player"),
            counted(self.board().squares(), "square")
        )
    }

    fn is(&self, shown: &Self) -> bool {
        self == shown
    }
}

/// Those of the file with this `name`, and its format. What there is to say about it goes to `notices`.
pub(super) fn puzzles(name: &str, text: &str, notices: &mut Vec<Notice>) -> (Vec<Puzzle>, Format) {
    let mut reader = flipull_engine::Reader::new(text.as_bytes());
    let mut puzzles = take(
        &mut reader,
        name,
        "three numbers start a game of Colorville, which has its own page",
        notices,
    );
    let format = reader.grammar().format();
    if let (Format::Stage, [puzzle]) = (format, &mut puzzles[..]) {
        let stem = name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty());
        *puzzle = puzzle.clone().with_name(stem.unwrap_or(name));
    }
    (puzzles, format)
}

/// As [`puzzles`], for Colorville.
pub(super) fn games(name: &str, text: &str, notices: &mut Vec<Notice>) -> Vec<Game> {
    let mut reader = colorville_engine::Reader::new(text.as_bytes());
    take(&mut reader, name, "if this is Flipull input, open it under Solve", notices)
}

/// The whole cases before any fault. It notes all else.
fn take<G: Grammar>(
    reader: &mut Cases<&[u8], G>,
    name: &str,
    other_game: &str,
    notices: &mut Vec<Notice>,
) -> Vec<G::Case> {
    let mut cases = Vec::new();
    let end = iter::from_fn(|| reader.next_whole())
        .take(MOST_CASES + 1)
        .try_for_each(|case| case.map(|case| cases.push(case)));
    notices
        .extend(reader.take_warnings().iter().map(|warning| Notice::in_file(name, warning, false)));
    if let Err(fault) = end {
        notices.push(Notice::in_file(name, fault.pointing_to(other_game).diagnostic(), true));
        let opened = match cases.len() {
            0 => None,
            1 => Some("only the first case was opened".into()),
            count => Some(format!("only the first {count} cases were opened")),
        };
        notices.extend(opened.map(|it| Notice::note(Topic::File, format!("{name}: {it}."))));
    } else if cases.len() > MOST_CASES {
        cases.truncate(MOST_CASES);
        notices.push(Notice::note(
            Topic::File,
            format!("{name}: only the first {MOST_CASES} cases are listed."),
        ));
    } else if cases.is_empty() {
        notices.push(Notice::error(Topic::File, format!("{name} has no case.")));
    }
    cases
}
