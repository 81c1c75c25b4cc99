//! The screen that rates every step, and steps through the best win.

use flipull_engine::{Puzzle, Replay, Step};
use flipull_search::{Objective, Value};
use games_parse::{counted, escape};
use games_view::flipull::{Action, Ending, Game, Moves, Outlook, Place, Saved, Story, rating};
use maud::{Markup, html};

use super::event::{Event, Key};
use super::field::Badge;
use super::sheets::HOW_TO_FIRE;
use super::table::Table;
use super::terms::Terms;
use super::widgets::{self, button, control};

#[derive(Debug)]
pub(super) struct Solve {
    pub(super) table: Table,
    /// A picture that is asked for waits for the answer that it is to show.
    wants_picture: bool,
}

impl Solve {
    pub(super) fn new(replay: Replay, objective: Objective) -> Self {
        Self {
            table: Table::new(|queue| Game::study(&replay, objective, queue.asker())),
            wants_picture: false,
        }
    }

    pub(super) fn objective(&self) -> Objective {
        self.table.game.objective()
    }

    pub(super) fn replay(&self) -> &Replay {
        self.table.game.replay().expect("nothing is dealt here")
    }

    /// Those of the position on screen.
    pub(super) fn terms(&self) -> Terms {
        Terms::of(&self.replay().rest(), self.objective())
    }

    /// Gives the position on screen other `terms`. The fires that led to it stay, unless its hand changes.
    pub(super) fn set(&mut self, terms: Terms) {
        let (puzzle, steps) = (self.replay().puzzle(), self.replay().steps());
        let replay = if terms.hand == self.terms().hand {
            let fire_limit = terms.fire_limit.map(|left| steps.len() + left);
            let (hand, step) = (puzzle.start().hand(), puzzle.start_step());
            played(&Terms { hand, step, fire_limit, ..terms }.apply(puzzle), &steps)
        } else {
            Replay::new(&terms.apply(&self.replay().rest()))
        };
        self.table.replace(|queue| Game::study(&replay, terms.objective, queue.asker()));
    }

    pub(super) fn handle(&mut self, event: Event) {
        match (event, self.table.game.outlook()) {
            (Event::SavePicture, _) => {
                self.wants_picture = true;
                self.table.act(Action::Retry);
            }
            (Event::Follow(fires), Outlook::Wins(best)) => {
                let steps: Vec<Step> = best.steps().into_iter().take(fires).collect();
                let moves = Moves::new(&played(best.puzzle(), &steps));
                let saved = Saved { place: Place::Elsewhere, moves };
                self.table.change(|game| game.resume(&saved));
            }
            _ => self.table.handle(event),
        }
    }

    /// Tells whether `key` has a meaning here.
    pub(super) fn press(&mut self, key: Key) -> bool {
        use Action::{Dismiss, Down, Fire, Redo, Restart, Undo, Up};
        match (key, key.action(), self.table.game.best_step()) {
            (Key::Character('b'), _, Some(step)) => self.table.fire_from(step),
            (_, Action::Hint, Some(step)) => self.table.act(Action::Climb(step)),
            (_, action @ (Up | Down | Fire | Undo | Redo | Restart | Dismiss), _) => {
                self.table.act(action);
            }
            _ => return false,
        }
        true
    }

    /// The picture that was asked for, once there is an answer to show. A search that ends without one
    /// takes the wish with it. `case` is the puzzle's number, if it is from a file.
    pub(super) fn take_picture(&mut self, case: Option<usize>) -> Option<String> {
        let (outlook, replay) = (self.table.game.outlook(), self.replay().clone());
        if outlook == Outlook::Thinking || !std::mem::take(&mut self.wants_picture) {
            return None;
        }
        let (shown, ending, conclusion): (&Replay, _, _) = match &outlook {
            Outlook::Wins(best) if self.excess(best) != Some(0) => (best, Ending::Given, None),
            Outlook::Wins(best) if self.objective() == Objective::Frames => {
                (best, Ending::FewestFrames, None)
            }
            Outlook::Wins(best) => (best, Ending::FewestFires, None),
            Outlook::Loses if replay.fires().is_empty() => (&replay, Ending::Unsolvable, None),
            Outlook::Loses => (&replay, Ending::Given, Some(self.table.status().news)),
            Outlook::Thinking | Outlook::Stopped(_) | Outlook::Failed(_) => return None,
        };
        let number = case.map_or(String::new(), |case| format!("Case {case}: "));
        Some(
            Story::new(1, shown, ending)
                .retitled(number + replay.puzzle().name(), conclusion)
                .picture(),
        )
    }

    /// How much more than the optimum `best` costs, if that is known.
    fn excess(&self, best: &Replay) -> Option<usize> {
        self.objective().cost(best).checked_sub(self.table.game.solution()?.cost())
    }

    fn badge(&self, outlook: &Outlook, step: Step) -> Option<Badge> {
        self.replay().preview(step).ok().filter(|_| !self.replay().is_won())?;
        let (value, best) = match (outlook, self.table.game.ratings()) {
            (_, Some(all)) => (all.moves.iter().find(|rated| rated.step == step)?.value, all.value),
            (Outlook::Loses, _) => (Value::Loses, Value::Loses),
            _ => return None,
        };
        let (text, sort) = match value {
            Value::Wins(cost) => (cost.to_string(), if value == best { "best" } else { "wins" }),
            Value::Loses => ("lose".into(), "loses"),
            Value::AtLeast(_) => ("?".into(), "unknown"),
        };
        Some(Badge { text, sort, words: rating(self.objective(), value, best) })
    }

    /// `picker` lists the cases of the last file.
    pub(super) fn html(
        &self,
        top: Markup,
        picker: Option<Markup>,
        progress: Option<&str>,
    ) -> Markup {
        let (replay, status, outlook) =
            (self.replay(), self.table.status(), self.table.game.outlook());
        let badges = Step::all().map(|step| self.badge(&outlook, step)).collect();
        let has_fired = !replay.fires().is_empty();
        let main = html! {
            .heading {
                h1.unseen[picker.is_some()] { (escape(replay.puzzle().name())) }
                (picker.unwrap_or_default())
                (button("Edit", Event::Edit))
                (button("New board", Event::NewBoard))
            }
            .status {
                p.goal { (status.goal) }
                p.optimum { @if let Some(optimum) = self.table.game.solution() { "The optimum: " (total(optimum.frames(), optimum.fires())) } }
            }
            (self.table.html(status.standing, badges, html! {}))
            (widgets::message(&status.news, progress, status.ways_on.contains(&Action::Retry).then_some(("Try again", Event::Retry))))
            #controls.controls {
                (control("Back", Event::Key('u'), self.table.game.can_undo(), false))
                (control("Best fire", Event::Key('b'), self.table.game.best_step().is_some(), true))
                (control("Restart", Event::Key('r'), has_fired, false))
            }
        };
        widgets::table("solve", false, top, main, self.more(&outlook))
    }

    fn more(&self, outlook: &Outlook) -> Markup {
        let (replay, objective, terms) = (self.replay(), self.objective(), self.terms());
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
                    @if self.excess(best) > Some(0) { p.faint { "Counting your fires so far, the best win now takes " (total((objective == Objective::Frames).then(|| objective.cost(best)), best.fires().len())) " in all." } }
                }
            }
            p.faint {
                "Beside each step stand the " (objective.noun()) "s of the best win that starts with it. "
                (HOW_TO_FIRE)
            }
            (terms.hand_and_target())
            (terms.others(replay.puzzle().timing().is_some()))
            .row {
                (control("Save as SVG", Event::SavePicture, !matches!(outlook, Outlook::Stopped(_)), false))
                @if self.wants_picture { p.faint role="status" { "It will be saved when the search ends." } }
            }
        }
    }
}

fn total(frames: Option<usize>, fires: usize) -> String {
    frames.map_or(String::new(), |frames| counted(frames, "frame") + ", ") + &counted(fires, "fire")
}

fn played(puzzle: &Puzzle, steps: &[Step]) -> Replay {
    let mut replay = Replay::new(puzzle);
    replay.fire_all(steps).expect("they were legal under the same rules");
    replay
}
