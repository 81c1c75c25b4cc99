use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use games_view::flipull::Action;

pub enum Request {
    Act(Action),
    Suspend,
    Quit,
}

/// The keys and what they do, for the help screen.
pub const HELP: [(&str, &str); 12] = [
    ("↑ ↓", "climb the ladder"),
    ("space", "fire"),
    ("click", "go to a step; again: fire"),
    ("u y", "undo, redo"),
    ("r", "restart"),
    ("h", "hint: go to a best step"),
    ("w", "can it still be won?"),
    ("s", "show the solution"),
    ("n p", "next or previous puzzle"),
    ("c", "contents, endless puzzles"),
    ("?", "this help"),
    ("q", "quit"),
];

/// A sentence with the keys of `ways_on`, after a space, if there are any.
pub fn advice(ways_on: &[Action]) -> String {
    let key = |action: &Action| match action {
        Action::Next => Some("n for the next puzzle"),
        Action::Undo => Some("u to undo"),
        Action::Restart => Some("r to restart"),
        _ => None,
    };
    let keys: Vec<_> = ways_on.iter().filter_map(key).collect();
    if keys.is_empty() { String::new() } else { format!(" Press {}.", keys.join(" or ")) }
}

pub fn request(key: KeyEvent) -> Option<Request> {
    if key.kind == KeyEventKind::Release {
        return None;
    }
    let action = match key.code {
        KeyCode::Up => Action::Up,
        KeyCode::Down => Action::Down,
        KeyCode::Left => Action::Left,
        KeyCode::Right => Action::Right,
        KeyCode::Enter => Action::Fire,
        KeyCode::Backspace => Action::Undo,
        KeyCode::Char(c) if key.modifiers.contains(KeyModifiers::CONTROL) => {
            return match c {
                'c' => Some(Request::Quit),
                'z' => Some(Request::Suspend),
                _ => None,
            };
        }
        KeyCode::Char(c) => match c.to_ascii_lowercase() {
            ' ' => Action::Fire,
            'u' => Action::Undo,
            'y' => Action::Redo,
            's' => Action::ShowSolution,
            'c' => Action::Contents,
            'r' => Action::Restart,
            'h' => Action::Hint,
            'w' => Action::AskIfWinnable,
            'n' => Action::Next,
            'p' => Action::Previous,
            '?' => Action::Help,
            'q' => return Some(Request::Quit),
            _ => return None,
        },
        KeyCode::Esc => Action::Dismiss,
        _ => return None,
    };
    Some(Request::Act(action))
}
