//! Blocks that no fire can ever reach. The tables assume all 12 lanes, so they cannot know them.
//!
//! A block is stuck if no lane crosses its cell or a cell under it: it is never hit and never
//! falls. Besides its stuck blocks, a kind with a loose block always keeps one, since a fired block
//! is never removed and never lands in a stuck cell.

use flipull_engine::Puzzle;
use flipull_engine::internals::Path;

/// No play of `puzzle` leaves fewer blocks on the board.
pub(crate) fn fewest_blocks_left(puzzle: &Puzzle) -> usize {
    let planes = puzzle.start().planes();
    let lanes =
        puzzle.ladder().open_steps().fold(0, |cells, (_, lane)| cells | Path::new(lane).cells);
    let under_lanes = lanes.to_le_bytes().map(|column| column.wrapping_sub(1) & !column);
    let stuck = planes.occupied & u64::from_le_bytes(under_lanes);

    let loose_kinds = super::kinds_among(puzzle.start(), !stuck);
    // One of the loose blocks is the hand.
    stuck.count_ones() as usize + loose_kinds.saturating_sub(1)
}
