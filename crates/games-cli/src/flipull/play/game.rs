//! The state of the game, and what each action does to it. It knows neither keys nor screen.

use flipull_engine::{IllegalFire, Puzzle, Replay, Step};

use super::search::Search;
use crate::flipull::scene::Scene;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Up,
    Down,
    Fire,
    Undo,
    Restart,
    Hint,
    AskIfWinnable,
    Next,
    Previous,
    Help,
    Dismiss,
}

/// What the player was last told, about the position now.
pub enum Message {
    Illegal(IllegalFire),
    Hint(Search),
    Winnable(Search),
}

/// The last fire, while it is still being shown.
pub struct Flight {
    pub scene: Scene,
    /// How many points of the route the block has left behind.
    pub flown: usize,
}

pub struct Game {
    puzzles: Vec<Puzzle>,
    pub index: usize,
    pub replay: Replay,
    pub step: Step,
    pub par: Search,
    pub message: Option<Message>,
    pub flight: Option<Flight>,
    pub shows_help: bool,
}

impl Game {
    pub fn new(puzzles: Vec<Puzzle>, index: usize) -> Self {
        let (replay, par) = (Replay::new(&puzzles[index]), Search::start(puzzles[index].clone()));
        Self {
            puzzles,
            index,
            replay,
            step: Step::FIRST,
            par,
            message: None,
            flight: None,
            shows_help: false,
        }
    }

    pub fn puzzle_count(&self) -> usize {
        self.puzzles.len()
    }

    pub fn tick(&mut self) {
        self.flight.take_if(|flight| {
            flight.flown += 1;
            flight.flown >= flight.scene.route.len()
        });
    }

    /// A fire takes effect at once and its flight is only shown, so any action can cut it short.
    pub fn act(&mut self, action: Action) {
        self.flight = None;
        if std::mem::take(&mut self.shows_help) {
            return;
        }
        match action {
            Action::Up => self.climb(self.step.get() + 1),
            Action::Down => self.climb(self.step.get() - 1),
            Action::Fire | Action::Hint | Action::AskIfWinnable if self.replay.is_won() => {}
            Action::Fire => self.fire(),
            Action::Undo => {
                (self.step, self.message) = (self.replay.undo().unwrap_or(self.step), None);
            }
            Action::Restart => {
                self.replay = Replay::new(self.replay.puzzle());
                (self.step, self.message) = (Step::FIRST, None);
            }
            Action::Hint => self.message = Some(Message::Hint(Search::start(self.replay.rest()))),
            Action::AskIfWinnable => {
                self.message = Some(Message::Winnable(Search::start(self.replay.rest())));
            }
            Action::Next => self.go_to(self.index + 1),
            Action::Previous => self.go_to(self.index + self.puzzles.len() - 1),
            Action::Help => self.shows_help = true,
            Action::Dismiss => self.message = None,
        }
    }

    fn climb(&mut self, number: u8) {
        self.step = Step::new(number).unwrap_or(self.step);
        self.message.take_if(|message| matches!(message, Message::Illegal(_)));
    }

    fn fire(&mut self) {
        let fired = self.replay.fire(self.step);
        let scene = fired.map(|shot| Scene::firing(self.replay.puzzle(), self.step, &shot));
        self.flight = scene.ok().map(|scene| Flight { scene, flown: 0 });
        self.message = fired.err().map(Message::Illegal);
    }

    fn go_to(&mut self, index: usize) {
        let index = index % self.puzzles.len();
        *self = Self::new(std::mem::take(&mut self.puzzles), index);
    }
}
