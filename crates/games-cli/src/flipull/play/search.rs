use std::sync::{Arc, OnceLock};
use std::thread;

use flipull_engine::Puzzle;
use flipull_search::{Cancel, Options, Outcome};
use games_view::flipull::Search;

/// A search on its own thread, so that the keys never wait for it, unless the system has no
/// thread to give. Dropping it cancels it.
pub struct Background {
    outcome: Arc<OnceLock<Outcome>>,
    cancel: Cancel,
}

impl Background {
    pub fn start(puzzle: Puzzle) -> Self {
        let search = Self { outcome: Arc::default(), cancel: Cancel::default() };
        let outcome = Arc::clone(&search.outcome);
        let options = Options::default().with_cancel(search.cancel.clone());
        let solve = move || drop(outcome.set(flipull_search::solve(&puzzle, &options)));
        if thread::Builder::new().spawn(solve.clone()).is_err() {
            solve();
        }
        search
    }
}

impl Search for Background {
    fn outcome(&self) -> Option<&Outcome> {
        self.outcome.get()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
