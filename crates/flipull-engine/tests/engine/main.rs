//! The engine, through its public API.

mod boards;
mod building;
mod plotting;
mod reading;
mod rules;
mod screens;
#[cfg(feature = "serde")]
mod serde;
mod stages;
mod support;
