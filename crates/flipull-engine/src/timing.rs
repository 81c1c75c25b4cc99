//! Video frames on the NES cartridge, version 1.0. The measurements are taotao54321's.

use crate::{Cell, Column, Replay, Row, Shot, Step};

/// The frames that climbing one step takes.
pub(crate) const FRAMES_PER_STEP: u32 = 16;
const FRAMES_PER_BLOCK_LEFT: u32 = 11;
/// Normal mode celebrates a stage that ends with at most `PERFECT_BLOCKS` blocks.
const PERFECT_FRAMES: u32 = 96;
const PERFECT_BLOCKS: usize = 3;
/// For steps 7 to 12, a throw that ends in column 1, row 6.
const HIGH_THROW_FRAMES: [u32; 6] = [87, 92, 96, 100, 104, 107];

/// The frames of a climb between the steps with these numbers.
#[inline(always)]
pub fn climb_frames(from: u8, to: u8) -> u32 {
    FRAMES_PER_STEP * u32::from(from.abs_diff(to))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub(crate) enum GameMode {
    Advance,
    Normal,
}

/// How many video frames the moves of a stage take. [`Puzzle::timing`](crate::Puzzle::timing)
/// gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Timing {
    pub(crate) mode: GameMode,
    pub(crate) last_stage: bool,
}

impl Timing {
    pub(crate) fn new(mode: GameMode) -> Self {
        Self { mode, last_stage: false }
    }

    /// Climbing from one step to another.
    #[inline]
    pub fn climb(&self, from: Step, to: Step) -> u32 {
        climb_frames(from.get(), to.get())
    }

    /// A throw from `step` whose [`Shot::path`] ends at `last`.
    pub fn throw(&self, step: Step, last: Cell) -> u32 {
        let [t, c, r] = [step.get(), last.column.get(), last.row.get()].map(u32::from);
        let floor_return = if last.row == Row::FIRST { 5 } else { 0 };
        match step.index().checked_sub(Row::COUNT) {
            Some(high) => HIGH_THROW_FRAMES[high] - 4 * (c - 1) + 6 * (6 - r) - floor_return,
            None if last.column == Column::FIRST => 95 + 4 * t - 6 * r - floor_return,
            None => 97 - 2 * t - 4 * c,
        }
    }

    /// A winning throw that would otherwise take `throw` frames, and the clearing after it.
    pub fn finish(&self, throw: u32, blocks_left: usize) -> u32 {
        if self.last_stage {
            return throw.min(1);
        }
        let perfect = self.mode == GameMode::Normal && blocks_left <= PERFECT_BLOCKS;
        throw + FRAMES_PER_BLOCK_LEFT * blocks_left as u32 + u32::from(perfect) * PERFECT_FRAMES
    }

    /// All the frames of `replay`, with the clearing if it is won.
    pub fn frames(&self, replay: &Replay) -> u32 {
        let blocks_left = replay.position().board().blocks();
        let clearing = if replay.meets_goal() { self.finish(0, blocks_left) } else { 0 };
        self.frames_by_fire(replay).sum::<u32>() + clearing
    }

    /// The frames of each fire of `replay`: the climb to its step, and the throw.
    pub fn frames_by_fire(&self, replay: &Replay) -> impl Iterator<Item = u32> {
        self.moves(replay).map(|(from, to, throw)| self.climb(from, to) + throw)
    }

    /// For each fire: the step climbed from, the step thrown from, and the frames of the throw.
    pub(crate) fn moves(&self, replay: &Replay) -> impl Iterator<Item = (Step, Step, u32)> {
        let cut_short = (self.last_stage && replay.meets_goal()).then(|| replay.fires().len());
        let mut at = replay.puzzle().start_step();
        (1..).zip(replay.fires()).map(move |(number, (step, shot))| {
            let throw = if cut_short == Some(number) { 1 } else { self.shot(*step, shot) };
            (std::mem::replace(&mut at, *step), *step, throw)
        })
    }

    fn shot(&self, step: Step, shot: &Shot) -> u32 {
        shot.path().last().map_or(0, |last| self.throw(step, last))
    }
}
