use std::fmt;

use flipull_engine::Step;

/// How a search ended. `Win` is how it gives a win: for Plotting, as the lanes of a plan.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[must_use]
pub enum Outcome<Win = Solution> {
    /// Nothing wins for less than this.
    Optimal(Win),
    /// Nothing wins.
    Unsolvable,
    /// The search stopped before it had a proof.
    #[non_exhaustive]
    Stopped {
        /// Nothing wins for less than this, in fires or in frames as the objective has it.
        lower_bound: usize,
        /// What stopped it.
        reason: StopReason,
        /// The cheapest win that it had found, which may not be optimal.
        best: Option<Win>,
    },
}

impl<Win> Outcome<Win> {
    /// That of a search which found `best`, and has proven `lower_bound`.
    pub(crate) fn new(best: Option<Win>, stopped: Option<StopReason>, lower_bound: usize) -> Self {
        match stopped {
            Some(reason) => Self::Stopped { lower_bound, reason, best },
            None => best.map_or(Self::Unsolvable, Self::Optimal),
        }
    }
}

/// An outcome in steps' numbers, before it is checked.
#[derive(Debug, Default)]
pub(crate) struct Ending {
    /// The steps of the best win found. Unless the search stopped, nothing is better.
    pub(crate) best: Option<Vec<u8>>,
    pub(crate) stopped: Option<StopReason>,
}

/// What stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum StopReason {
    /// The time limit.
    Time,
    /// The memory limit.
    Memory,
    /// [`Cancel::cancel`](crate::Cancel::cancel).
    Cancelled,
    /// The system refused memory that the limit allowed.
    SystemMemory,
    /// One search can expand at most 2^28 positions.
    Expansions,
    /// Frames were to be minimised, but the puzzle is no stage, and so has none.
    NoTiming,
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit",
            Self::Memory => "the memory limit",
            Self::Cancelled => "an interrupt",
            Self::SystemMemory => "the system's refusal of more memory",
            Self::Expansions => "the cap of 2^28 expansions",
            Self::NoTiming => "a puzzle that has no frames to minimise, since it is no stage",
        })
    }
}

/// Steps that win.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Solution {
    pub(crate) steps: Vec<Step>,
    pub(crate) blocks_left: usize,
    pub(crate) frames: Option<usize>,
}

impl Solution {
    /// The step of each fire.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The number of fires.
    pub fn fires(&self) -> usize {
        self.steps.len()
    }

    /// The blocks on the board at the end.
    pub fn blocks_left(&self) -> usize {
        self.blocks_left
    }

    /// The frames, if they were minimised.
    pub fn frames(&self) -> Option<usize> {
        self.frames
    }

    /// The fires or the frames, whichever were minimised.
    pub fn cost(&self) -> usize {
        self.frames.unwrap_or(self.fires())
    }
}

/// The work of one search, so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stats {
    /// The positions whose fires were tried.
    pub expansions: u64,
    /// The most bytes that positions took at one time.
    pub memory: u64,
    /// Nothing wins for less than this, in fires or in frames as the objective has it.
    pub lower_bound: usize,
    /// In [`rank`](crate::rank), how many of the starts are settled.
    pub settled: usize,
}
