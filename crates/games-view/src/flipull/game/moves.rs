//! The one undo list of a puzzle. A restart and a shown solution are moves in it, as a fire is.

use flipull_engine::{IllegalFire, Replay, Shot, Step};

use super::contents::Place;

/// All that is kept of a play from one visit to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    /// Where its puzzle stands.
    pub place: Place,
    /// The puzzle and the fires.
    pub replay: Replay,
    /// Whether the solution was shown since the last restart, so that a win earns no mark.
    pub is_shown: bool,
    /// The play that this took the place of, as by a restart. Undo leads back to it.
    pub replaced: Option<Replay>,
}

#[derive(Clone)]
struct State {
    replay: Replay,
    is_shown: bool,
    /// A win that arrived whole since the last restart. It earns no mark either.
    given_win: Option<Vec<Step>>,
}

#[derive(Clone)]
pub(super) struct Moves {
    states: Vec<State>,
    /// Those after it can be redone.
    now: usize,
}

impl Moves {
    /// The fires of `replay`, each of which can be undone.
    pub(super) fn new(replay: &Replay) -> Self {
        let start =
            State { replay: Replay::new(replay.puzzle()), is_shown: false, given_win: None };
        let mut moves = Self { states: vec![start], now: 0 };
        moves.go_to(replay);
        moves
    }

    pub(super) fn restored(saved: &Saved) -> Self {
        let mut moves = Self::new(saved.replaced.as_ref().unwrap_or(&saved.replay));
        if saved.replaced.is_some() {
            moves.restart();
            moves.go_to(&saved.replay);
        }
        if saved.is_shown {
            moves.forfeit();
        }
        moves
    }

    pub(super) fn saved(&self, place: Place) -> Saved {
        let has_fired = |state: &&State| !state.replay.fires().is_empty();
        let replaced = self.states[..=self.now].iter().rev().skip_while(has_fired).find(has_fired);
        // One flag is kept for both plays.
        let replaced = replaced.filter(|state| state.is_shown == self.is_shown());
        Saved {
            place,
            replay: self.replay().clone(),
            is_shown: self.is_shown(),
            replaced: replaced.map(|state| state.replay.clone()),
        }
    }

    pub(super) fn replay(&self) -> &Replay {
        &self.states[self.now].replay
    }

    /// Whether the solution was shown since the last restart.
    pub(super) fn is_shown(&self) -> bool {
        self.states[self.now].is_shown
    }

    /// Whether the play is the player's own work.
    pub(super) fn is_unaided(&self) -> bool {
        !self.is_shown() && self.states[self.now].given_win != Some(self.replay().steps())
    }

    pub(super) fn can_undo(&self) -> bool {
        self.now > 0
    }

    pub(super) fn can_redo(&self) -> bool {
        self.now + 1 < self.states.len()
    }

    /// The step of the move that can be redone, if that is a fire.
    pub(super) fn next_fire(&self) -> Option<Step> {
        self.states.get(self.now + 1)?.replay.fires().last().map(|&(step, _)| step)
    }

    pub(super) fn undo(&mut self) {
        self.now = self.now.saturating_sub(1);
    }

    pub(super) fn redo(&mut self) {
        self.now += usize::from(self.can_redo());
    }

    /// What can be redone stays, if it starts with this fire.
    pub(super) fn fire(&mut self, step: Step) -> Result<Shot, IllegalFire> {
        let mut next = self.states[self.now].clone();
        let shot = next.replay.fire(step)?;
        if self.next_fire() == Some(step) {
            self.redo();
        } else {
            self.push(next);
        }
        Ok(shot)
    }

    pub(super) fn restart(&mut self) {
        let State { replay, is_shown, given_win } = &self.states[self.now];
        if !replay.fires().is_empty() || *is_shown || given_win.is_some() {
            let replay = Replay::new(replay.puzzle());
            self.push(State { replay, is_shown: false, given_win: None });
        }
    }

    /// Goes to `replay`, another play of the same puzzle, by way of the start if need be.
    pub(super) fn go_to(&mut self, replay: &Replay) {
        let steps = replay.steps();
        if steps == self.replay().steps() {
            return;
        }
        if !steps.starts_with(&self.replay().steps()) {
            self.push(State {
                replay: Replay::new(replay.puzzle()),
                ..self.states[self.now].clone()
            });
        }
        let first = self.now;
        for &step in &steps[self.replay().fires().len()..] {
            self.fire(step).expect("it is legal in `replay`");
        }
        if replay.is_won() {
            self.states[first..].iter_mut().for_each(|state| state.given_win = Some(steps.clone()));
        }
    }

    /// Goes to the start, from where the fires of `solution` can be redone.
    pub(super) fn lay_out(&mut self, solution: &[Step]) {
        self.go_to(&Replay::new(self.replay().puzzle()));
        let start = self.now;
        self.states.truncate(start + 1);
        solution.iter().for_each(|&step| _ = self.fire(step));
        self.now = start;
        self.forfeit();
    }

    /// Undo cannot make the player forget the solution.
    pub(super) fn forfeit(&mut self) {
        self.states.iter_mut().for_each(|state| state.is_shown = true);
    }

    fn push(&mut self, state: State) {
        self.states.truncate(self.now + 1);
        self.states.push(state);
        self.now += 1;
    }
}
