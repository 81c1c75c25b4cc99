//! What a game has to show.

use std::iter;

use flipull_engine::{Replay, Step};
use flipull_search::{Analysis, Objective, Solution};
use games_parse::escape;

use super::round::{Message, Round};
use super::{Answer, Contents, Game, Outlook, Page, Place, Progress, Saved, Search, listed};
use crate::Line;
use crate::flipull::{Lesson, Scene, tiles};

impl<S: Search> Game<S> {
    /// What is to be shown.
    pub fn page(&self) -> &Page {
        &self.page
    }

    /// Where it is.
    pub fn place(&self) -> Place {
        self.place
    }

    /// The marks.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// All that can be opened.
    pub fn contents(&self) -> Contents {
        Contents::new(&self.chapters, &self.progress, self.place, self.seeds)
    }

    /// The best win from the start, once it is known.
    pub fn solution(&self) -> Option<&Solution> {
        self.round()?.solution()
    }

    /// What a best win has the fewest of.
    pub fn objective(&self) -> Objective {
        self.round().map_or(Objective::Fires, |round| round.adviser.objective)
    }

    /// How the play can end, as far as that has been asked.
    pub fn outlook(&self) -> Outlook {
        self.round().map_or(Outlook::Thinking, Round::outlook)
    }

    /// The next step of that, if it is a win.
    pub fn best_step(&self) -> Option<Step> {
        self.round()?.best_step()
    }

    /// In a [study](Game::study), the value of every legal step, once it is known.
    pub fn ratings(&self) -> Option<&Analysis> {
        let Answer::Rated(analysis) = self.round()?.adviser.ratings()? else { return None };
        Some(analysis)
    }

    /// The position, with the path of the next fire.
    pub fn scene(&self) -> Option<Scene> {
        self.round().map(Round::scene)
    }

    /// Whether the solution is playing itself.
    pub fn is_showing(&self) -> bool {
        self.round().is_some_and(|round| matches!(round.message, Some(Message::Showing(_))))
    }

    /// Whether there is a move to undo.
    pub fn can_undo(&self) -> bool {
        self.round().is_some_and(|round| round.moves.can_undo())
    }

    /// Whether there is a move to redo.
    pub fn can_redo(&self) -> bool {
        self.round().is_some_and(|round| round.moves.can_redo())
    }

    /// The puzzle in play and the fires so far, unless it is still being dealt.
    pub fn replay(&self) -> Option<&Replay> {
        self.round().map(Round::replay)
    }

    /// The step that the player is on.
    pub fn step(&self) -> Step {
        self.round().map_or(Step::FIRST, |round| round.step)
    }

    /// Which puzzle it is, and its name.
    pub fn title(&self) -> String {
        let name = self.replay().map_or("".into(), |replay| escape(replay.puzzle().name()));
        match self.place {
            Place::Listed(index) => {
                format!("Flipull {} of {}: {name}", index + 1, listed(&self.chapters).count())
            }
            Place::Endless(difficulty, _) => format!("Flipull, endless: {difficulty}"),
            Place::Elsewhere => format!("Flipull: {name}"),
        }
    }

    /// The latest lesson of the puzzle's chapter, up to this puzzle.
    pub fn lesson(&self) -> Option<Lesson> {
        let Place::Listed(index) = self.place else { return None };
        let mut puzzles = self
            .chapters
            .iter()
            .flat_map(|chapter| iter::repeat(chapter).zip(0..chapter.puzzles.len()));
        let (chapter, nth) = puzzles.nth(index)?;
        chapter.lessons.iter().rfind(|lesson| lesson.from <= nth).copied()
    }

    /// What is to be kept of the play, unless its puzzle is still being dealt.
    pub fn saved(&self) -> Option<Saved> {
        self.round().map(|round| Saved { place: self.place, moves: round.moves.clone() })
    }

    /// The playfield in text, with the block in flight or the path of the next fire. It has a line for
    /// each step from the top, and then the floor.
    pub fn field(&self) -> Vec<Line> {
        self.round().map_or(Vec::new(), |round| tiles::lines(&round.frame()))
    }
}
