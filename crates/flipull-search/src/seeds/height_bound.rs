//! A lower bound on the frames still to spend, given the heights of the columns and an estimate in
//! points. It is stronger than the frame bound, and takes too long to build for a single start.
//!
//! The height game forgets the kinds, so a throw may stop at any block of its lane after the first.
//! Every real fire is one of its moves, at the same cost.
//!
//! A win there must also count at least the estimate. A table for each estimate would be too big, so
//! this is a Lagrangian relaxation: the game pays a play back some frames for each point that it
//! counts, and the bound adds as many for each point of the estimate. It is admissible because a real
//! win is paid back no less than is added.

use std::array;

use flipull_engine::bits::{Rules, climb_frames};
use flipull_engine::{Column, Timing};

use crate::cost::frame_bound::{LANES, NEVER, Outline, Row, by_move, least_sum};
use crate::cost::throw::Throw;
use crate::cpu;
use crate::heuristic::Weights;

/// What the heuristic counts here. A throw takes about 88 frames and a block left 11, so points also
/// bound the clearing.
pub(crate) const POINTS: Weights = Weights { per_fire: 88 / 11, per_block: 1 };

/// Any rate is admissible. This one pays back about the cheapest throws. With more, the best plays of
/// the game would add throws for their points.
const FRAMES_PER_POINT: i16 = 9;
/// The heights that a column can have.
const BASE: u32 = flipull_engine::Row::COUNT as u32 + 1;
/// The bits of a plane, and none.
const BITS: usize = u64::BITS as usize + 1;

/// The state of the height game: the heights as digits of one number, with the last column highest.
#[derive(Clone, Copy)]
pub(crate) struct Heights(pub(crate) u32);

impl Heights {
    #[inline(always)]
    pub(crate) fn of(occupied: u64) -> Self {
        const FLOOR: u64 = u64::MAX / 0xFF;
        // It counts each column's lower and upper three rows side by side, and then adds the two.
        let halves: u64 = (0..3).map(|row| occupied >> row & (0b1001 * FLOOR)).sum();
        let bytes = (halves + (halves >> 3)) & (0b111 * FLOOR);
        // Each pair of columns makes a digit in the square of the base.
        const EVEN_BYTES: u64 = u64::MAX / 0xFFFF * 0xFF;
        let pairs = (bytes & EVEN_BYTES) + (bytes >> 8 & EVEN_BYTES) * u64::from(BASE);
        let digit = |nth: usize| u32::from((pairs >> (16 * nth)) as u16);
        Self((0..Column::COUNT / 2).rfold(0, |number, nth| number * BASE * BASE + digit(nth)))
    }

    fn occupied(self) -> u64 {
        let height = |column: u32| self.0 / BASE.pow(column) % BASE;
        (0..Column::COUNT as u32).map(|column| ((1 << height(column)) - 1) << (8 * column)).sum()
    }
}

/// A row that lies within one cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Aligned(Row);

pub(crate) struct HeightBound {
    /// By the heights: the frames to the end if that move is next, less what is paid back, and without
    /// the climb to it.
    with_next_move: Vec<Aligned>,
    /// By the step last fired from: the climb to each move.
    climbs: [Row; LANES],
}

impl HeightBound {
    /// The most that it takes while it is built.
    pub(crate) const BYTES: usize = 2 * BASE.pow(Column::COUNT as u32) as usize * size_of::<Row>();

    pub(crate) fn new(rules: &Rules, timing: Timing, outline: Outline) -> Self {
        let Weights { per_fire, per_block } = POINTS;
        let paid_back = |points: u8| FRAMES_PER_POINT * i16::from(points);
        let climbs: [Row; LANES] =
            array::from_fn(|from| by_move(rules, |to| Some(climb_frames(from as u8, to.step))));
        // For each move, the throw that passes the cells of its lane from each bit up.
        let throws = Vec::from_iter(rules.moves().iter().map(|&fired| -> [u32; BITS] {
            let throw = Throw::new(timing, fired);
            array::from_fn(|bit| throw.frames(fired.path.cells & (!0_u128 << bit) as u64))
        }));
        let digits: [usize; Column::COUNT] = array::from_fn(|nth| BASE.pow(nth as u32) as usize);

        let states = Heights::of(outline.pile).0 as usize + 1;
        let (mut with_next_move, mut after_move) =
            (vec![Aligned([0; LANES]); states], vec![[0; LANES]; states]);
        // Every move lowers the number.
        for state in 0..states {
            let occupied = Heights(state as u32).occupied();
            if occupied & !outline.pile != 0 {
                continue;
            }
            let (blocks, mut best) = (occupied.count_ones(), [NEVER; LANES]);
            let most_removed = rules.most_removed().unwrap_or(blocks);
            let fewest_left = blocks.saturating_sub(most_removed).max(outline.fewest_left);
            for (nth, (fired, throws)) in rules.moves().iter().zip(&throws).enumerate() {
                let (mut ahead, mut after) = (fired.path.cells & occupied, state);
                for left in (fewest_left..blocks).rev() {
                    let Some(removed) = ahead.checked_ilog2() else { break };
                    (ahead, after) = (ahead ^ 1 << removed, after - digits[removed as usize / 8]);
                    let throw = throws[(u64::BITS - ahead.leading_zeros()) as usize];
                    let mut frames = throw as i16 + after_move[after][nth];
                    if Some(left) <= rules.most_blocks_left() {
                        let spare = (left + 1).saturating_sub(outline.kinds) as u8;
                        let finish = timing.finish(throw, left as usize) as i16;
                        frames = frames.min(finish - paid_back(per_block * spare));
                    }
                    best[nth] = best[nth].min(frames - paid_back(per_fire));
                }
            }
            with_next_move[state] = Aligned(best);
            for (frames, fired) in after_move[state].iter_mut().zip(rules.moves()) {
                *frames = least_sum(&climbs[usize::from(fired.step)], &best);
            }
        }
        Self { with_next_move, climbs }
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, heights: Heights) {
        cpu::prefetch(self.with_next_move.as_ptr().wrapping_add(heights.0 as usize));
    }

    /// What is left of `frames` for the height game, in a position with this `estimate`.
    #[inline(always)]
    pub(crate) fn budget(frames: i16, estimate: u8) -> i16 {
        frames - FRAMES_PER_POINT * i16::from(estimate)
    }

    /// For a player who has just fired from `step`, and has not won: a bit for each move that might
    /// start a win within `budget`.
    #[inline(always)]
    pub(crate) fn moves_within(&self, heights: Heights, step: u8, budget: i16) -> u16 {
        let climbs = &self.climbs[usize::from(step) % LANES];
        cpu::sums_within(&self.with_next_move[heights.0 as usize].0, climbs, budget)
    }
}
