use std::sync::{Arc, Mutex, OnceLock};

use flipull_search::{Cancel, Solver};
use games_view::flipull::{Answer, Question, Search};

use crate::args::terms::TermArgs;
use crate::{background, pool, system};

/// One search runs at a time, so each has all the cores, and all of the one memory limit.
static TURN: Mutex<()> = Mutex::new(());

/// A search on its own thread, so that the keys never wait for it, unless the system has no
/// thread to give. Dropping it cancels it.
pub struct Background {
    answer: Arc<OnceLock<Answer>>,
    cancel: Cancel,
}

impl Background {
    /// A puzzle that it deals is played under `terms`.
    pub fn start(question: Question, terms: TermArgs) -> Self {
        let search = Self { answer: Arc::default(), cancel: Cancel::default() };
        let answer = Arc::clone(&search.answer);
        let options = system::search_options().with_cancel(search.cancel.clone());
        let work = move || {
            let _turn = pool::lock(&TURN);
            answer.get_or_init(|| match question.answer(&mut Solver::default(), &options) {
                Answer::Dealt(puzzle) => Answer::Dealt(Box::new(terms.apply(*puzzle))),
                other => other,
            });
        };
        if !background::spawn(work.clone()) {
            work();
        }
        search
    }
}

impl Search for Background {
    fn answer(&self) -> Option<&Answer> {
        self.answer.get()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
