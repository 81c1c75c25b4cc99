//! The worker's one function.

use std::cell::RefCell;

use flipull_search::{Options, Solver};
use games_view::flipull::Question;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json;

/// A phone's browser ends a page that takes much more.
const MEMORY_LIMIT: u64 = 256 << 20;

thread_local! {
    /// Fresh memory must be cleared here, so the commonest search keeps its own.
    static SOLVER: RefCell<Solver> = RefCell::default();
}

#[wasm_bindgen]
extern "C" {
    /// The worker defines it.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(expansions: f64);
}

/// The answer to `job`, a question that the page wrote.
#[wasm_bindgen]
pub fn answer(job: &str) -> String {
    let question: Question = serde_json::from_str(job).expect("the page is of the same build");
    let options = Options::default()
        .with_memory_limit(MEMORY_LIMIT)
        .with_progress(|stats| report_progress(stats.expansions as f64));
    json(&SOLVER.with_borrow_mut(|solver| question.answer(solver, &options)))
}
