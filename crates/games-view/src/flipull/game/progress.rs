//! Which puzzles a player has solved, and the text that this is stored as.
//!
//! A puzzle is known by its content, so progress outlasts any change to the book or to a file's
//! name. Users keep this text: a change to it, or to a key, needs a new version and a migration.

use std::collections::BTreeMap;

use flipull_engine::{Puzzle, Restrictions};
use serde::{Deserialize, Serialize};

const VERSION: u64 = 1;

/// How well a puzzle was solved, from worse to better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// In any number of fires.
    Solved,
    /// In the fewest.
    Par,
}

/// The best mark for each puzzle that has one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress(BTreeMap<String, Mark>);

/// Why stored progress cannot be read. It must then not be written over.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProgressError {
    /// It has this version, which a later release wrote.
    #[error("it is from a newer release (version {0})")]
    Newer(u64),
    /// It is not what any release wrote.
    #[error("it is damaged at line {0}")]
    Damaged(usize),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u64,
    puzzles: BTreeMap<String, Mark>,
}

impl Progress {
    /// Reads what [`Progress::to_text`] wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// If `text` is anything else.
    pub fn from_text(text: &str) -> Result<Self, ProgressError> {
        #[derive(Deserialize)]
        struct Head {
            version: u64,
        }
        let text = text.trim_start_matches('\u{FEFF}');
        let damaged = |error: serde_json::Error| ProgressError::Damaged(error.line());
        match serde_json::from_str::<Head>(text).map_err(damaged)?.version {
            0 => Err(ProgressError::Damaged(1)),
            VERSION => Ok(Self(serde_json::from_str::<Stored>(text).map_err(damaged)?.puzzles)),
            newer => Err(ProgressError::Newer(newer)),
        }
    }

    /// The text to store.
    pub fn to_text(&self) -> String {
        let stored = Stored { version: VERSION, puzzles: self.0.clone() };
        serde_json::to_string_pretty(&stored).expect("its keys are strings") + "\n"
    }

    /// The mark of `puzzle`, if it was solved.
    pub fn mark(&self, puzzle: &Puzzle) -> Option<Mark> {
        self.0.get(&puzzle_key(puzzle)).copied()
    }

    /// Takes each mark of `other` that is better than its own.
    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(key, &mark)| _ = self.raise(key.clone(), mark));
    }

    /// Tells whether `mark` is the best so far.
    pub(super) fn record(&mut self, puzzle: &Puzzle, mark: Mark) -> bool {
        self.raise(puzzle_key(puzzle), mark)
    }

    fn raise(&mut self, key: String, mark: Mark) -> bool {
        let is_better = self.0.get(&key) < Some(&mark);
        if is_better {
            self.0.insert(key, mark);
        }
        is_better
    }
}

/// What `puzzle` is stored under: all that decides which plays win it.
pub fn puzzle_key(puzzle: &Puzzle) -> String {
    let (start, Restrictions { forbid_five, forbid_just, max_frames, .. }) =
        (puzzle.start(), puzzle.restrictions());
    let words = [
        Some(start.board().to_string().trim_end().replace('\n', "/")),
        Some(format!("{} {} {} {}", start.hand(), puzzle.goal(), puzzle.target(), puzzle.ladder())),
        puzzle.fire_limit().map(|fires| format!("fires={fires}")),
        max_frames.map(|frames| format!("frames={frames}")),
        forbid_five.then(|| "forbid-five".into()),
        forbid_just.then(|| "forbid-just".into()),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
