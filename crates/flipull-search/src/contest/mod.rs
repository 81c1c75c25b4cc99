//! What a contest needs an optimum for: judging output, validating input, and dealing cases. It
//! uses the search as any other program would.

mod check;
mod deal;
mod sheet;
mod validate;

pub use check::{check, check_against, check_in};
pub use deal::{DealError, Dealer, Request};
pub use validate::{Invalid, validate};
