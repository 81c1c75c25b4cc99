//! The screen that rates every step, and steps through the best win.

use flipull_engine::{Hand, Position, Puzzle, Replay, Step};
use flipull_search::Objective;
use flipull_search::Value;
use games_parse::{counted, escape};
use games_view::flipull::{
    Action, Answer, Chapter, Ending, Game, LOST, Place, Progress, Search, Standing, Story, advice,
    rating,
};
use maud::{Markup, html};

use super::event::{Event, Key};
use super::field::Badge;
use super::outlook::{Outlook, Searches};
use super::table::Table;
use super::widgets::{self, button, control};

/// The game here only fires. This screen has searches of its own.
#[derive(Debug)]
pub(super) struct Unasked;

impl Search for Unasked {
    fn answer(&self) -> Option<&Answer> {
        None
    }
}

#[derive(Debug)]
pub(super) struct Solve {
    pub(super) table: Table<Unasked>,
    pub(super) searches: Searches,
    /// A picture that is asked for waits for the answer that it is to show.
    wants_picture: bool,
}

impl Solve {
    pub(super) fn new(replay: Replay, objective: Objective) -> Self {
        let chapters = vec![Chapter::new("", vec![replay.puzzle().clone()])];
        let mut game = Game::new(chapters, Progress::default(), None, 0, |_| Unasked)
            .expect("it has a puzzle");
        game.resume(replay, Place::Elsewhere);
        Self { table: Table::new(game), searches: Searches::new(objective), wants_picture: false }
    }

    pub(super) fn replay(&self) -> &Replay {
        self.table.game.replay().expect("nothing is dealt here")
    }

    pub(super) fn terms(&self) -> (Hand, usize) {
        let puzzle = self.replay().puzzle();
        (puzzle.start().hand(), puzzle.target())
    }

    /// The same board under other terms, with the fires that are still legal.
    pub(super) fn with_terms(&self, (hand, target): (Hand, usize), objective: Objective) -> Self {
        let old = self.replay();
        let start = Position::new(old.puzzle().start().board(), hand);
        Self::new(
            played(&old.puzzle().clone().with_start(start).with_target(target), &old.steps()),
            objective,
        )
    }

    pub(super) fn handle(&mut self, event: Event) {
        match (event, self.outlook()) {
            (Event::Retry, _) => self.searches.forget_failures(),
            (Event::SavePicture, _) => self.wants_picture = true,
            (Event::Follow(fires), Outlook::Wins(best)) => {
                let steps: Vec<Step> = best.steps().into_iter().take(fires).collect();
                self.table
                    .change(|game| game.resume(played(best.puzzle(), &steps), Place::Elsewhere));
            }
            _ => self.table.handle(event),
        }
    }

    /// Tells whether `key` has a meaning here.
    pub(super) fn press(&mut self, key: Key) -> bool {
        use Action::{Dismiss, Down, Fire, Redo, Restart, Undo, Up};
        match (key, key.action(), self.best_step()) {
            (Key::Character('b'), _, Some(step)) => self.table.fire_from(step),
            (_, Action::Hint, Some(step)) => self.table.act(Action::Climb(step)),
            (_, action @ (Up | Down | Fire | Undo | Redo | Restart | Dismiss), _) => {
                self.table.act(action);
            }
            _ => return false,
        }
        true
    }

    /// Asks for what the position now needs.
    pub(super) fn catch_up(&mut self) {
        let replay = self.replay().clone();
        self.searches.catch_up(&replay);
    }

    /// The picture that was asked for, once there is no more to wait for. `case` is the puzzle's
    /// number, if it is from a file.
    pub(super) fn take_picture(&mut self, case: Option<usize>) -> Option<String> {
        let (outlook, replay) = (self.outlook(), self.replay().clone());
        if outlook == Outlook::Thinking || !std::mem::take(&mut self.wants_picture) {
            return None;
        }
        let (shown, ending, conclusion): (&Replay, _, _) = match &outlook {
            Outlook::Wins(best) if self.excess(best) != Some(0) => (best, Ending::Given, None),
            Outlook::Wins(best) if self.searches.objective == Objective::Frames => {
                (best, Ending::FewestFrames, None)
            }
            Outlook::Wins(best) => (best, Ending::FewestFires, None),
            Outlook::Loses if replay.fires().is_empty() => (&replay, Ending::Unsolvable, None),
            _ => (&replay, Ending::Given, Some(self.hint(&outlook))),
        };
        let number = case.map_or(String::new(), |case| format!("Case {case}: "));
        Some(
            Story::new(1, shown, ending)
                .retitled(number + replay.puzzle().name(), conclusion)
                .picture(),
        )
    }

    fn outlook(&self) -> Outlook {
        self.searches.outlook(self.replay())
    }

    fn best_step(&self) -> Option<Step> {
        let Outlook::Wins(best) = self.outlook() else { return None };
        best.steps().get(self.replay().fires().len()).copied()
    }

    /// What `best` costs from its fire number `from` on, which counts from 0.
    fn cost(&self, best: &Replay, from: usize) -> usize {
        match best.puzzle().timing().filter(|_| self.searches.objective == Objective::Frames) {
            Some(timing) => {
                (timing.frames(best) - timing.frames_by_fire(best).take(from).sum::<u32>()) as usize
            }
            None => best.fires().len() - from,
        }
    }

    fn optimum(&self) -> Option<Box<Replay>> {
        let start = Replay::new(self.replay().puzzle());
        if let Outlook::Wins(optimum) = self.searches.outlook(&start) {
            Some(optimum)
        } else {
            None
        }
    }

    /// How much more than the optimum `best` costs, if that is known.
    fn excess(&self, best: &Replay) -> Option<usize> {
        self.cost(best, 0).checked_sub(self.cost(&*self.optimum()?, 0))
    }

    fn hint(&self, outlook: &Outlook) -> String {
        match (outlook, self.best_step()) {
            (Outlook::Wins(best), Some(step)) => {
                let cost = self.cost(best, self.replay().fires().len());
                advice(self.searches.objective, best.puzzle(), step, cost) + "."
            }
            (Outlook::Wins(_), None) => "The puzzle is won.".into(),
            (Outlook::Loses, _) => LOST.into(),
            (Outlook::Thinking, _) => "Thinking...".into(),
            (Outlook::Unknown(why), _) => format!("No answer: {why}."),
        }
    }

    fn badge(&self, outlook: &Outlook, step: Step) -> Option<Badge> {
        self.replay().preview(step).ok().filter(|_| !self.replay().is_won())?;
        let (value, best) = match (outlook, self.searches.ratings()) {
            (_, Some(Answer::Rated(all))) => {
                (all.moves.iter().find(|rated| rated.step == step)?.value, all.value)
            }
            (Outlook::Loses, _) => (Value::Loses, Value::Loses),
            _ => return None,
        };
        let (text, sort) = match value {
            Value::Wins(cost) => (cost.to_string(), if value == best { "best" } else { "wins" }),
            Value::Loses => ("lose".into(), "loses"),
            Value::AtLeast(_) => ("?".into(), "unknown"),
        };
        Some(Badge { text, sort, words: rating(self.searches.objective, value, best) })
    }

    /// `picker` lists the cases of its file.
    pub(super) fn html(
        &self,
        top: Markup,
        picker: Option<Markup>,
        progress: Option<&str>,
    ) -> Markup {
        let (replay, status, outlook) = (self.replay(), self.table.status(), self.outlook());
        let (news, standing) = match (status.standing, &outlook, self.searches.ratings()) {
            (Standing::Refused | Standing::Lost, ..) => (status.news, status.standing),
            (_, Outlook::Loses, _) => (self.hint(&outlook), Standing::Lost),
            (_, _, Some(Answer::Failed(why))) => (
                format!("{} The steps are not rated: {why}.", self.hint(&outlook)),
                status.standing,
            ),
            _ => (self.hint(&outlook), status.standing),
        };
        let badges = Step::all().map(|step| self.badge(&outlook, step)).collect();
        let has_fired = !replay.fires().is_empty();
        let main = html! {
            .heading {
                h1.unseen[picker.is_some()] { (escape(replay.puzzle().name())) }
                (picker.unwrap_or_default())
                (button("Another board", Event::AnotherBoard))
            }
            .status {
                p.goal { (status.goal) }
                p.optimum { @if let Some(optimum) = self.optimum() { "The optimum: " (self.total(&optimum)) } }
            }
            (self.table.html(standing, badges, html! {}))
            (widgets::message(&news, progress, self.searches.has_failed().then_some(("Try again", Event::Retry))))
            #controls.controls {
                (control("Back", Event::Key('u'), has_fired, false))
                (control("Best fire", Event::Key('b'), self.best_step().is_some(), true))
                (control("Restart", Event::Key('r'), has_fired, false))
            }
        };
        widgets::table("solve", top, main, self.more(&outlook))
    }

    fn total(&self, best: &Replay) -> String {
        let fires = counted(best.fires().len(), "fire");
        if self.searches.objective == Objective::Frames {
            format!("{}, {fires}", counted(self.cost(best, 0), "frame"))
        } else {
            fires
        }
    }

    fn more(&self, outlook: &Outlook) -> Markup {
        let (replay, objective, (hand, target)) =
            (self.replay(), self.searches.objective, self.terms());
        html! {
            #best {
                @if let Outlook::Wins(best) = outlook {
                    ol.steps aria-label="The steps of the best win" {
                        @for (fire, step) in (1..).zip(best.steps()) {
                            li {
                                button.is-played[fire <= replay.fires().len()] type="button" data-click=(Event::Follow(fire))
                                    aria-current=(fire == replay.fires().len())
                                    aria-label={ "Fire " (fire) ", from step " (step) } { (step) }
                            }
                        }
                    }
                    @if self.excess(best) > Some(0) { p.faint { "After your fires, the best win takes " (self.total(best)) "." } }
                }
            }
            p.faint {
                "Beside each step stand the " (objective.noun()) "s of the best win that starts with it. "
                "Pick a step twice to play on from there."
            }
            #terms.row {
                (widgets::hand_and_target(hand, target))
                @if replay.puzzle().timing().is_some() {
                    (widgets::select("Fewest", Event::SetObjective, &["fires".into(), "frames".into()], (objective == Objective::Frames).into()))
                }
            }
            .row { (button("Save as SVG", Event::SavePicture)) }
        }
    }
}

/// As many of `steps` as are legal.
fn played(puzzle: &Puzzle, steps: &[Step]) -> Replay {
    let mut replay = Replay::new(puzzle);
    let _ = replay.fire_all(steps);
    replay
}
