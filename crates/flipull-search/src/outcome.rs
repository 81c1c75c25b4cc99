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
    pub(crate) fn reason(&self) -> Option<StopReason> {
        if let Self::Stopped { reason, .. } = *self { Some(reason) } else { None }
    }

    /// That of a second try, with what the `first` had found if time or a cancellation cut this one short.
    /// `cost` tells which win is better.
    pub(crate) fn with_findings_of(mut self, first: Self, cost: impl Fn(&Win) -> usize) -> Self {
        if let Self::Stopped { lower_bound, best, reason } = &mut self
            && !reason.is_memory()
            && let Self::Stopped { lower_bound: proven, best: found, .. } = first
        {
            *lower_bound = proven.max(*lower_bound);
            *best = [best.take(), found].into_iter().flatten().min_by_key(cost);
        }
        self
    }
}

/// How one search ended, with its wins in steps' numbers, before they are checked.
#[derive(Debug)]
pub(crate) enum Ending {
    /// A win of the sort that it sought.
    Found(Vec<u8>),
    /// It is proven that there is none.
    NoWin,
    Stopped {
        reason: StopReason,
        /// The best win that it had found.
        best: Option<Vec<u8>>,
        /// Nothing wins for less, in the unit that this search minimised.
        lower_bound: u32,
    },
}

impl Ending {
    pub(crate) fn new(
        best: Option<Vec<u8>>,
        stopped: Option<StopReason>,
        lower_bound: u32,
    ) -> Self {
        match stopped {
            Some(reason) => Self::Stopped { reason, best, lower_bound },
            None => best.map_or(Self::NoWin, Self::Found),
        }
    }

    /// Its win, proven or not.
    pub(crate) fn best(self) -> Option<Vec<u8>> {
        match self {
            Self::Found(steps) => Some(steps),
            Self::NoWin => None,
            Self::Stopped { best, .. } => best,
        }
    }

    /// For a search of the optimum. `win` checks and converts steps, unless it leaves them out.
    pub(crate) fn outcome<Win>(self, win: impl Fn(Vec<u8>) -> Option<Win>) -> Outcome<Win> {
        match self {
            Self::Found(steps) => win(steps).map_or(Outcome::Unsolvable, Outcome::Optimal),
            Self::NoWin => Outcome::Unsolvable,
            Self::Stopped { reason, best, lower_bound } => Outcome::Stopped {
                lower_bound: lower_bound as usize,
                reason,
                best: best.and_then(win),
            },
        }
    }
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

impl StopReason {
    /// Whether more memory might have let the search go on.
    pub(crate) fn is_memory(self) -> bool {
        matches!(self, Self::Memory | Self::SystemMemory)
    }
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

/// The work of one search so far, for reports.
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
