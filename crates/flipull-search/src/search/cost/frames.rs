//! Video frames: the climb to the step, the throw, and at the end the clearing.
//!
//! The lower bound forgets the kinds and keeps three facts: the fires still needed, the step that
//! the player is on, and the box that the pile fits in. It is admissible because:
//!
//! - the last cell that a throw passes lies in that box, and the box never grows, so no throw from
//!   a step costs less than that step's cheapest one within the box;
//! - a win with more fires than needed still has that many last ones, and leaving out the earlier
//!   ones cannot lengthen the climb.

use std::array;

use flipull_engine::bits::{Path, Planes, climb_frames};
use flipull_engine::{Cell, Puzzle, Row, Step, Timing};

use super::Cost;
use crate::search::heuristic;
use crate::search::node::Label;

/// The columns or the rows of a box: 0 to 6.
const SPANS: usize = Row::COUNT + 1;
/// Stands for a step with no throw. It is more than any throw, so sums of it stay admissible.
const NO_THROW: u32 = 256;

type ByStep<T> = [T; Step::COUNT];

pub(crate) struct Frames {
    timing: Timing,
    /// By the bit of the last cell passed.
    throws: ByStep<[u8; u64::BITS as usize]>,
    /// Whether the limit on fires is low enough to rule out any play.
    counts_fires: bool,
    /// By the columns and the rows of the box, and then by the fires needed, from 1.
    remaining: [[Vec<ByStep<u16>>; SPANS]; SPANS],
}

impl Frames {
    pub(crate) fn new(puzzle: &Puzzle, timing: Timing) -> Self {
        let mut throws = [[0; u64::BITS as usize]; Step::COUNT];
        for (step, cell) in Step::all().flat_map(|step| Cell::all().map(move |cell| (step, cell))) {
            throws[step.index()][cell.bit().trailing_zeros() as usize] =
                timing.throw(step, cell) as u8;
        }
        let fewest_left = heuristic::fewest_blocks_left(&puzzle.rules(), puzzle.start().bits());
        let most_fires = puzzle.start().board().blocks() - fewest_left;
        Self {
            timing,
            throws,
            counts_fires: puzzle.fire_limit().is_some_and(|limit| limit < most_fires),
            remaining: array::from_fn(|columns| {
                array::from_fn(|rows| within_box(puzzle, timing, fewest_left, columns, rows))
            }),
        }
    }

    #[inline(always)]
    fn throw(&self, step: u8, passed: u64) -> u32 {
        let last_cell = passed.trailing_zeros() % u64::BITS;
        u32::from(self.throws[usize::from(step - 1)][last_cell as usize])
    }
}

/// The fewest frames for 1, 2, ... fires from each step, up to as many as the box has cells.
fn within_box(
    puzzle: &Puzzle,
    timing: Timing,
    fewest_left: usize,
    columns: usize,
    rows: usize,
) -> Vec<ByStep<u16>> {
    let mut cheapest = [NO_THROW; Step::COUNT];
    for (step, lane) in puzzle.ladder().open_steps() {
        let path = Path::new(lane).cells;
        let ends = Cell::all().filter(|cell| {
            path & cell.bit() != 0 && cell.column.index() < columns && cell.row.index() < rows
        });
        cheapest[step.index()] = ends.map(|cell| timing.throw(step, cell)).fold(NO_THROW, u32::min);
    }
    let blocks_left = fewest_left..=puzzle.target().min(columns * rows);
    let finish =
        |throw| blocks_left.clone().map(|left| timing.finish(throw, left)).min().unwrap_or(throw);

    let mut from_throw = cheapest.map(finish);
    let mut by_fires = Vec::new();
    for _ in 0..=columns * rows {
        let mut from_step = [0; Step::COUNT];
        for from in Step::all() {
            let via = |to: Step| timing.climb(from, to) + from_throw[to.index()];
            from_step[from.index()] = Step::all().map(via).fold(u32::MAX, u32::min);
        }
        by_fires.push(from_step.map(|frames| frames as u16));
        from_throw = array::from_fn(|step| cheapest[step] + from_step[step]);
    }
    by_fires
}

impl Cost for Frames {
    const LAYER_WIDTH: u32 = 8;
    const BUCKETS_PER_LAYER: u32 = 1;

    #[inline(always)]
    fn after_fire(&self, before: Label, step: u8, passed: u64) -> Label {
        before.after_fire(step, climb_frames(before.step(), step) + self.throw(step, passed))
    }

    fn after_win(&self, before: Label, step: u8, passed: u64, blocks_left: u32) -> u32 {
        let finish = self.timing.finish(self.throw(step, passed), blocks_left as usize);
        before.cost() + climb_frames(before.step(), step) + finish
    }

    #[inline(always)]
    fn remaining(&self, fires: u8, planes: Planes, step: u8) -> u32 {
        let (columns, rows) = planes.extent();
        let by_fires = &self.remaining[columns][rows];
        let by_step = by_fires[usize::from(fires).min(by_fires.len()) - 1];
        u32::from(by_step[usize::from(step - 1)])
    }

    /// The old player can climb to the new one's step. Under a limit, fewer frames do not make up
    /// for more fires.
    #[inline(always)]
    fn dominates(&self, old: Label, new: Label) -> bool {
        let is_faster = old.cost() + climb_frames(old.step(), new.step()) <= new.cost();
        is_faster & (!self.counts_fires | (old.fires() <= new.fires()))
    }
}
