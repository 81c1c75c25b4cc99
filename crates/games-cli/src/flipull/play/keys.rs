use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use games_view::flipull::Action;

pub enum Request {
    Act(Action),
    Suspend,
    Quit,
}

/// What the help screen has beside [`Action::KEYS`].
pub const OTHER_KEYS: [(&str, &str); 2] = [("click", "go to a step; again: fire"), ("q", "quit")];

/// A sentence with the keys of `ways_on`, after a space, if there are any.
pub fn advice(ways_on: &[Action]) -> String {
    let key = |action: &Action| match action {
        Action::Next => Some("n for the next puzzle"),
        Action::Contents => Some("c for the contents"),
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
        KeyCode::Char('q' | 'Q') => return Some(Request::Quit),
        KeyCode::Char(c) => Action::of_key(c),
        KeyCode::Esc => Action::Dismiss,
        _ => Action::Pause,
    };
    Some(Request::Act(action))
}
