//! Blocks that no fire can ever reach. The pattern database has all 12 lanes, so it misses them.
//!
//! A block is stuck if no lane crosses its cell or a cell under it: it is never hit and never
//! falls. Besides its stuck blocks, a kind with a loose block always keeps one, since a fired block
//! is never removed and never lands in a stuck cell.

use flipull_engine::bits::{Rules, Start};

/// No play from `start` leaves fewer blocks on the board.
pub(crate) fn fewest_blocks_left(rules: &Rules, start: Start) -> u32 {
    let lanes = rules.moves().iter().fold(0, |cells, fired| cells | fired.path.cells);
    // Taking 1 from a column sets just the bits under its lowest set one.
    let under_lanes = lanes.to_le_bytes().map(|column| column.wrapping_sub(1) & !column);
    let stuck = start.planes.occupied & u64::from_le_bytes(under_lanes);

    let loose_kinds = super::kinds_among(start, !stuck);
    // One of the loose blocks is the hand.
    stuck.count_ones() + loose_kinds.saturating_sub(1)
}
