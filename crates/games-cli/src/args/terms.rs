//! The flags that change what wins a Flipull puzzle, and what a win costs.

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use flipull_engine::{Goal, Puzzle, Timing};
use flipull_search::Objective;

use crate::input::Input;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Minimize {
    Fires,
    Frames,
}

#[derive(Clone, Copy, Debug, Args)]
pub struct GoalArgs {
    /// `reach` wins as soon as few enough blocks are left; `play-out` also needs no legal fire to
    /// be left [default: reach for contest files, play-out for stage files]
    #[arg(long, value_enum)]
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
    #[arg(long)]
    pub forbid_five: bool,
    /// Demand fewer blocks than the target, not just as many
    #[arg(long)]
    pub forbid_just: bool,
}

impl ForbidArgs {
    pub fn apply(self, puzzle: Puzzle) -> Puzzle {
        let mut restrictions = puzzle.restrictions();
        (restrictions.forbid_five, restrictions.forbid_just) = (self.forbid_five, self.forbid_just);
        puzzle.with_restrictions(restrictions)
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub struct TermArgs {
    #[command(flatten)]
    pub goal: GoalArgs,
    #[command(flatten)]
    pub forbid: ForbidArgs,
}

impl TermArgs {
    pub fn apply(&self, puzzle: Puzzle) -> Puzzle {
        let goal = self.goal.chosen().unwrap_or(puzzle.goal());
        self.forbid.apply(puzzle.with_goal(goal))
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub struct FrameArgs {
    /// Count frames as on a run's last stage: the final throw takes 1, and clearing takes none
    #[arg(long)]
    pub last_stage: bool,
    /// Allow no win that takes more frames than this
    #[arg(long, visible_alias = "max-cost", value_name = "N")]
    pub max_frames: Option<u32>,
}

impl FrameArgs {
    pub fn apply(self, puzzle: Puzzle) -> Puzzle {
        let mut restrictions = puzzle.restrictions();
        restrictions.max_frames = self.max_frames;
        puzzle.with_restrictions(restrictions).with_last_stage(self.last_stage)
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub struct CostArgs {
    /// What to minimise; frames need a stage file [default: fires]
    #[arg(long, value_enum)]
    pub minimize: Option<Minimize>,
    #[command(flatten)]
    pub frames: FrameArgs,
}

impl CostArgs {
    pub fn minimizes_frames(self) -> bool {
        self.minimize == Some(Minimize::Frames)
    }

    /// `puzzle`, which comes from `input`, under these flags, and what to minimise for it.
    pub fn apply(self, puzzle: Puzzle, input: &Input) -> Result<(Puzzle, Objective)> {
        let puzzle = self.frames.apply(puzzle);
        if self.minimizes_frames() {
            let timing = timing(&puzzle, "--minimize frames", input)?;
            return Ok((puzzle, Objective::Frames(timing)));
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
        format!(
            "{flag}: frames need a stage file, and {file} is a contest file, which has no playfield"
        )
    })
}
