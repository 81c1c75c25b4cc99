//! What a search is asked, and what follows from that without any search.

use flipull_engine::bits::{Rules, Start};

/// What to win, from where.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) start: Start,
    /// The number of the step that the player starts on.
    pub(crate) step: u8,
    /// Wins that cost more are none. It only ends a search early, so the steps that are found do not
    /// depend on it.
    pub(crate) most_cost: u32,
}

impl<'a> Problem<'a> {
    /// With no cap on the cost, for a player on step 1.
    pub(crate) fn new(rules: &'a Rules, start: Start) -> Self {
        Self { rules, start, step: 1, most_cost: u32::MAX }
    }

    /// The number of kinds, the hand's included.
    pub(crate) fn kinds(self) -> u32 {
        kinds_among(self.start, u64::MAX)
    }

    /// No play leaves fewer blocks on the board. The pattern databases have all lanes, so they miss this.
    ///
    /// A block is stuck if no lane crosses its cell or a cell under it: it is never hit and never
    /// falls. Besides its stuck blocks, a kind with a loose block always keeps one, since a fired block
    /// is never removed and never lands in a stuck cell.
    pub(crate) fn fewest_blocks_left(self) -> u32 {
        let lanes = self.rules.moves().iter().fold(0, |cells, fired| cells | fired.path.cells);
        // Taking 1 from a column sets just the bits under its lowest set one.
        let under_lanes = lanes.to_le_bytes().map(|column| column.wrapping_sub(1) & !column);
        let stuck = self.start.planes.occupied & u64::from_le_bytes(under_lanes);
        // One of the loose blocks is the hand.
        stuck.count_ones() + kinds_among(self.start, !stuck).saturating_sub(1)
    }

    /// Whether that alone is too many.
    pub(crate) fn is_hopeless(self) -> bool {
        Some(self.fewest_blocks_left()) > self.rules.most_blocks_left()
    }
}

/// The number of kinds in the hand and in these cells of the board.
pub(crate) fn kinds_among(start: Start, cells: u64) -> u32 {
    let is_present =
        |&kind: &usize| start.planes.cells_of(kind) & cells != 0 || (kind == 0 && !start.is_magic);
    (0..1 << start.planes.kinds.len()).filter(is_present).count() as u32
}
