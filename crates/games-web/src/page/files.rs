//! A pasted or dropped file, read as the command reads it, and the list of its cases.

use std::iter;

use colorville_engine::Game;
use flipull_engine::{Format, Puzzle};
use games_parse::{Cases, Grammar, counted, escape};
use maud::Markup;

use super::event::Event;
use super::notices::{Notice, Topic};
use super::{widgets, words};

/// More than any list of cases that a person picks from. Reading it takes a fraction of a second.
pub(super) const MOST_BYTES: usize = 16 << 20;
const MOST_CASES: usize = 1000;

/// A case that a file can list.
pub(super) trait Case: Sized {
    /// The cases of the file with this `name`. What there is to say about it goes to `notices`.
    fn read(name: &str, text: &str, notices: &mut Vec<Notice>) -> Vec<Self>;

    fn label(&self) -> String;

    /// Whether the screen that shows `shown` is at this case.
    fn is(&self, shown: &Self) -> bool;
}

/// The form that opens a file, and the cases of the last one.
#[derive(Debug)]
pub(super) struct File<T> {
    pub(super) pasted: String,
    cases: Vec<T>,
    picked: usize,
}

impl<T: Case + Clone> File<T> {
    pub(super) fn new() -> Self {
        Self { pasted: String::new(), cases: Vec::new(), picked: 0 }
    }

    /// Reads a file in place of the last, and gives its first case.
    pub(super) fn read(&mut self, name: &str, text: &str, notices: &mut Vec<Notice>) -> Option<T> {
        self.cases = T::read(name, text, notices);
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

    pub(super) fn picker(&self, shown: &T) -> Option<Markup> {
        let picked = self.index(shown)?;
        let labels =
            (1..).zip(&self.cases).map(|(number, case)| format!("{number}: {}", case.label()));
        Some(widgets::select("Case", Event::PickCase, &Vec::from_iter(labels), picked))
    }
}

impl Case for Puzzle {
    fn read(name: &str, text: &str, notices: &mut Vec<Notice>) -> Vec<Self> {
        let mut reader = flipull_engine::Reader::new(text.as_bytes());
        let puzzles = take(
            &mut reader,
            name,
            "three numbers start a game of Colorville, which has its own page",
            notices,
        );
        if let (Format::BareBoard, [puzzle]) = (reader.grammar().format(), &puzzles[..]) {
            let (hand, target) = (words::shape(puzzle.start().hand()), puzzle.target());
            let assumed = format!(
                "the {hand} block in hand, a target of {target}, and a step for each row and column"
            );
            notices.push(Notice::note(
                Topic::Position,
                format!("For rows alone, we assume {assumed}."),
            ));
        }
        let stem = name
            .rsplit_once('.')
            .map(|(stem, _)| stem)
            .filter(|stem| !stem.is_empty())
            .unwrap_or(name);
        let named = |puzzle: Self| {
            if reader.grammar().format() == Format::Contest {
                puzzle
            } else {
                puzzle.with_name(stem)
            }
        };
        puzzles.into_iter().map(named).collect()
    }

    fn label(&self) -> String {
        escape(self.name()).into()
    }

    /// The hand and the target may have been changed.
    fn is(&self, shown: &Self) -> bool {
        (self.name(), self.start().board(), self.ladder())
            == (shown.name(), shown.start().board(), shown.ladder())
    }
}

impl Case for Game {
    fn read(name: &str, text: &str, notices: &mut Vec<Notice>) -> Vec<Self> {
        let mut reader = colorville_engine::Reader::new(text.as_bytes());
        take(&mut reader, name, "if this is Flipull input, open it under Solve", notices)
    }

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
