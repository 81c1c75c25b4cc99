//! The search against brute force, on seeded random puzzles.

mod brute_force;
mod budget;
pub(crate) mod clock;
mod count;
mod frames;
mod heuristics;
mod limits;
mod optimum;
#[cfg(feature = "large-grids")]
mod plotting;
mod puzzles;
mod ranking;
mod rows;
#[cfg(feature = "serde")]
mod serde;
mod threads;

use crate::Solver;
use crate::cpu::InstructionSet;
use crate::solve::Tuning;

/// It leaves A* at once, with beams so narrow that they miss and a first bound that often fails, and starts
/// a thread for a single node. So small puzzles take the paths of big ones.
fn impatient() -> Tuning {
    Tuning {
        a_star_expansions: 0,
        a_star_expansions_near_end: 0,
        first_beam_width: 1,
        layer_per_second_beam: 2,
        layer_per_beam: 2,
        layer_per_late_beam: 2,
        likely_fires: 4,
        nodes_per_thread: 1,
        ..Tuning::default()
    }
}

/// One for each instruction set.
fn solvers_with(tuning: Tuning) -> impl Iterator<Item = Solver> {
    InstructionSet::available().map(move |instructions| {
        let mut solver = Solver::default();
        (solver.instructions, solver.tuning) = (instructions, tuning);
        solver
    })
}

fn solvers() -> impl Iterator<Item = Solver> {
    solvers_with(Tuning::default()).chain(solvers_with(impatient()))
}
