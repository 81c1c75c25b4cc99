use crate::rules::Rules;
use crate::timing::GameMode;
use crate::{
    Board, Goal, Hand, IllegalFire, Ladder, Playfield, Position, Restrictions, Shot, Step, Timing,
};

/// A contest case, a screen or a stage: where play starts, the lanes, and what wins.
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
    playfield: Option<Playfield>,
    /// Only a stage has it, and a stage has a playfield.
    timing: Option<Timing>,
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
            playfield: None,
            timing: None,
        }
    }

    /// The puzzle of a board alone: play out to 3 blocks from the magic block, with [`Ladder::open`].
    pub fn bare(board: Board) -> Self {
        Self::new(Position::new(board, Hand::Magic), Ladder::open(), Self::ADVANCE_TARGET)
            .with_goal(Goal::PlayOut)
    }

    /// The puzzle of a [`Screen`](crate::Screen): as [`Puzzle::bare`], with the lanes of `playfield`. It has
    /// no frames, since they depend on the cartridge's mode.
    pub fn screen(board: Board, playfield: Playfield) -> Self {
        Self { playfield: Some(playfield), ladder: playfield.ladder(), ..Self::bare(board) }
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
        Self {
            start,
            target,
            timing: Some(Timing::new(mode)),
            ..Self::screen(start.board(), playfield)
        }
    }

    /// The same puzzle from another position.
    #[must_use]
    pub fn with_start(self, start: Position) -> Self {
        Self { start, ..self }
    }

    /// The same puzzle with other lanes. A screen or a stage whose lanes change has no playfield any more, and so
    /// no timing.
    #[must_use]
    pub fn with_ladder(self, ladder: Ladder) -> Self {
        if ladder == self.ladder {
            self
        } else {
            Self { ladder, playfield: None, timing: None, ..self }
        }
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
        Self { timing: self.timing.map(|timing| Timing { last_stage, ..timing }), ..self }
    }

    /// Its name as it was read, control characters and all. Only a contest file gives one.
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

    /// The walls and pipes, if it is a screen or a stage.
    pub fn playfield(&self) -> Option<&Playfield> {
        self.playfield.as_ref()
    }

    /// How many frames its moves take, if it is a stage.
    pub fn timing(&self) -> Option<Timing> {
        self.timing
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
