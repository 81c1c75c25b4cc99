use crate::rules::Rules;
use crate::timing::GameMode;
use crate::{Board, Goal, Hand, Ladder, Playfield, Position, Shot, Step, Timing};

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
    pub(crate) stage: Option<(GameMode, Playfield)>,
}

impl Puzzle {
    /// The target of every stage in advance mode.
    pub(crate) const ADVANCE_TARGET: usize = 3;

    /// A puzzle that is won by leaving at most `target` blocks on the board. It has no name, no
    /// limit on fires, and the goal [`Goal::Reach`].
    pub fn new(start: Position, ladder: Ladder, target: usize) -> Self {
        let name = String::new();
        Self { name, start, ladder, target, goal: Goal::Reach, fire_limit: None, stage: None }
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
        Self { goal: Goal::PlayOut, stage: Some((mode, playfield)), ..puzzle }
    }

    /// The same puzzle from another position.
    #[must_use]
    pub fn with_start(self, start: Position) -> Self {
        Self { start, ..self }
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

    /// Its name as it was read, control characters and all. A stage file has none.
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

    /// The walls and pipes, if it is a stage.
    pub fn playfield(&self) -> Option<&Playfield> {
        self.stage.as_ref().map(|(_, playfield)| playfield)
    }

    /// How many frames its moves take, if it is a stage.
    pub fn timing(&self) -> Option<Timing> {
        self.stage.map(|(mode, _)| Timing::new(mode))
    }

    /// The fires that remove something in `position`, from the bottom step up.
    pub fn legal_fires(&self, position: Position) -> impl Iterator<Item = (Step, Shot)> + use<> {
        let fire = move |(step, lane)| Some((step, position.fire(lane).ok()?));
        self.ladder.open_steps().filter_map(fire)
    }

    /// Whether `position` meets the goal.
    pub fn is_won(&self, position: Position) -> bool {
        self.rules().is_won(position.bits())
    }

    /// Its terms, on bit planes.
    #[doc(hidden)]
    pub fn rules(&self) -> Rules {
        Rules::new(self.ladder, self.target, self.goal, self.fire_limit)
    }
}
