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

    /// The steps of those fires.
    pub fn steps(&self) -> Vec<Step> {
        self.fires.iter().map(|&(step, _)| step).collect()
    }

    /// The position now.
    pub fn position(&self) -> Position {
        self.fires.last().map_or(self.puzzle.start(), |(_, shot)| shot.after())
    }

    /// The step that the player stands on.
    pub fn step(&self) -> Step {
        self.fires.last().map_or(self.puzzle.start_step(), |&(step, _)| step)
    }

    /// Whether the position now meets the goal, within any limit on frames.
    pub fn is_won(&self) -> bool {
        self.meets_goal() && self.check_frames().is_ok()
    }

    pub(crate) fn meets_goal(&self) -> bool {
        self.puzzle.is_won(self.position())
    }

    /// What a fire from `step` would do.
    ///
    /// # Errors
    /// As [`Puzzle::fire`], and if it would pass a limit on fires or frames.
    pub fn preview(&self, step: Step) -> Result<Shot, IllegalFire> {
        if self.fires_left() == Some(0) {
            return Err(IllegalFire::NoFiresLeft);
        }
        let shot = self.puzzle.fire(self.position(), step)?;
        if self.puzzle.restrictions().max_frames.is_some() {
            let mut longer = self.clone();
            longer.fires.push((step, shot));
            longer.check_frames()?;
        }
        Ok(shot)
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

    /// What is left to solve: the puzzle from the position and the step now, with the fires and the
    /// frames that remain.
    pub fn rest(&self) -> Puzzle {
        let mut restrictions = self.puzzle.restrictions();
        if let (Some(limit), Some(timing)) = (&mut restrictions.max_frames, self.puzzle.timing()) {
            *limit -= timing.frames_by_fire(self).sum::<u32>();
        }
        let rest = self.puzzle.clone().with_start(self.position()).with_start_step(self.step());
        rest.with_fire_limit(self.fires_left()).with_restrictions(restrictions)
    }

    fn check_frames(&self) -> Result<(), IllegalFire> {
        let limited = self.puzzle.restrictions().max_frames.zip(self.puzzle.timing());
        match limited.map(|(limit, timing)| (limit, timing.frames(self))) {
            Some((limit, frames)) if frames > limit => Err(IllegalFire::TooSlow(frames)),
            _ => Ok(()),
        }
    }

    fn fires_left(&self) -> Option<usize> {
        self.puzzle.fire_limit().map(|limit| limit - self.fires.len())
    }
}
