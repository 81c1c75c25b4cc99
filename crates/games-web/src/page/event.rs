//! What a user can do.

use flipull_engine::Step;
use games_view::flipull::Action;
use maud::Render;
use serde::{Deserialize, Serialize};

use super::terms::Term;
use crate::json;

/// A link of the page's navigation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Tab {
    Play,
    Solve,
    Colorville,
}

impl Tab {
    /// Each with its address and its label.
    pub(super) const ALL: [(Self, &str, &str); 3] = [
        (Self::Play, "play", "Play"),
        (Self::Solve, "solve", "Solve"),
        (Self::Colorville, "colorville", "Colorville"),
    ];
}

/// It is written into the element that causes it, and the script hands it back unread. One of a
/// form control comes with that control's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Event {
    Open(Tab),
    /// A button that does what this key does.
    Key(char),
    CloseNotice(usize),
    StartAnew,
    Retry,
    /// Load the new version of the site.
    Reload,

    /// The mouse has come to a step, or left the field.
    Point(Option<Step>),
    Press(Step),
    /// A fire's animation has ended.
    Landed,
    /// By its row and column in the contents.
    OpenEntry(usize, usize),
    /// That entry has got the focus.
    ChooseEntry(usize, usize),
    CloseSheet,

    /// Go to the position after so many fires of the best win.
    Follow(usize),
    SavePicture,
    /// Open the editor at the position that is on screen.
    Edit,
    NewBoard,
    Set(Term),

    PickBrush(usize),
    /// By its column and row.
    Paint(usize, usize),
    UndoNewBoard,
    SolveSketch,

    SetText,
    ReadText,
    PickCase,

    Deal,
    Watch,
    /// Go to where so many cards are drawn.
    Draw(usize),
    Slide,
}

impl Render for Event {
    fn render_to(&self, html: &mut String) {
        json(self).render_to(html);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Character(char),
    /// How far it points to the right, and upward.
    Arrow(isize, isize),
    Backspace,
    Escape,
    /// One that scrolls a page, other than an arrow.
    Scroll,
    Other,
}

impl Key {
    /// From a browser's names for what a key types and for where it is. A key that types no Latin
    /// letter, as on a Greek or Russian keyboard, counts as the one in its place on an American one.
    pub(super) fn new(name: &str, place: &str) -> Self {
        match (name, name.parse::<char>()) {
            (_, Ok(typed)) if typed.is_ascii() => Self::Character(typed.to_ascii_lowercase()),
            (_, Ok(_)) => match (place, place.strip_prefix("Key").map(str::parse::<char>)) {
                (_, Some(Ok(letter))) => Self::Character(letter.to_ascii_lowercase()),
                ("Digit3", _) => Self::Character('#'),
                ("Period", _) => Self::Character('.'),
                ("Slash", _) => Self::Character('?'),
                _ => Self::Other,
            },
            ("Enter", _) => Self::Character(' '),
            ("ArrowLeft", _) => Self::Arrow(-1, 0),
            ("ArrowRight", _) => Self::Arrow(1, 0),
            ("ArrowUp", _) => Self::Arrow(0, 1),
            ("ArrowDown", _) => Self::Arrow(0, -1),
            ("Backspace", _) => Self::Backspace,
            ("PageUp" | "PageDown" | "Home" | "End", _) => Self::Scroll,
            ("Escape", _) => Self::Escape,
            _ => Self::Other,
        }
    }

    /// What it does in a game.
    pub(super) fn action(self) -> Action {
        match self {
            Self::Character(character) => Action::of_key(character),
            Self::Arrow(-1, _) => Action::Left,
            Self::Arrow(1, _) => Action::Right,
            Self::Arrow(_, 1) => Action::Up,
            Self::Arrow(..) => Action::Down,
            Self::Backspace => Action::Undo,
            Self::Escape => Action::Dismiss,
            Self::Scroll | Self::Other => Action::Pause,
        }
    }
}
