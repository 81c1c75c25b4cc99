//! An exact Flipull solver. "Optimal" and "unsolvable" are proofs, and a search that stops says so.
//!
//! Find the fewest fires:
//!
//! ```
//! use flipull_engine::Puzzle;
//! use flipull_search::{Options, Outcome};
//!
//! let puzzle: Puzzle =
//!     "4 3 M First  XOXO XOXO OXOX #TOX  r1 r2 r3 r4 c1 c1 c1 c1 c2 c3 c4 X".parse()?;
//! match flipull_search::solve(&puzzle, &Options::default()) {
//!     Outcome::Optimal(solution) => assert_eq!(solution.fires(), 7),
//!     Outcome::Unsolvable => println!("cannot be won"),
//!     Outcome::Stopped { lower_bound, .. } => println!("at least {lower_bound}"),
//! }
//! # Ok::<(), flipull_engine::ReadError>(())
//! ```
//!
//! Set limits, and keep a way to cancel:
//!
//! ```
//! use flipull_search::{Cancel, Options};
//!
//! let cancel = Cancel::default();
//! let options = Options::default()
//!     .with_time_limit(std::time::Duration::from_secs(1))
//!     .with_memory_limit(64 << 20)
//!     .with_cancel(cancel.clone());
//! ```
//!
//! Rate every legal step:
//!
//! ```
//! use flipull_search::{Options, Value};
//!
//! # let puzzle: flipull_engine::Puzzle =
//! #     "4 3 M First  XOXO XOXO OXOX #TOX  r1 r2 r3 r4 c1 c1 c1 c1 c2 c3 c4 X".parse()?;
//! let analysis = flipull_search::analyze(&puzzle, &Options::default());
//! assert_eq!(analysis.value, Value::Wins(7));
//! assert_eq!(analysis.moves.len(), 11);
//! # Ok::<(), flipull_engine::ReadError>(())
//! ```

// Each row of modules uses only the rows after it. `docs/search.md` explains them one idea at a time.

// What is built on optima.
mod analysis;
mod contest;
mod count;
pub mod plotting;
mod seeds;

// Several puzzles at once.
mod side_by_side;

// From a puzzle to its outcome.
mod solver;

// Which search runs when.
mod solve;

// Two of the three loops. The third is in `seeds`.
mod a_star;
mod layers;

// The one expansion.
mod batch;

// Fires or frames.
mod cost;

// Lower bounds.
mod heuristic;

// Where positions are kept.
mod storage;

// How searches share the limits.
mod budget;

// What goes in and comes out, the clock and the processor.
mod clock;
#[allow(unsafe_code, reason = "instructions that are detected at run time")]
mod cpu;
mod options;
mod outcome;
mod problem;
mod threads;
mod work;

#[cfg(test)]
mod tests;

pub use analysis::{Analysis, Move, Review, Value, analyze, review};
pub use budget::{Attempt, Budget, Finding};
pub use contest::{DealError, Dealer, Invalid, Request, check, check_against, check_in, validate};
pub use count::{Count, count};
pub use options::{Cancel, Objective, Options};
pub use outcome::{Outcome, Solution, Stats, StopReason};
pub use seeds::{Ranking, rank};
pub use solver::{Solver, solve};
pub use threads::{Reservation, SpareThreads};
