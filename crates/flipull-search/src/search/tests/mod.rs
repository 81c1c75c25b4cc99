//! The search against brute force, on seeded random puzzles.

mod brute_force;
mod count;
mod frames;
mod heuristics;
mod limits;
mod optimum;
#[cfg(feature = "large-grids")]
mod plotting;
mod puzzles;
mod ranking;
#[cfg(feature = "serde")]
mod serde;
mod threads;

use super::beams_and_proof::Schedule;
use super::cpu::InstructionSet;
use crate::Solver;

/// It leaves A* at once, with beams so narrow that they miss, and starts a thread for a single node. So
/// small puzzles take the paths of big ones.
const IMPATIENT: Schedule = Schedule {
    a_star_expansions: 0,
    first_beam_width: 1,
    proof_per_beam: 16,
    proof_per_first_beam: 16,
    nodes_per_thread: 1,
};

/// One for each instruction set.
fn solvers_with(schedule: Schedule) -> impl Iterator<Item = Solver> {
    InstructionSet::available().map(move |instructions| {
        let mut solver = Solver::with_instructions(instructions);
        solver.dispatcher.schedule = schedule;
        solver
    })
}

fn solvers() -> impl Iterator<Item = Solver> {
    solvers_with(Schedule::default()).chain(solvers_with(IMPATIENT))
}
