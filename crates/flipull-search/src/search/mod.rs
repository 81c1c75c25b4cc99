//! The search. Start with [`dispatch`], which says which of the [`algorithms`] runs when.
//! `docs/search.md` explains them one idea at a time.

// What the crate offers.
mod analysis;
mod count;
mod options;
mod outcome;
pub mod plotting;
mod ranking;
mod solver;
mod threads;

// How that is done. Each uses only those after it.
mod cap_test;
mod dispatch;

mod beams_and_proof;

mod algorithms;

mod expansion;

mod cost;
mod heuristic;

mod storage;

#[allow(unsafe_code, reason = "instructions that are detected at run time")]
mod cpu;

#[cfg(test)]
mod tests;

pub use analysis::{Analysis, Move, Review, Value, analyze, analyze_frames, review, review_frames};
pub use count::{Count, count};
pub use options::{Cancel, Objective, Options};
pub use outcome::{Outcome, Solution, Stats, StopReason};
pub use ranking::{Ranking, rank};
pub use solver::{Solver, solve};
pub use threads::{Reservation, SpareThreads};
