//! The state of a game, and what each action does to it. It knows neither keys nor screen.

use std::fmt;

use flipull_engine::{Block, IllegalFire, Puzzle, Replay, Step};
use flipull_search::Outcome;
use games_parse::escape;

use super::scene::{Fate, Scene, Thing};
use super::tiles;
use crate::Line;

/// What a player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Climb a step up.
    Up,
    /// Climb a step down.
    Down,
    /// Fire from the step that the player is on.
    Fire,
    /// Take back the last fire.
    Undo,
    /// Take back every fire.
    Restart,
    /// Ask for a best step.
    Hint,
    /// Ask whether the puzzle can still be won.
    AskIfWinnable,
    /// Go to the next puzzle.
    Next,
    /// Go to the puzzle before.
    Previous,
    /// Show the help, until the next action.
    Help,
    /// Clear the last message.
    Dismiss,
}

/// A search for the fewest fires, which the game's caller runs however it likes. The game drops it
/// once the outcome is of no use.
pub trait Search {
    /// The outcome, once there is one.
    fn outcome(&self) -> Option<&Outcome>;
}

/// A search that has ended already.
impl Search for Outcome {
    fn outcome(&self) -> Option<&Outcome> {
        Some(self)
    }
}

/// What the player was last told, about the position now.
pub(super) enum Message<S> {
    Illegal(IllegalFire),
    Hint(S),
    Winnable(S),
}

/// The last fire, while it is still being shown.
struct Flight {
    scene: Scene,
    /// How many points of the route the block has left behind.
    flown: usize,
}

/// Someone playing a set of puzzles.
pub struct Game<S> {
    puzzles: Vec<Puzzle>,
    search: Box<dyn FnMut(Puzzle) -> S>,
    index: usize,
    replay: Replay,
    step: Step,
    pub(super) par: S,
    pub(super) message: Option<Message<S>>,
    flight: Option<Flight>,
    shows_help: bool,
}

impl<S: Search> Game<S> {
    /// A game that opens on `puzzles[index]`, if there is one. `search` starts a search.
    pub fn new(
        puzzles: Vec<Puzzle>,
        index: usize,
        mut search: impl FnMut(Puzzle) -> S + 'static,
    ) -> Option<Self> {
        let puzzle = puzzles.get(index)?;
        Some(Self {
            index,
            replay: Replay::new(puzzle),
            step: Step::FIRST,
            par: search(puzzle.clone()),
            message: None,
            flight: None,
            shows_help: false,
            puzzles,
            search: Box::new(search),
        })
    }

    /// The puzzle in play, and the fires so far.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Whether the help is to be shown in place of the game.
    pub fn shows_help(&self) -> bool {
        self.shows_help
    }

    /// Which puzzle it is, and its name.
    pub fn title(&self) -> String {
        let name = escape(self.replay.puzzle().name());
        format!("Flipull {} of {}: {name}", self.index + 1, self.puzzles.len())
    }

    /// The playfield in text, with the block in flight or the path of the next fire.
    pub fn field(&self) -> Vec<Line> {
        let (puzzle, position) = (self.replay.puzzle(), self.replay.position());
        tiles::lines(&match (&self.flight, self.replay.preview(self.step)) {
            (Some(flight), _) => self.in_flight(flight),
            (None, Ok(shot)) if !self.replay.is_won() => Scene::firing(puzzle, self.step, &shot),
            (None, _) => Scene::still(puzzle, position, Some(self.step)),
        })
    }

    /// Moves a block that is in flight on by one tile.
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
            Action::Restart => self.restart(),
            Action::Hint => self.message = Some(Message::Hint((self.search)(self.replay.rest()))),
            Action::AskIfWinnable => {
                self.message = Some(Message::Winnable((self.search)(self.replay.rest())));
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

    fn restart(&mut self) {
        self.replay = Replay::new(&self.puzzles[self.index]);
        (self.step, self.message) = (Step::FIRST, None);
    }

    fn go_to(&mut self, index: usize) {
        self.index = index % self.puzzles.len();
        self.restart();
        self.par = (self.search)(self.replay.rest());
    }

    /// The block on its way, with the cells behind it cleared.
    fn in_flight(&self, Flight { scene, flown }: &Flight) -> Scene {
        let mut frame = scene.clone();
        scene.route[..*flown].iter().for_each(|&point| frame.put(point, Thing::Nothing));
        if let Some((_, shot)) = self.replay.fires().last() {
            frame.put(scene.route[*flown], Thing::Block(Block::Plain(shot.kind()), Fate::Stays));
        }
        frame.route.truncate(flown + 1);
        frame
    }
}

impl<S> fmt::Debug for Game<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("replay", &self.replay)
            .field("step", &self.step)
            .finish_non_exhaustive()
    }
}
