//! The worker's one function.

use std::cell::RefCell;

use flipull_search::{Options, Solver};
use games_view::flipull::{Answer, Question};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Job, json};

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

/// The answer to `job`, which the page wrote.
#[wasm_bindgen]
pub fn answer(job: &str) -> String {
    let Job { question, objective } = match serde_json::from_str(job) {
        Ok(job) => job,
        Err(_) => return json(&Answer::Failed("the page and the solver differ; reload".into())),
    };
    let options = Options::default()
        .with_objective(objective)
        .with_memory_limit(MEMORY_LIMIT)
        .with_progress(|stats| report_progress(stats.expansions as f64));
    json(&match question {
        Question::Solve(puzzle) => {
            Answer::Solved(SOLVER.with_borrow_mut(|solver| solver.solve(&puzzle, &options)))
        }
        other => other.answer(&options),
    })
}
