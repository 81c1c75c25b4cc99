//! The table of contents: every puzzle with its mark, and the endless ones.

use games_parse::escape;

use super::progress::{Mark, Progress};
use super::question::Difficulty;
use crate::flipull::Chapter;

const ENTRIES_IN_ROW: usize = 12;

/// Where a game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// At the puzzle with this index, counted through all chapters.
    Listed(usize),
    /// At the endless puzzle of this difficulty and seed.
    Endless(Difficulty, u64),
    /// At a puzzle that came from elsewhere, through [`Game::resume`](super::Game::resume).
    Elsewhere,
}

/// Something to open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its number, or its difficulty.
    pub label: String,
    /// Where it leads.
    pub place: Place,
    /// How well it was solved.
    pub mark: Option<Mark>,
}

/// All that can be opened, in rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contents {
    /// Each has a heading, and entries. A long chapter goes on in rows whose heading is empty.
    pub rows: Vec<(String, Vec<Entry>)>,
    /// The indices of the chosen row, and of the chosen entry in it.
    pub cursor: (usize, usize),
}

impl Contents {
    /// With the cursor on `here`. `seeds` are those of each difficulty's current puzzle.
    pub(super) fn new(
        chapters: &[Chapter],
        progress: &Progress,
        here: Place,
        seeds: [u64; 3],
    ) -> Self {
        let mut indices = 0..;
        let mut rows = Vec::new();
        for chapter in chapters {
            let mut heading = escape(&chapter.title).into_owned();
            for puzzles in chapter.puzzles.chunks(ENTRIES_IN_ROW) {
                let entries = puzzles.iter().zip(&mut indices).map(|(puzzle, index)| Entry {
                    label: (index + 1).to_string(),
                    place: Place::Listed(index),
                    mark: progress.mark(puzzle),
                });
                rows.push((std::mem::take(&mut heading), entries.collect::<Vec<_>>()));
            }
        }
        let endless = Difficulty::all().map(|difficulty| Entry {
            label: difficulty.to_string(),
            place: Place::Endless(difficulty, seeds[difficulty as usize]),
            mark: None,
        });
        rows.push(("Endless".into(), endless.collect()));

        let mut contents = Self { cursor: (0, 0), rows };
        contents.choose(here);
        contents
    }

    pub(super) fn choose(&mut self, place: Place) {
        let cursor = self.rows.iter().enumerate().find_map(|(row, (_, entries))| {
            Some((row, entries.iter().position(|entry| entry.place == place)?))
        });
        self.cursor = cursor.unwrap_or(self.cursor);
    }

    pub(super) fn chosen(&self) -> Place {
        self.rows[self.cursor.0].1[self.cursor.1].place
    }

    pub(super) fn move_cursor(&mut self, down: isize, right: isize) {
        let row = self.cursor.0.saturating_add_signed(down).min(self.rows.len() - 1);
        self.cursor =
            (row, self.cursor.1.saturating_add_signed(right).min(self.rows[row].1.len() - 1));
    }
}
