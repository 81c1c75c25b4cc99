//! The engine, through its public API.

mod reading;
mod rules;
#[cfg(feature = "serde")]
mod serde;
