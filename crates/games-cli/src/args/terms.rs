//! The flags that change what wins a Flipull puzzle, and what a win costs.

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use flipull_engine::{Goal, Hand, Ladder, Position, Puzzle, Restrictions, Timing};
use flipull_search::Objective;

use super::values;
use crate::input::Input;

#[derive(Clone, Copy, Debug, Args)]
pub struct GoalArgs {
    /// `reach` wins as soon as few enough blocks are left; `play-out` also needs no legal fire to
    /// be left [default: reach for contest files, and else play-out]
    #[arg(long, value_enum, help_heading = "The puzzle", hide_short_help = true)]
    pub goal: Option<GoalName>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum GoalName {
    Reach,
    PlayOut,
}

impl GoalArgs {
    pub fn chosen(self) -> Option<Goal> {
        self.goal.map(|name| match name {
            GoalName::Reach => Goal::Reach,
            GoalName::PlayOut => Goal::PlayOut,
        })
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub struct ForbidArgs {
    /// Allow no fire that removes five blocks or more
    #[arg(long, help_heading = "Speedrunning", hide_short_help = true)]
    pub forbid_five: bool,
    /// Demand fewer blocks than the target, not just as many
    #[arg(long, help_heading = "Speedrunning", hide_short_help = true)]
    pub forbid_just: bool,
}

impl ForbidArgs {
    pub fn apply(self, puzzle: Puzzle) -> Puzzle {
        let Self { forbid_five, forbid_just } = self;
        let restrictions = Restrictions { forbid_five, forbid_just, ..puzzle.restrictions() };
        puzzle.with_restrictions(restrictions)
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub struct TermArgs {
    /// The block in hand: T, O, #, X, or M for magic [default: the file's; a screen needs this]
    #[arg(long, value_name = "K", value_parser = values::part::<Hand>, help_heading = "The puzzle")]
    pub hand: Option<Hand>,
    /// The most blocks that a win leaves [default: the file's; a screen needs this]
    #[arg(long, value_name = "B", help_heading = "The puzzle")]
    pub target: Option<usize>,
    /// The lanes of steps 1 to 12, as in "r1 r2 r3 X r5 r6 c1 c1 c2 c3 c4 c5" [default: the file's; rows
    /// with no ceiling need this]
    #[arg(long, value_parser = values::part::<Ladder>, help_heading = "The puzzle", hide_short_help = true)]
    pub lanes: Option<Ladder>,
    #[command(flatten)]
    pub goal: GoalArgs,
    #[command(flatten)]
    pub forbid: ForbidArgs,
}

impl TermArgs {
    pub fn apply(&self, puzzle: Puzzle) -> Puzzle {
        let goal = self.goal.chosen().unwrap_or(puzzle.goal());
        let hand = self.hand.unwrap_or(puzzle.start().hand());
        let start = Position::new(puzzle.start().board(), hand);
        let target = self.target.unwrap_or(puzzle.target());
        let ladder = self.lanes.unwrap_or(puzzle.ladder());
        self.forbid
            .apply(puzzle.with_goal(goal).with_start(start).with_target(target).with_ladder(ladder))
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub struct FrameArgs {
    /// Count frames as on a run's last stage: the final throw takes 1, and clearing takes none
    #[arg(long, help_heading = "Speedrunning", hide_short_help = true)]
    pub last_stage: bool,
    /// Allow no win that takes more frames than this
    #[arg(
        long,
        visible_alias = "max-cost",
        value_name = "N",
        help_heading = "Speedrunning",
        hide_short_help = true
    )]
    pub max_frames: Option<u32>,
}

impl FrameArgs {
    pub fn apply(self, puzzle: Puzzle) -> Puzzle {
        let restrictions = Restrictions { max_frames: self.max_frames, ..puzzle.restrictions() };
        puzzle.with_restrictions(restrictions).with_last_stage(self.last_stage)
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub struct CostArgs {
    /// What to minimise; frames need a stage file [default: frames for a stage under `--format rows`,
    /// `--format bizhawk`, `--last-stage` or `--run`, and else fires]
    #[arg(long, value_parser = values::objective(), help_heading = "Speedrunning")]
    pub minimize: Option<Objective>,
    #[command(flatten)]
    pub frames: FrameArgs,
}

impl CostArgs {
    /// `puzzle`, which comes from `input`, under these flags, and what to minimise for it.
    /// `is_speedrun` says that another flag asks for a speedrunner's route.
    pub fn apply(
        self,
        puzzle: Puzzle,
        input: &Input,
        is_speedrun: bool,
    ) -> Result<(Puzzle, Objective)> {
        let puzzle = self.frames.apply(puzzle);
        let wants_speed = (is_speedrun || self.frames.last_stage) && puzzle.timing().is_some();
        if self.minimize.map_or(wants_speed, |objective| objective == Objective::Frames) {
            timing(&puzzle, "--minimize frames", input)?;
            return Ok((puzzle, Objective::Frames));
        } else if self.frames.max_frames.is_some() {
            timing(&puzzle, "--max-frames", input)?;
        } else if self.frames.last_stage {
            timing(&puzzle, "--last-stage", input)?;
        }
        Ok((puzzle, Objective::Fires))
    }
}

/// The timing of `puzzle`, which comes from `input`, and which `flag` needs.
pub fn timing(puzzle: &Puzzle, flag: &str, input: &Input) -> Result<Timing> {
    puzzle.timing().with_context(|| {
        let file = input.name();
        format!("{flag}: frames need a stage file with its own lanes, and {file} is none")
    })
}
