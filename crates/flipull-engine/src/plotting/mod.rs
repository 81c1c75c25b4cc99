//! Plotting: Flipull as a benchmark for SAT, constraint programming and planning.
//!
//! An instance is a full grid of up to 7 by 7 blocks in up to 7 colours. It is Flipull's mirror
//! image: shots come from the left, and turn down the rightmost column. Every row and column is a
//! lane, the first hand is magic, and the goal is [`Goal::Reach`](crate::Goal::Reach).
//!
//! ```
//! use flipull_engine::plotting::{Instance, Shot};
//!
//! let text = "letting initGrid be [[1, 2, 2], [2, 1, 1]]  letting goalBlocksRemaining be 5";
//! let instance: Instance = text.parse()?;
//! assert!(instance.is_won_by(&[Shot::Row(1)]));
//! # Ok::<(), flipull_engine::ReadError>(())
//! ```

mod instance;
mod param;
mod symbols;

pub use instance::{Instance, InvalidInstance, Shot};
