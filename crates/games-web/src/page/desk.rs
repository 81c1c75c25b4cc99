//! The one board of the tab Solve. It is either edited or answered, and never both.

use flipull_engine::{Puzzle, Replay};
use flipull_search::Objective;

use super::editor::Editor;
use super::event::{Event, Key};
use super::link::Link;
use super::notices::{Notice, Topic};
use super::sketch::Sketch;
use super::solve::Solve;
use super::terms::Term;

#[derive(Debug)]
pub(super) enum Desk {
    Editor(Box<Editor>),
    Answer(Box<Solve>),
}

impl Desk {
    pub(super) fn editing(sketch: Sketch) -> Self {
        Self::Editor(Box::new(Editor::new(sketch)))
    }

    pub(super) fn answering(replay: Replay, objective: Objective) -> Self {
        Self::Answer(Box::new(Solve::new(replay, objective)))
    }

    /// The answer to a case of a file.
    pub(super) fn of_case(puzzle: &Puzzle) -> Self {
        Self::answering(Replay::new(puzzle), Objective::Fires)
    }

    pub(super) fn answer(&mut self) -> Option<&mut Solve> {
        if let Self::Answer(solve) = self { Some(solve) } else { None }
    }

    /// Opens the editor at the position that is on screen.
    pub(super) fn edit(&mut self) -> &mut Editor {
        if let Self::Answer(solve) = self {
            *self = Self::editing(Sketch::of(&solve.replay().rest(), solve.objective()));
        }
        let Self::Editor(editor) = self else { unreachable!("it was just opened") };
        editor
    }

    /// Gives what there is to say about `event`.
    pub(super) fn handle(&mut self, event: Event) -> Option<Notice> {
        match (&mut *self, event) {
            (_, Event::Edit | Event::NewBoard) => self.edit().handle(event),
            (Self::Editor(editor), Event::SolveSketch) => {
                let (puzzle, sketch) = (editor.puzzle()?, editor.sketch);
                *self = Self::answering(Replay::new(&puzzle), sketch.terms.objective);
                let (warning, _) = sketch.crossed_wall()?;
                return Some(Notice::note(Topic::Position, warning));
            }
            (Self::Editor(editor), _) => editor.handle(event),
            (Self::Answer(solve), _) => solve.handle(event),
        }
        None
    }

    /// Sets a term of the position on screen to the `value` of its control, and gives what there is to say
    /// about that.
    pub(super) fn set(&mut self, term: Term, value: &str) -> Option<Notice> {
        let terms = match self {
            Self::Editor(editor) => editor.sketch.terms,
            Self::Answer(solve) => solve.terms(),
        };
        match (terms.with(term, value), self) {
            (Err(why), _) => return Some(Notice::error(Topic::Position, why)),
            (Ok(same), _) if same == terms => {}
            (Ok(terms), Self::Editor(editor)) => editor.sketch.terms = terms,
            (Ok(terms), Self::Answer(solve)) => {
                let had_fired = !solve.replay().fires().is_empty();
                solve.set(terms);
                if had_fired && solve.replay().fires().is_empty() {
                    let text =
                        "Your fires do not lead to this hand, so this position is now the start.";
                    return Some(Notice::note(Topic::Position, text.into()));
                }
            }
        }
        None
    }

    /// Tells whether `key` has a meaning here.
    pub(super) fn press(&mut self, key: Key) -> bool {
        match self {
            Self::Editor(editor) => editor.press(key),
            Self::Answer(solve) => solve.press(key),
        }
    }

    pub(super) fn link(&self) -> Link {
        match self {
            Self::Editor(editor) => Link::Edit(editor.sketch),
            Self::Answer(solve) => Link::Solve(solve.replay().clone(), solve.objective()),
        }
    }
}
