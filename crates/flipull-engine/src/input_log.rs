use std::{fmt, iter};

use crate::timing::FRAMES_PER_STEP;
use crate::{Replay, Timing};

/// What the controller does in one video frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// No button.
    Idle,
    /// Climb a step up.
    Up,
    /// Climb a step down.
    Down,
    /// Throw the block.
    Throw,
}

impl Timing {
    /// The input for each frame of climbing and throwing in `replay`. The final throw is waited out
    /// on a last stage too, though the clock has stopped.
    pub fn inputs(&self, replay: &Replay) -> Vec<Input> {
        let press = |input, frames: u32| {
            iter::once(input).chain(iter::repeat(Input::Idle)).take(frames as usize)
        };
        let mut inputs = Vec::new();
        let whole_throws = Self { last_stage: false, ..*self };
        for (from, to, throw) in whole_throws.moves(replay) {
            let direction = if to > from { Input::Up } else { Input::Down };
            for _ in 0..from.get().abs_diff(to.get()) {
                inputs.extend(press(direction, FRAMES_PER_STEP));
            }
            inputs.extend(press(Input::Throw, throw));
        }
        inputs
    }
}

/// A line of an input log for the NesHawk core of BizHawk, without its line end.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Idle => "|..|........|........|",
            Self::Up => "|..|U.......|........|",
            Self::Down => "|..|.D......|........|",
            Self::Throw => "|..|.......A|........|",
        })
    }
}
