//! The bridge between the web page in `site/` and the other crates. It has no rules.
//!
//! It is built twice. The page's module has all that a player does and sees, and is small. The
//! solver's has the search and its tables, and runs in a worker. Both give JSON to the script, whose
//! types are in `site/src/views.ts`. An error is a message for the user.

#[cfg(feature = "page")]
mod page;
#[cfg(feature = "solver")]
mod solver;

use games_view::flipull::{Question, Unit};
use serde::{Deserialize, Serialize};

/// What the page asks of the solver.
#[derive(Debug, Serialize, Deserialize)]
struct Job {
    question: Question,
    /// What a best win has the fewest of.
    unit: Unit,
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}
