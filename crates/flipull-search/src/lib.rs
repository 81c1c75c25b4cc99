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

mod contest;
mod search;

pub use contest::{DealError, Dealer, Invalid, Request, check, check_against, validate};
pub use search::plotting;
pub use search::{
    Analysis, Cancel, Count, Move, Objective, Options, Outcome, Ranking, Reservation, Review,
    Solution, Solver, SpareThreads, Stats, StopReason, Value, analyze, analyze_frames, count, rank,
    review, review_frames, solve,
};
