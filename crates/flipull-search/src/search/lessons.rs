//! The search's parts, for `benches/ideas.rs` to measure one by one. It is no part of the API.

use flipull_engine::Puzzle;
use flipull_engine::bits::Planes;

use super::cpu::Level;
use super::heuristic::{self, Additive, Heuristic, Measure, pattern_database};
use super::packing::Plain;
use crate::Solver;

/// What the pattern database says that each kind needs, if it may keep all the spare blocks.
pub fn needs_by_kind(puzzle: &Puzzle) -> impl Fn(Planes) -> [u8; 4] + use<> {
    let (spare, mut needs) = (spare_blocks(puzzle), Vec::new());
    for (class, by_holding) in pattern_database::classes() {
        needs.resize(class + 1, [0; 2]);
        needs[class] = [by_holding[0][spare], by_holding[1][spare]];
    }
    move |planes| {
        let classes = pattern_database::patterns(planes).0.map(pattern_database::class_of);
        std::array::from_fn(|kind| needs[classes[kind]][usize::from(kind == 0)])
    }
}

/// The heuristic that the search uses.
pub fn heuristic(puzzle: &Puzzle) -> impl FnMut(Planes) -> u8 + use<> {
    let mut heuristic = Additive::new(spare_blocks(puzzle), Measure::Fires);
    move |planes| Heuristic::<Plain>::estimate(&mut heuristic, planes)
}

/// A solver that uses only the instructions that every processor has.
pub fn portable_solver() -> Solver {
    Solver::with_level(Level::Portable)
}

fn spare_blocks(puzzle: &Puzzle) -> usize {
    heuristic::spare_blocks(&puzzle.rules(), puzzle.start().bits())
}
