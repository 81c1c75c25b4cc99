//! A lower bound on the frames still to spend, given an estimate in fires.
//!
//! It is the optimum of a small game that forgets the kinds. Its state is the number of blocks, the
//! fires that are still needed, and the step last fired from. It is admissible because every
//! real fire is one of its moves, at no higher cost:
//!
//! - The pile never grows. So a throw that removes k blocks passes at least k of the first pile's
//!   cells, and costs at least the cheapest throw from its step that does.
//! - After a fire, the first block of its lane is the one that was fired, if any, and the hand is of
//!   another kind. So a lane is never used twice in a row, unless blocks can fall into it.

use std::array;

use flipull_engine::Timing;
use flipull_engine::bits::{Move, Rules, Start, climb_frames};

use super::throw::Throw;
use crate::problem::{Problem, kinds_among};
use crate::storage::node::Label;

/// The steps and the moves fit one vector of this many costs.
pub(crate) const LANES: usize = 16;
pub(crate) const NEVER: i16 = Label::ENDLESS as i16;

/// The frames for each of the rules' moves, or for each step.
pub(crate) type Row = [i16; LANES];

/// What holds for every start that the bound is for.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    /// The cells that may have a block.
    pub(crate) pile: u64,
    /// The fewest blocks that a play can leave.
    pub(crate) fewest_left: u32,
    /// The fewest kinds, the hand's included.
    pub(crate) kinds: u32,
}

impl Outline {
    pub(crate) fn of(problem: Problem<'_>) -> Self {
        let (fewest_left, kinds) = (problem.fewest_blocks_left(), problem.kinds());
        Self { pile: problem.start.planes.occupied, fewest_left, kinds }
    }

    pub(crate) fn of_all(starts: impl Iterator<Item = Start>) -> Self {
        let (pile, kinds) = starts.fold((0, u32::MAX), |(pile, kinds), start| {
            (pile | start.planes.occupied, kinds.min(kinds_among(start, u64::MAX)))
        });
        Self { pile, fewest_left: kinds.saturating_sub(1), kinds }
    }
}

pub(crate) struct FrameBound {
    /// The table has this many rows for each number of blocks: one for each estimate. The last stands
    /// for all that no play can meet.
    estimates: usize,
    /// The frames to the end, by the step last fired from.
    after_step: Vec<Row>,
}

impl FrameBound {
    pub(crate) fn new(rules: &Rules, timing: Timing, outline: Outline) -> Self {
        let Outline { pile, fewest_left, .. } = outline;
        let most_blocks = pile.count_ones() as usize;
        // From 0 to a fire for each block, and one more.
        let estimates = most_blocks + 2;
        let mut after_step = vec![[NEVER; LANES]; (most_blocks + 1) * estimates];
        let mut after_move = after_step.clone();
        let climbs: [Row; LANES] =
            array::from_fn(|from| by_move(rules, |to| climb(rules, pile, from as u8, to)));
        let throws = cheapest_throws(rules, timing, pile);

        for blocks in 1..=most_blocks {
            // Each fire that could be made here: its cheapest throws, and the blocks that it leaves.
            let fires = || throws.iter().zip((fewest_left as usize..blocks).rev());
            let last_fire = fires()
                .filter(|&(_, left)| Some(left as u32) <= rules.most_blocks_left())
                .map(|(throws, left)| {
                    throws.map(|throw| {
                        if throw < NEVER { timing.finish(throw as u32, left) as i16 } else { NEVER }
                    })
                })
                .fold([NEVER; LANES], lesser);
            for needed in 0..=blocks {
                let mut best = if needed <= 1 { last_fire } else { [NEVER; LANES] };
                for (throws, left) in fires() {
                    let rest = &after_move[left * estimates + needed.saturating_sub(1)];
                    best = lesser(best, sum(throws, rest));
                }
                let index = blocks * estimates + needed;
                after_step[index] = climbs.map(|climbs| least_sum(&climbs, &best));
                after_move[index] =
                    by_move(rules, |fired| Some(after_step[index][usize::from(fired.step)] as u32));
            }
        }
        Self { estimates, after_step }
    }

    /// For a player who has just fired from `step`, has not won, and needs at least so many `fires`.
    #[inline(always)]
    pub(crate) fn after_step(&self, blocks: u32, fires: u8, step: u8) -> u32 {
        let estimates = self.estimates as u32;
        let state = blocks * estimates + u32::from(fires).min(estimates - 1);
        self.after_step[state as usize][usize::from(step) % LANES] as u32
    }
}

pub(crate) fn least_sum(a: &Row, b: &Row) -> i16 {
    sum(a, b).into_iter().fold(NEVER, i16::min)
}

fn sum(a: &Row, b: &Row) -> Row {
    array::from_fn(|lane| a[lane].saturating_add(b[lane]))
}

fn lesser(a: Row, b: Row) -> Row {
    array::from_fn(|lane| a[lane].min(b[lane]))
}

pub(crate) fn by_move(rules: &Rules, price: impl Fn(&Move) -> Option<u32>) -> Row {
    array::from_fn(|m| rules.moves().get(m).and_then(&price).map_or(NEVER, |frames| frames as i16))
}

/// The climb from the step last fired from, if `to` may follow it.
fn climb(rules: &Rules, pile: u64, from: u8, to: &Move) -> Option<u32> {
    let repeats = rules.moves().iter().any(|last| last.step == from && last.path == to.path);
    // Shifting down brings each cell of the pile to the one under it.
    let can_refill = (pile & !to.path.cells) >> 1 & to.path.cells != 0;
    (can_refill || !repeats).then(|| climb_frames(from, to.step))
}

/// The cheapest throw of each move that passes 1, 2, ... cells of `pile`, as far as a fire may go.
fn cheapest_throws(rules: &Rules, timing: Timing, pile: u64) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for (lane, &fired) in rules.moves().iter().enumerate() {
        let (throw, path) = (Throw::new(timing, fired), fired.path.cells);
        // The cells up to the last one passed are those from its bit up.
        for passed in
            (0..u64::BITS).filter(|last| path >> last & 1 != 0).map(|last| path >> last << last)
        {
            let removed =
                (passed & pile).count_ones().min(rules.most_removed().unwrap_or(u32::MAX)) as usize;
            rows.resize(rows.len().max(removed), [NEVER; LANES]);
            rows[..removed]
                .iter_mut()
                .for_each(|row| row[lane] = row[lane].min(throw.frames(passed) as i16));
        }
    }
    rows
}
