//! One puzzle in play, and what each action does to it.

use flipull_engine::{IllegalFire, Replay, Shot, Step};
use flipull_search::{Objective, Outcome, Solution};

use super::Action;
use super::moves::Moves;
use super::outlook::{Adviser, Outlook, Wanted};
use super::progress::{Mark, Progress};
use super::question::{Answer, Ask, Question, Search, has_failed};
use crate::flipull::book;
use crate::flipull::scene::{Face, Fate, Scene, Thing};

/// For how many ticks a fire of the solution is previewed.
const PAUSE: usize = 24;

/// What the player was last told, about the position now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Message {
    /// The flag says whether the player has been moved to the step.
    Hint(bool),
    Winnable,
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
    pub(super) moves: Moves,
    pub(super) step: Step,
    /// The step whose path the last action has shown, if that was a pick.
    pub(super) picked: Option<Step>,
    book_par: Option<usize>,
    pub(super) message: Option<Message>,
    /// Why the step that was just picked or fired from is illegal.
    pub(super) refusal: Option<IllegalFire>,
    pub(super) adviser: Adviser<S>,
    /// Whether every position is solved and rated, unasked.
    pub(super) is_study: bool,
    /// A play that is known to be lost, and the search for the fire that lost it.
    pub(super) blame: Option<(Vec<Step>, S)>,
    /// The fires of the shortest win that has earned a mark.
    fewest_fires: Option<usize>,
    flight: Option<Flight>,
}

impl<S: Search> Round<S> {
    pub(super) fn new(moves: Moves, objective: Objective, ask: &mut Ask<S>) -> Self {
        let replay = moves.replay();
        Self {
            step: replay.step(),
            picked: None,
            adviser: Adviser::new(replay.puzzle(), objective, ask),
            book_par: book::par(replay.puzzle()),
            moves,
            message: None,
            refusal: None,
            is_study: false,
            blame: None,
            fewest_fires: None,
            flight: None,
        }
    }

    pub(super) fn replay(&self) -> &Replay {
        self.moves.replay()
    }

    /// Makes a `change` that is no fire.
    pub(super) fn jump(&mut self, change: impl FnOnce(&mut Moves)) {
        change(&mut self.moves);
        (self.step, self.picked) = (self.replay().step(), None);
        (self.message, self.refusal, self.flight) = (None, None, None);
    }

    /// A fire takes effect at once and its flight is only shown, so any action can cut it short.
    pub(super) fn act(&mut self, action: Action, ask: &mut Ask<S>) {
        (self.flight, self.refusal) = (None, None);
        let picked = self.picked.take().filter(|&step| step == self.step);
        if matches!(
            action,
            Action::Retry | Action::ShowSolution | Action::Hint | Action::AskIfWinnable
        ) {
            self.try_again(ask);
        }
        if action != Action::Retry {
            self.message
                .take_if(|message| !matches!(message, Message::Hint(_) | Message::Winnable));
        }
        match action {
            Action::Up => self.climb(Step::new(self.step.get() + 1).unwrap_or(self.step)),
            Action::Down => self.climb(Step::new(self.step.get() - 1).unwrap_or(self.step)),
            Action::Climb(step) => self.climb(step),
            Action::Pick(step) if picked != Some(step) => {
                self.climb(step);
                self.picked = Some(step);
            }
            Action::Undo => self.undo(),
            Action::Redo => self.redo(),
            Action::Restart => self.jump(Moves::restart),
            Action::ShowSolution => self.message = Some(Message::SolutionWanted),
            Action::Dismiss => self.message = None,
            _ if self.replay().is_won() => {}
            Action::Fire | Action::Pick(_) => self.fire(),
            Action::Hint => self.message = Some(Message::Hint(false)),
            Action::AskIfWinnable => self.message = Some(Message::Winnable),
            _ => {}
        }
    }

    fn try_again(&mut self, ask: &mut Ask<S>) {
        self.adviser.try_again(self.moves.replay().puzzle(), ask);
        self.blame.take_if(|(_, search)| has_failed(search));
    }

    /// Asks what is wanted, and acts on the answers that have come.
    pub(super) fn catch_up(&mut self, ask: &mut Ask<S>) {
        let wanted = if self.is_stuck() { Wanted::Nothing } else { self.wanted() };
        self.adviser.catch_up(self.moves.replay(), wanted, ask);
        let steps = self.replay().steps();
        self.blame.take_if(|(lost, search)| *lost != steps && search.answer().is_none());
        if self.is_lost()
            && !steps.is_empty()
            && self.blame_here().is_none()
            && self.losing_fire().is_none()
        {
            let question = Question::Blame(Box::new(self.replay().puzzle().clone()), steps.clone());
            self.blame = Some((steps, ask(question)));
        }
        match (self.message, self.best_step(), self.solution()) {
            (Some(Message::Hint(false)), Some(step), _) => {
                (self.step, self.message, self.refusal) = (step, Some(Message::Hint(true)), None);
            }
            (Some(Message::SolutionWanted), _, Some(best)) => {
                let steps = best.steps().to_vec();
                self.jump(|moves| moves.lay_out(&steps));
                self.preview_next();
            }
            _ => {}
        }
    }

    pub(super) fn wanted(&self) -> Wanted {
        match self.message {
            _ if self.is_study => Wanted::Ratings,
            Some(Message::Hint(_) | Message::Winnable) => Wanted::BestWin,
            _ => Wanted::Nothing,
        }
    }

    pub(super) fn outlook(&self) -> Outlook {
        if self.is_stuck() { Outlook::Loses } else { self.adviser.outlook(self.moves.replay()) }
    }

    pub(super) fn best_step(&self) -> Option<Step> {
        let Outlook::Wins(best) = self.outlook() else { return None };
        best.steps().get(self.replay().fires().len()).copied()
    }

    /// A best win from the start, once it is known.
    pub(super) fn solution(&self) -> Option<&Solution> {
        let Answer::Solved(Outcome::Optimal(best)) = self.adviser.from_start.answer()? else {
            return None;
        };
        Some(best)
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
        !self.replay().is_won() && Step::all().all(|step| self.replay().preview(step).is_err())
    }

    /// Whether the player has found out that nothing wins.
    pub(super) fn is_lost(&self) -> bool {
        self.is_stuck()
            || self.losing_fire().is_some()
            || self.wanted() > Wanted::Nothing && self.outlook() == Outlook::Loses
    }

    /// The search for the fire that lost this very play, if there is one.
    pub(super) fn blame_here(&self) -> Option<&S> {
        self.blame
            .as_ref()
            .filter(|(lost, _)| *lost == self.replay().steps())
            .map(|(_, search)| search)
    }

    /// The number and the step of the fire that is known to have lost the game, until it is undone.
    pub(super) fn losing_fire(&self) -> Option<(usize, Step)> {
        let (lost, search) = self.blame.as_ref()?;
        let &Answer::Blamed(Some(fire)) = search.answer()? else { return None };
        let up_to_it = lost.get(..fire)?;
        self.replay().steps().starts_with(up_to_it).then_some((fire, *up_to_it.last()?))
    }

    /// The fewest fires that win, once that is known.
    pub(super) fn par(&self) -> Option<usize> {
        self.book_par.or_else(|| self.solution().map(Solution::fires))
    }

    /// What the player has earned.
    pub(super) fn mark(&self) -> Option<Mark> {
        self.fewest_fires.map(|fires| self.mark_for(fires))
    }

    pub(super) fn mark_for(&self, fires: usize) -> Mark {
        if self.par() == Some(fires) { Mark::Par } else { Mark::Solved }
    }

    /// Adds that to `progress`, and tells whether it is news there.
    pub(super) fn record(&self, progress: &mut Progress) -> bool {
        self.mark().is_some_and(|mark| progress.record(self.replay().puzzle(), mark))
    }

    /// The position, with the path of the next fire, or of one that was just refused.
    pub(super) fn scene(&self) -> Scene {
        let (puzzle, position) = (self.replay().puzzle(), self.replay().position());
        match (self.replay().preview(self.step), self.refusal) {
            (Ok(shot), _) if !self.replay().is_won() => Scene::firing(puzzle, self.step, &shot),
            (_, Some(_)) => Scene::refused(puzzle, position, self.step),
            _ => Scene::still(puzzle, position, Some(self.step)),
        }
    }

    /// That, or the block in flight.
    pub(super) fn frame(&self) -> Scene {
        self.flight.as_ref().map_or_else(|| self.scene(), |flight| self.in_flight(flight))
    }

    fn climb(&mut self, step: Step) {
        self.step = step;
        self.refusal = self.replay().preview(step).err().filter(|_| !self.replay().is_won());
    }

    fn fire(&mut self) {
        let fired = self.moves.fire(self.step);
        (self.message, self.refusal) = (None, fired.err());
        if let Ok(shot) = fired {
            self.launch(shot);
        }
    }

    /// Shows the flight of `shot`, which is the last fire, and notes a win.
    fn launch(&mut self, shot: Shot) {
        let scene = Scene::firing(self.replay().puzzle(), self.step, &shot);
        self.flight = Some(Flight { scene, flown: 0 });
        if self.replay().is_won() && self.moves.is_unaided() {
            let fires = self.replay().fires().len();
            self.fewest_fires = Some(self.fewest_fires.map_or(fires, |fewest| fewest.min(fires)));
        }
    }

    fn undo(&mut self) {
        if self.moves.can_undo() {
            self.jump(Moves::undo);
            self.step = self.moves.next_fire().unwrap_or(self.step);
        }
    }

    fn redo(&mut self) {
        if self.moves.can_redo() {
            self.jump(Moves::redo);
            if let Some(&(_, shot)) = self.replay().fires().last() {
                self.launch(shot);
            }
        }
    }

    fn preview_next(&mut self) {
        self.message = self.moves.next_fire().map(|_| Message::Showing(0));
        self.step = self.moves.next_fire().unwrap_or(self.step);
    }

    /// The block on its way, with the cells behind it cleared.
    fn in_flight(&self, Flight { scene, flown }: &Flight) -> Scene {
        let mut frame = scene.clone();
        scene.route[..*flown].iter().for_each(|&point| frame.put(point, Thing::Nothing));
        if let Some((_, shot)) = self.replay().fires().last() {
            frame.put(scene.route[*flown], Thing::Block(Face::Kind(shot.kind()), Fate::Stays));
        }
        frame.route.truncate(flown + 1);
        frame
    }
}
