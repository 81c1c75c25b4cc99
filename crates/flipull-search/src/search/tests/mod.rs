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

use super::cpu::InstructionSet;
use super::dispatch::Schedule;
use crate::Solver;

/// For each instruction set, the usual solver and an impatient one. That one leaves A* at once, with
/// beams so narrow that they miss, so that small puzzles take the paths of big ones.
fn solvers() -> impl Iterator<Item = Solver> {
    let schedules = [Schedule::default(), Schedule { a_star_expansions: 0, beam_widths: [0, 1] }];
    InstructionSet::available().flat_map(move |instructions| {
        schedules.map(|schedule| {
            let mut solver = Solver::with_instructions(instructions);
            solver.dispatcher.schedule = schedule;
            solver
        })
    })
}
