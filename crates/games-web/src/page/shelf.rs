//! The games in the browser's storage. Each is a link, under a key of its own, so that two tabs lose none.

use std::collections::HashSet;

use games_view::flipull::{Game, Place, Saved, Search, puzzle_key};

use super::link::Link;

/// What all its keys start with.
pub(super) const PREFIX: &str = "flipull-game ";
/// The game that was on screen last.
const LAST: &str = "last";

/// A key, and the text to store under it, or none to remove it.
pub(super) type Change = (String, Option<String>);

#[derive(Debug, Default)]
pub(super) struct Shelf {
    /// The keys of the puzzles that have been played.
    played: HashSet<String>,
    /// The game that needs no storing. It is `None` until one has been on screen.
    stored: Option<Saved>,
}

impl Shelf {
    /// Gives `game` the `text` that is stored under `key`, if it can be read.
    pub(super) fn load(&mut self, game: &mut Game<impl Search>, key: &str, text: &str) {
        let (Some(key), Ok(Link::Play(saved, _))) = (key.strip_prefix(PREFIX), text.parse()) else {
            return;
        };
        match saved.place {
            _ if key == LAST => {
                // After a win, the book goes on.
                let is_over = is_won(&saved) && saved.place == Place::Elsewhere;
                if self.stored.is_none() && !is_over {
                    game.visit(&saved);
                }
                return;
            }
            Place::Endless(difficulty, seed) if key == difficulty.to_string() => {
                game.make_current(difficulty, seed);
            }
            _ => {}
        }
        self.played.insert(puzzle_key(saved.puzzle()));
        game.keep(&saved);
        self.stored = self.stored.take().and(game.saved());
    }

    /// Whether the puzzle of `saved` has been played here.
    pub(super) fn has(&self, saved: &Saved) -> bool {
        self.played.contains(&puzzle_key(saved.puzzle()))
    }

    /// What is to be stored, now that `saved` is on screen.
    pub(super) fn changes(&mut self, saved: Saved) -> Vec<Change> {
        if self.stored.as_ref() == Some(&saved) {
            return Vec::new();
        }
        let (key, text) = (puzzle_key(saved.puzzle()), Link::stored_text(&saved));
        let mut changes = vec![(LAST.into(), Some(text.clone()))];
        if let Place::Endless(difficulty, _) = saved.place {
            changes.push((difficulty.to_string(), Some(text.clone())));
        }
        if saved.moves.can_undo() || saved.moves.can_redo() || self.has(&saved) {
            // Endless wins would fill the storage.
            let is_done = is_won(&saved) && matches!(saved.place, Place::Endless(..));
            changes.push((key.clone(), (!is_done).then_some(text)));
            self.played.insert(key);
        }
        self.stored = Some(saved);
        changes.into_iter().map(|(key, text)| (format!("{PREFIX}{key}"), text)).collect()
    }
}

/// A solution that was shown is no win: the player has yet to play it.
fn is_won(saved: &Saved) -> bool {
    saved.moves.replay().is_won() && !saved.moves.is_shown()
}
