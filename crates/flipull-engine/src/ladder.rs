use std::fmt;

use crate::{Column, Lane, Row, Step};

/// The lane of each of the 12 steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ladder([Lane; Step::COUNT]);

impl Ladder {
    /// A ladder with these lanes, from step 1 up.
    pub fn new(lanes: [Lane; Step::COUNT]) -> Self {
        Self(lanes)
    }

    /// Every lane: steps 1 to 6 fire along rows 1 to 6, and steps 7 to 12 down columns 1 to 6.
    pub fn open() -> Self {
        let mut lanes = Row::all().map(Lane::Row).chain(Column::all().map(Lane::Column));
        Self(std::array::from_fn(|_| lanes.next().unwrap_or(Lane::Blocked)))
    }

    /// The lane of `step`.
    pub fn lane(&self, step: Step) -> Lane {
        self.0[step.index()]
    }

    /// The steps that have a lane, from the bottom.
    pub fn open_steps(&self) -> impl Iterator<Item = (Step, Lane)> + use<> {
        Step::all().zip(self.0).filter(|&(_, lane)| lane != Lane::Blocked)
    }
}

/// As in a contest file.
impl fmt::Display for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.map(|lane| lane.to_string()).join(" "))
    }
}
