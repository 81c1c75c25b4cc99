use crate::{IllegalFire, Position, Puzzle, Shot, Step};

/// A puzzle in play: the fires so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    puzzle: Puzzle,
    fires: Vec<(Step, Shot)>,
}

impl Replay {
    /// `puzzle`, before the first fire.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone(), fires: Vec::new() }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The fires so far.
    pub fn fires(&self) -> &[(Step, Shot)] {
        &self.fires
    }

    /// The position now.
    pub fn position(&self) -> Position {
        self.fires.last().map_or(self.puzzle.start(), |(_, shot)| shot.after())
    }

    /// Whether the position now meets the goal.
    pub fn is_won(&self) -> bool {
        self.puzzle.is_won(self.position())
    }

    /// What a fire from `step` would do.
    ///
    /// # Errors
    /// If it would remove nothing, or the puzzle allows no more fires.
    pub fn preview(&self, step: Step) -> Result<Shot, IllegalFire> {
        if self.fires_left() == Some(0) {
            return Err(IllegalFire::NoFiresLeft);
        }
        self.position().fire(self.puzzle.ladder().lane(step))
    }

    /// Fires from `step`.
    ///
    /// # Errors
    /// As [`Replay::preview`]. Nothing changes then.
    pub fn fire(&mut self, step: Step) -> Result<Shot, IllegalFire> {
        let shot = self.preview(step)?;
        self.fires.push((step, shot));
        Ok(shot)
    }

    /// Fires from each of `steps`.
    ///
    /// # Errors
    /// At the first illegal fire. Those before it stay, so [`Replay::fires`] tells which it was.
    pub fn fire_all(&mut self, steps: &[Step]) -> Result<(), IllegalFire> {
        steps.iter().try_for_each(|&step| self.fire(step).map(drop))
    }

    /// Takes back the last fire, and returns its step.
    pub fn undo(&mut self) -> Option<Step> {
        self.fires.pop().map(|(step, _)| step)
    }

    /// What is left to solve: the puzzle from the position now, with the fires that remain.
    pub fn rest(&self) -> Puzzle {
        self.puzzle.clone().with_start(self.position()).with_fire_limit(self.fires_left())
    }

    fn fires_left(&self) -> Option<usize> {
        self.puzzle.fire_limit().map(|limit| limit - self.fires.len())
    }
}
