//! One puzzle in play, and what each action does to it.

use flipull_engine::{IllegalFire, Replay, Step};
use flipull_search::{Outcome, Solution};

use super::Action;
use super::progress::Mark;
use super::question::{Answer, Ask, Question, Search};
use crate::flipull::scene::{Face, Fate, Scene, Thing};

/// For how many ticks a fire of the solution is previewed.
const PAUSE: usize = 24;

/// What the player was last told, about the position now.
pub(super) enum Message<S> {
    Illegal(IllegalFire),
    /// The flag says whether the player has been moved to the step.
    Hint(S, bool),
    Winnable(S),
    /// The solution is to be shown once it is known.
    SolutionWanted,
    /// Its next fire has been previewed for so many ticks.
    Showing(usize),
}

/// The last fire, while it is still being shown.
struct Flight {
    scene: Scene,
    /// How many points of the route the block has left behind.
    flown: usize,
}

pub(super) struct Round<S> {
    pub(super) replay: Replay,
    pub(super) step: Step,
    /// The fires that can be made again, the next last.
    pub(super) undone: Vec<Step>,
    pub(super) par: S,
    pub(super) message: Option<Message<S>>,
    /// The search for the fire that lost the game, once it is known to be lost.
    pub(super) blame: Option<S>,
    /// Whether the solution was shown since the last restart. Such a win earns no mark.
    pub(super) is_shown: bool,
    /// Whether the player has made a fire. A win that arrives whole earns no mark either.
    has_fired: bool,
    flight: Option<Flight>,
}

/// What `search` found, if that is a shortest win.
pub(super) fn solution(search: &impl Search) -> Option<&Solution> {
    match search.answer()? {
        Answer::Solved(Outcome::Optimal(best)) => Some(best),
        _ => None,
    }
}

impl<S: Search> Round<S> {
    pub(super) fn new(replay: Replay, ask: &mut Ask<S>) -> Self {
        Self {
            step: replay.step(),
            undone: Vec::new(),
            par: ask(Question::Solve(Box::new(replay.puzzle().clone()))),
            replay,
            message: None,
            blame: None,
            is_shown: false,
            has_fired: false,
            flight: None,
        }
    }

    /// A fire takes effect at once and its flight is only shown, so any action can cut it short.
    pub(super) fn act(&mut self, action: Action, ask: &mut Ask<S>) {
        self.flight = None;
        self.message
            .take_if(|message| !matches!(message, Message::Hint(..) | Message::Winnable(_)));
        let mut solve_rest = || ask(Question::Solve(Box::new(self.replay.rest())));
        match action {
            Action::Up => self.step = Step::new(self.step.get() + 1).unwrap_or(self.step),
            Action::Down => self.step = Step::new(self.step.get() - 1).unwrap_or(self.step),
            Action::Climb(step) => self.step = step,
            Action::Undo => self.undo(),
            Action::Restart => self.restart(),
            Action::ShowSolution => self.message = Some(Message::SolutionWanted),
            Action::Dismiss => self.message = None,
            _ if self.replay.is_won() => {}
            Action::Fire => self.fire(),
            Action::Redo => self.redo(),
            Action::Hint => self.message = Some(Message::Hint(solve_rest(), false)),
            Action::AskIfWinnable => self.message = Some(Message::Winnable(solve_rest())),
            _ => {}
        }
    }

    /// Acts on the answers that have come.
    pub(super) fn catch_up(&mut self, ask: &mut Ask<S>) {
        if !self.is_lost() {
            self.blame = None;
        } else if self.blame.is_none() && !self.replay.fires().is_empty() {
            let steps = self.replay.steps();
            self.blame = Some(ask(Question::Blame(Box::new(self.replay.puzzle().clone()), steps)));
        }
        match &mut self.message {
            Some(Message::Hint(search, has_moved @ false)) => {
                if let Some(&step) = solution(search).and_then(|best| best.steps().first()) {
                    (self.step, *has_moved) = (step, true);
                }
            }
            Some(Message::SolutionWanted) => {
                if let Some(steps) = solution(&self.par).map(|best| best.steps().to_vec()) {
                    self.restart();
                    (self.undone, self.is_shown) = (steps.into_iter().rev().collect(), true);
                    self.preview_next();
                }
            }
            _ => {}
        }
    }

    /// Moves a block in flight on by one tile, or else goes on with the solution.
    pub(super) fn tick(&mut self) {
        if let Some(flight) = &mut self.flight {
            flight.flown += 1;
            let has_landed = self.flight.take_if(|flight| flight.flown >= flight.scene.route.len());
            if has_landed.is_some() && matches!(self.message, Some(Message::Showing(_))) {
                self.preview_next();
            }
        } else if let Some(Message::Showing(ticks)) = &mut self.message {
            *ticks += 1;
            if *ticks == PAUSE {
                self.redo();
                self.message = Some(Message::Showing(0));
            }
        }
    }

    pub(super) fn is_stuck(&self) -> bool {
        !self.replay.is_won() && Step::all().all(|step| self.replay.preview(step).is_err())
    }

    /// Whether the player has found out that nothing wins.
    fn is_lost(&self) -> bool {
        match &self.message {
            _ if self.is_stuck() => true,
            Some(Message::Hint(search, _) | Message::Winnable(search)) => {
                search.answer() == Some(&Answer::Solved(Outcome::Unsolvable))
            }
            _ => false,
        }
    }

    /// What the play has earned.
    pub(super) fn mark(&self) -> Option<Mark> {
        let mark = if self.is_par() { Mark::Par } else { Mark::Solved };
        (self.replay.is_won() && self.has_fired && !self.is_shown).then_some(mark)
    }

    pub(super) fn is_par(&self) -> bool {
        solution(&self.par).is_some_and(|best| best.fires() == self.replay.fires().len())
    }

    /// The position, with the path of the next fire.
    pub(super) fn scene(&self) -> Scene {
        let (puzzle, position) = (self.replay.puzzle(), self.replay.position());
        match self.replay.preview(self.step) {
            Ok(shot) if !self.replay.is_won() => Scene::firing(puzzle, self.step, &shot),
            _ => Scene::still(puzzle, position, Some(self.step)),
        }
    }

    /// That, or the block in flight.
    pub(super) fn frame(&self) -> Scene {
        self.flight.as_ref().map_or_else(|| self.scene(), |flight| self.in_flight(flight))
    }

    fn fire(&mut self) {
        let fired = self.replay.fire(self.step);
        self.message = fired.err().map(Message::Illegal);
        let Ok(shot) = fired else { return };
        let scene = Scene::firing(self.replay.puzzle(), self.step, &shot);
        (self.flight, self.blame, self.has_fired) = (Some(Flight { scene, flown: 0 }), None, true);
        if self.undone.pop() != Some(self.step) {
            self.undone.clear();
        }
    }

    fn undo(&mut self) {
        if let Some(step) = self.replay.undo() {
            self.undone.push(step);
            (self.step, self.message) = (step, None);
        }
    }

    fn redo(&mut self) {
        if let Some(&step) = self.undone.last() {
            self.step = step;
            self.fire();
        }
    }

    fn restart(&mut self) {
        self.replay = Replay::new(self.replay.puzzle());
        (self.step, self.message, self.flight, self.is_shown) = (Step::FIRST, None, None, false);
        self.undone.clear();
    }

    fn preview_next(&mut self) {
        self.message = self.undone.last().map(|_| Message::Showing(0));
        self.step = self.undone.last().copied().unwrap_or(self.step);
    }

    /// The block on its way, with the cells behind it cleared.
    fn in_flight(&self, Flight { scene, flown }: &Flight) -> Scene {
        let mut frame = scene.clone();
        scene.route[..*flown].iter().for_each(|&point| frame.put(point, Thing::Nothing));
        if let Some((_, shot)) = self.replay.fires().last() {
            frame.put(scene.route[*flown], Thing::Block(Face::Kind(shot.kind()), Fate::Stays));
        }
        frame.route.truncate(flown + 1);
        frame
    }
}
