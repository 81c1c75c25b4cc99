//! What a player can do, and the keys for it.

use flipull_engine::Step;

use super::contents::Place;

/// What a player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Climb a step up. In the contents, this and the next three move the cursor.
    Up,
    /// Climb a step down.
    Down,
    /// Move left in the contents.
    Left,
    /// Move right in the contents.
    Right,
    /// Go straight to this step.
    Climb(Step),
    /// A click or a tap on this step. The first goes there and shows its path, and the next fires.
    Pick(Step),
    /// Fire from the step that the player is on. In the contents, open what is chosen.
    Fire,
    /// Take back the last move: a fire, a restart, or the start of a shown solution.
    Undo,
    /// Make the move that was last taken back.
    Redo,
    /// Go to the start.
    Restart,
    /// Go to a best step.
    Hint,
    /// Ask whether the puzzle can still be won.
    AskIfWinnable,
    /// Play a shortest solution from the start, until the next action. Its other fires can be redone.
    ShowSolution,
    /// Go to the next puzzle.
    Next,
    /// Go to the puzzle before.
    Previous,
    /// Go to this puzzle, if there is one.
    Open(Place),
    /// In the contents, move the cursor to this puzzle.
    Choose(Place),
    /// Show the contents, or leave them.
    Contents,
    /// Show the help, until the next action.
    Help,
    /// Clear the last message, or leave the contents.
    Dismiss,
    /// Stop the solution that is being shown, or leave the help. It does nothing else.
    Pause,
    /// Start again the searches that failed.
    Retry,
}

impl Action {
    /// The keys and what they do, for a help screen.
    pub const KEYS: [(&str, &str); 10] = [
        ("↑ ↓", "climb the ladder"),
        ("space", "fire"),
        ("u y", "undo, redo"),
        ("r", "restart"),
        ("h", "hint: go to a best step"),
        ("w", "can it still be won?"),
        ("s", "show the solution"),
        ("n p", "next or previous puzzle"),
        ("c", "contents, endless puzzles"),
        ("?", "this help"),
    ];

    /// What the key that types `character` does.
    pub fn of_key(character: char) -> Self {
        match character.to_ascii_lowercase() {
            ' ' => Self::Fire,
            'u' => Self::Undo,
            'y' => Self::Redo,
            's' => Self::ShowSolution,
            'c' => Self::Contents,
            'r' => Self::Restart,
            'h' => Self::Hint,
            'w' => Self::AskIfWinnable,
            'n' => Self::Next,
            'p' => Self::Previous,
            '?' => Self::Help,
            _ => Self::Pause,
        }
    }
}
