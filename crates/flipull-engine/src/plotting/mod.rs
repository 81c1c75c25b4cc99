//! Plotting: Flipull as a benchmark for SAT, constraint programming and planning.
//!
//! An instance is a full grid of up to 7 by 7 blocks in up to 7 colours. It is Flipull's mirror
//! image: shots come from the left, and turn down the rightmost column. Every row and column is a
//! lane, the first hand is magic, and the goal is [`Goal::Reach`](crate::Goal::Reach).
//!
//! Read an instance, and fire a shot:
//!
//! ```
//! use flipull_engine::plotting::{Instance, Lane};
//!
//! let text = "letting initGrid be [[1, 2, 2], [2, 1, 1]]  letting goalBlocksRemaining be 4";
//! let instance: Instance = text.parse()?;
//! assert_eq!(instance.rows(), [[1, 2, 2], [2, 1, 1]]);
//! let after = instance.position().fire(Lane::Row(1))?.after;
//! assert_eq!((after.rows()[0].clone(), after.hand()), (vec![None, Some(1), Some(2)], Some(2)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Learn why a plan fails:
//!
//! ```
//! use flipull_engine::plotting::{Instance, Plan};
//!
//! let instance = Instance::new(&[[1, 2, 2], [2, 1, 1]], 4)?;
//! let plan: Plan = "R1 C2".parse()?;
//! assert_eq!(
//!     instance.check(&plan.shots).unwrap_err().to_string(),
//!     "shot 2, C2, is illegal: the hand has colour 2, but it first meets colour 1 in row 1, column 2"
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod instance;
mod lane;
mod param;
mod plan;
mod position;
mod symbols;

pub use instance::{Instance, InvalidInstance, PlanFault};
pub use lane::Lane;
pub use param::Parameters;
pub use plan::Plan;
pub use position::{Cell, IllegalShot, Position, Shot};
