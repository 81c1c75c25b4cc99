//! A game of Flipull on its field, for the screen that plays and the screen that solves.

use flipull_engine::{IllegalFire, Replay, Shot, Step};
use games_view::flipull::{Action, Game, Scene, Standing, Status, refusal};
use maud::{Markup, html};

use super::event::Event;
use super::field::{Badge, Field, Moment};
use super::queue::{Pending, Queue};
use super::words;

#[derive(Debug)]
pub(super) struct Table {
    pub(super) game: Game<Pending>,
    /// The searches of its game.
    pub(super) queue: Queue,
    /// The step under the mouse. Its path is shown, but the player stays put, so that the mouse can
    /// cross the field on its way to a button.
    pointed: Option<Step>,
    /// Whether the last fire is still being animated, and how many have been.
    is_flying: bool,
    flights: u32,
}

impl Table {
    pub(super) fn new(game: impl FnOnce(&Queue) -> Game<Pending>) -> Self {
        let queue = Queue::default();
        Self { game: game(&queue), queue, pointed: None, is_flying: false, flights: 0 }
    }

    /// Takes another `game` on the same field. The mouse stays where it is, since it may be in mid-click.
    pub(super) fn replace(&mut self, game: impl FnOnce(&Queue) -> Game<Pending>) {
        *self = Self { pointed: self.pointed, ..Self::new(game) };
    }

    pub(super) fn handle(&mut self, event: Event) {
        match event {
            Event::Point(step) => self.pointed = step,
            Event::Press(step) if self.pointed == Some(step) => self.fire_from(step),
            Event::Press(step) => self.act(Action::Pick(step)),
            Event::Retry => self.act(Action::Retry),
            Event::Landed => self.is_flying = false,
            _ => {}
        }
    }

    pub(super) fn fire_from(&mut self, step: Step) {
        self.pointed = None;
        self.game.act(Action::Climb(step));
        self.change(|game| game.act(Action::Fire));
    }

    pub(super) fn act(&mut self, action: Action) {
        match (action, self.pointed.take()) {
            (Action::Fire, Some(step)) => self.fire_from(step),
            _ => {
                self.is_flying = false;
                self.change(|game| game.act(action));
            }
        }
    }

    /// Makes `change`, and starts the animation of any fire that it makes.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Game<Pending>)) {
        let before = self.game.replay().cloned();
        change(&mut self.game);
        let mut now = self.game.replay().cloned();
        if now != before {
            self.is_flying = now.as_mut().and_then(Replay::undo).is_some() && now == before;
            self.flights += 1;
        }
    }

    /// Forgets the mouse and the animation, as when its screen is left.
    pub(super) fn rest(&mut self) {
        (self.pointed, self.is_flying) = (None, false);
    }

    pub(super) fn status(&self) -> Status {
        let mut status = self.game.status(words::refusal);
        match (status.standing, self.aim()) {
            (Standing::Open | Standing::Refused, Some((_, Err(why)))) => {
                (status.news, status.standing) = (refusal(why, words::refusal), Standing::Refused);
            }
            (Standing::Stopped, _) => {
                status.news += " The command `games flipull analyze` has more memory.";
            }
            _ => {}
        }
        status
    }

    /// The step under the mouse and its fire, if the player may make one.
    fn aim(&self) -> Option<(Step, Result<Shot, IllegalFire>)> {
        let replay =
            self.game.replay().filter(|replay| !replay.is_won() && !self.game.is_showing())?;
        self.pointed.map(|step| (step, replay.preview(step)))
    }

    /// The field, under a banner for a win or a loss, and under `card`.
    pub(super) fn html(
        &self,
        standing: Standing,
        badges: Vec<Option<Badge>>,
        card: Markup,
    ) -> Markup {
        let field =
            self.game.replay().zip(self.scene(standing)).map(|(replay, (scene, moment))| {
                Field { replay, drawing: scene.drawing(), moment, step: self.game.step(), badges }
                    .html()
            });
        html! {
            #field.field data-leave=(Event::Point(None)) {
                @if let Some(field) = field { (field) } @else { p.faint { "The puzzle is not dealt yet." } }
                @match standing {
                    _ if self.is_flying => {},
                    Standing::Won => p.banner.won { "Won!" },
                    Standing::Lost => p.banner.lost { "Lost" },
                    _ => {},
                }
                (card)
            }
        }
    }

    fn scene(&self, standing: Standing) -> Option<(Scene, Moment)> {
        let (replay, scene) = self.game.replay().zip(self.game.scene())?;
        let firing = |step, shot| Scene::firing(replay.puzzle(), step, &shot);
        let is_refused =
            replay.preview(self.game.step()).is_err() && !scene.drawing().route.is_empty();
        Some(match (replay.fires().last(), self.aim()) {
            (Some(&(step, shot)), _) if self.is_flying => {
                (firing(step, shot), Moment::Flying(self.flights))
            }
            (_, Some((step, Ok(shot)))) => (firing(step, shot), Moment::Aiming),
            (_, Some((step, Err(_)))) => {
                (Scene::refused(replay.puzzle(), replay.position(), step), Moment::Refused)
            }
            _ if is_refused || standing == Standing::Refused => (scene, Moment::Refused),
            _ => (scene, Moment::Aiming),
        })
    }
}
