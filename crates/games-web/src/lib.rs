//! The bridge between the web page in `site/` and the other crates. It has no rules.
//!
//! It is built twice. The page's module owns all that a player does and sees, and is small: the script
//! passes events to its [`App`], and shows each [`Frame`] that it gives. The solver's module has the
//! search and its tables, and runs in a worker.

#[cfg(feature = "page")]
mod page;
#[cfg(all(feature = "solver", target_arch = "wasm32"))]
mod solver;

use serde::Serialize;

#[cfg(feature = "page")]
pub use self::page::{App, Frame};

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}
