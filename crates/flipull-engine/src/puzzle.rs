use crate::rules::Rules;
use crate::timing::GameMode;
use crate::{
    Board, Goal, Hand, IllegalFire, Ladder, Playfield, Position, Restrictions, Shot, Step, Timing,
};

/// A contest case or a stage: where play starts, the lanes, and what wins.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(into = "crate::serialized::Fields", try_from = "crate::serialized::Fields")
)]
pub struct Puzzle {
    name: String,
    start: Position,
    ladder: Ladder,
    target: usize,
    goal: Goal,
    fire_limit: Option<usize>,
    restrictions: Restrictions,
    start_step: Step,
    pub(crate) stage: Option<(Timing, Playfield)>,
}

impl Puzzle {
    /// The target of every stage in advance mode.
    pub(crate) const ADVANCE_TARGET: usize = 3;

    /// A puzzle that is won by leaving at most `target` blocks on the board. It has no name, no
    /// limit on fires, and the goal [`Goal::Reach`].
    pub fn new(start: Position, ladder: Ladder, target: usize) -> Self {
        Self {
            name: String::new(),
            start,
            ladder,
            target,
            goal: Goal::Reach,
            fire_limit: None,
            restrictions: Restrictions::default(),
            start_step: Step::FIRST,
            stage: None,
        }
    }

    /// The puzzle of a board alone: the magic block in hand, a target of 3, and [`Ladder::open`].
    pub fn bare(board: Board) -> Self {
        Self::new(Position::new(board, Hand::Magic), Ladder::open(), Self::ADVANCE_TARGET)
    }

    /// A stage of the cartridge's advance mode: play out to 3 blocks, within `fire_limit` fires.
    pub fn advance_stage(start: Position, playfield: Playfield, fire_limit: usize) -> Self {
        Self::stage(GameMode::Advance, start, playfield, Self::ADVANCE_TARGET)
            .with_fire_limit(Some(fire_limit))
    }

    /// A stage of the cartridge's normal mode: start with the magic block, and play out to `target`
    /// blocks.
    pub fn normal_stage(board: Board, playfield: Playfield, target: usize) -> Self {
        Self::stage(GameMode::Normal, Position::new(board, Hand::Magic), playfield, target)
    }

    pub(crate) fn stage(
        mode: GameMode,
        start: Position,
        playfield: Playfield,
        target: usize,
    ) -> Self {
        let puzzle = Self::new(start, playfield.ladder(), target);
        Self { goal: Goal::PlayOut, stage: Some((Timing::new(mode), playfield)), ..puzzle }
    }

    /// The same puzzle from another position.
    #[must_use]
    pub fn with_start(self, start: Position) -> Self {
        Self { start, ..self }
    }

    /// The same puzzle with other lanes. A stage whose lanes change has no playfield any more, and so
    /// no timing.
    #[must_use]
    pub fn with_ladder(self, ladder: Ladder) -> Self {
        Self { ladder, stage: self.stage.filter(|_| ladder == self.ladder), ..self }
    }

    /// The same puzzle with another target.
    #[must_use]
    pub fn with_target(self, target: usize) -> Self {
        Self { target, ..self }
    }

    /// The same puzzle under another name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The same puzzle with another goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// The same puzzle with another limit on fires, or with none.
    #[must_use]
    pub fn with_fire_limit(self, fire_limit: Option<usize>) -> Self {
        Self { fire_limit, ..self }
    }

    /// The same puzzle with other restrictions.
    #[must_use]
    pub fn with_restrictions(self, restrictions: Restrictions) -> Self {
        Self { restrictions, ..self }
    }

    /// The same puzzle for a player who starts on `start_step`. Only frames depend on it.
    #[must_use]
    pub fn with_start_step(self, start_step: Step) -> Self {
        Self { start_step, ..self }
    }

    /// The same stage as the last of a run, or as another. On the last, the clock stops one frame into the
    /// final throw.
    #[must_use]
    pub fn with_last_stage(self, last_stage: bool) -> Self {
        let stage = self.stage.map(|(timing, field)| (Timing { last_stage, ..timing }, field));
        Self { stage, ..self }
    }

    /// Its name as it was read, control characters and all. A stage file or a bare board has none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The position before the first fire.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The lanes.
    pub fn ladder(&self) -> Ladder {
        self.ladder
    }

    /// The most blocks that a win leaves on the board: the statement's b.
    pub fn target(&self) -> usize {
        self.target
    }

    /// When it is won.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The most fires allowed.
    pub fn fire_limit(&self) -> Option<usize> {
        self.fire_limit
    }

    /// The plays that it rules out.
    pub fn restrictions(&self) -> Restrictions {
        self.restrictions
    }

    /// The step that the player starts on: the first, unless it is the rest of a play.
    pub fn start_step(&self) -> Step {
        self.start_step
    }

    /// The walls and pipes, if it is a stage.
    pub fn playfield(&self) -> Option<&Playfield> {
        self.stage.as_ref().map(|(_, playfield)| playfield)
    }

    /// How many frames its moves take, if it is a stage.
    pub fn timing(&self) -> Option<Timing> {
        self.stage.map(|(timing, _)| timing)
    }

    /// Fires from `step` in `position`.
    ///
    /// # Errors
    /// If the game does not allow it, or five blocks are forbidden and it would remove so many.
    pub fn fire(&self, position: Position, step: Step) -> Result<Shot, IllegalFire> {
        let shot = position.fire(self.ladder.lane(step))?;
        Rules::check(self, &shot).map(|()| shot)
    }

    /// The fires that [`Puzzle::fire`] allows in `position`, from the bottom step up.
    pub fn legal_fires(&self, position: Position) -> impl Iterator<Item = (Step, Shot)> + use<> {
        let fire = |step| Some((step, self.fire(position, step).ok()?));
        Step::all().filter_map(fire).collect::<Vec<_>>().into_iter()
    }

    /// Whether `position` meets the goal.
    pub fn is_won(&self, position: Position) -> bool {
        self.rules().is_won(position.bits())
    }

    /// Its terms, on bit planes.
    pub fn rules(&self) -> Rules {
        Rules::new(self)
    }
}
