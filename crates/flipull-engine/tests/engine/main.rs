//! The engine, through its public API.

mod boards;
mod building;
mod plotting;
mod reading;
mod rules;
#[cfg(feature = "serde")]
mod serde;
mod stages;
mod support;
