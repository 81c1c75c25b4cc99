use std::sync::{Arc, OnceLock};
use std::thread;

use flipull_engine::Puzzle;
use flipull_search::{Cancel, Options, Outcome};

/// A search on its own thread, so that the keys never wait for it, unless the system has no
/// thread to give. Dropping it cancels it.
pub struct Search {
    outcome: Arc<OnceLock<Outcome>>,
    cancel: Cancel,
}

impl Search {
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

    /// The outcome, once there is one.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.get()
    }

    #[cfg(test)]
    pub fn wait(&self) -> &Outcome {
        self.outcome.wait()
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
