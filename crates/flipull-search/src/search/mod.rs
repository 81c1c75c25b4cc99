//! The search. `docs/search.md` explains it one idea at a time; the loop is in [`a_star`].

mod a_star;
mod analysis;
mod batch;
mod cost;
mod count;
#[allow(unsafe_code, reason = "instructions that are detected at run time")]
mod cpu;
mod frontier;
mod heuristic;
pub mod lessons;
mod memory;
mod node;
mod options;
mod outcome;
mod packing;
mod platform;
pub mod plotting;
mod ranking;
mod searcher;
mod solver;
mod stack;
mod strategy;
mod sweep;
#[cfg(test)]
mod tests;
mod transposition_table;

pub use analysis::{Analysis, Move, Review, Value, analyze, analyze_frames, review, review_frames};
pub use count::{Count, count};
pub use options::{Cancel, Objective, Options};
pub use outcome::{Outcome, Solution, Stats, StopReason};
pub use ranking::{Ranking, rank};
pub use solver::{Solver, solve};
