//! The frames of one move, as arithmetic. A table would keep the loop that fires from vectorising.
//!
//! A throw takes a fixed time for each cell before column 1, another for each cell of column 1, and
//! a little more or less for reaching the wall and the floor. The engine's timing gives each figure.

use flipull_engine::bits::Move;
use flipull_engine::{Cell, Column, Step, Timing};

const COLUMN_1: u64 = 0xFF;
const FRAMES_PER_CELL_OF_COLUMN_1: i32 = 6;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Throw {
    /// The last cell of the lane.
    floor: u64,
    base: i32,
    per_cell: i32,
    at_wall: i32,
    at_floor: i32,
}

impl Throw {
    pub(crate) fn new(timing: Timing, fired: Move) -> Self {
        let path = fired.path.cells;
        let cells = || Cell::all().rev().filter(|cell| path & cell.bit() != 0);
        let (Ok(step), Some(first), Some(second), Some(last)) =
            (Step::new(fired.step), cells().next(), cells().nth(1), cells().next_back())
        else {
            return Self::default();
        };
        let real = |last| timing.throw(step, last) as i32;
        // What the figures so far leave unexplained, for a throw that ends at `last`.
        let rest = |throw: &Self, last: Cell| {
            real(last) - throw.frames(path & last.bit().wrapping_neg()) as i32
        };
        let mut throw =
            Self { floor: last.bit(), per_cell: real(second) - real(first), ..Self::default() };
        throw.base = rest(&throw, first);
        throw.at_wall =
            cells().find(|cell| cell.column == Column::FIRST).map_or(0, |wall| rest(&throw, wall));
        throw.at_floor = rest(&throw, last);
        throw
    }

    #[inline(always)]
    pub(crate) fn frames(&self, passed: u64) -> u32 {
        let count = |cells: u64| (passed & cells).count_ones() as i32;
        let once = |cells: u64, frames: i32| if passed & cells != 0 { frames } else { 0 };
        let flight =
            self.per_cell * count(!COLUMN_1) + FRAMES_PER_CELL_OF_COLUMN_1 * count(COLUMN_1);
        (self.base + flight + once(COLUMN_1, self.at_wall) + once(self.floor, self.at_floor)) as u32
    }
}

#[cfg(test)]
mod tests {
    use flipull_engine::bits::Path;
    use flipull_engine::{Board, Lane, Playfield, Puzzle, Row};

    use super::*;

    #[test]
    fn every_throw_of_every_step_and_lane_is_the_engines() {
        let timing =
            Puzzle::normal_stage(Board::default(), Playfield::default(), 0).timing().unwrap();
        for path in Row::all().map(Lane::Row).chain(Column::all().map(Lane::Column)).map(Path::new)
        {
            for step in Step::all() {
                let throw = Throw::new(timing, Move { step: step.get(), path });
                for last in Cell::all().filter(|cell| path.cells & cell.bit() != 0) {
                    let passed = path.cells & !(last.bit() - 1);
                    assert_eq!(
                        throw.frames(passed),
                        timing.throw(step, last),
                        "step {step} to {last}"
                    );
                }
            }
        }
    }
}
