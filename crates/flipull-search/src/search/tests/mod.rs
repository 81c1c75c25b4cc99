//! The search against brute force, on seeded random puzzles.

mod brute_force;
mod count;
mod frames;
mod heuristics;
mod limits;
mod optimum;
mod plotting;
mod puzzles;
mod ranking;
#[cfg(feature = "serde")]
mod serde;

use super::strategy::Patience;
use crate::Solver;

/// It hands over to sweeps at once, with beams so narrow that they miss, so that small puzzles take
/// the paths of big ones.
fn impatient_solver() -> Solver {
    let mut solver = Solver::default();
    solver.searcher.strategy.patience = Patience { expansions: 0, beams: [0, 1] };
    solver
}
