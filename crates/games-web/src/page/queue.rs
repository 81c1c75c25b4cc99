//! The searches that wait for the worker.

use std::cell::{OnceCell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicU32, Ordering};

use games_view::flipull::{Answer, Question, Search};

use crate::json;

/// No two searches of a page share a number, so a late answer finds no other.
static NEXT_ID: AtomicU32 = AtomicU32::new(0);

/// Dropping it takes its search off the queue.
#[derive(Debug)]
pub(super) struct Pending(Rc<OnceCell<Answer>>);

impl Search for Pending {
    fn answer(&self) -> Option<&Answer> {
        self.0.get()
    }
}

#[derive(Debug)]
struct Waiting {
    id: u32,
    job: String,
    answer: Weak<OnceCell<Answer>>,
}

/// Its clones share one queue.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue(Rc<RefCell<Vec<Waiting>>>);

impl Queue {
    /// What a game calls to put a search in it.
    pub(super) fn asker(&self) -> impl FnMut(Question) -> Pending + use<> {
        let queue = self.clone();
        move |question| queue.ask(question)
    }

    fn ask(&self, question: Question) -> Pending {
        let (id, pending) = (NEXT_ID.fetch_add(1, Ordering::Relaxed), Pending(Rc::default()));
        let waiting = Waiting { id, job: json(&question), answer: Rc::downgrade(&pending.0) };
        self.0.borrow_mut().push(waiting);
        pending
    }

    /// The number and the job of the oldest search whose answer is still wanted.
    pub(super) fn first(&self) -> Option<(u32, String)> {
        let mut queue = self.0.borrow_mut();
        queue.retain(|waiting| {
            waiting.answer.upgrade().is_some_and(|answer| answer.get().is_none())
        });
        queue.first().map(|waiting| (waiting.id, waiting.job.clone()))
    }

    /// Answers the search with this `id`, or else every one.
    pub(super) fn answer(&self, id: Option<u32>, answer: &Answer) {
        let queue = self.0.borrow();
        for waiting in queue.iter().filter(|waiting| id.is_none_or(|id| id == waiting.id)) {
            waiting.answer.upgrade().inspect(|slot| _ = slot.set(answer.clone()));
        }
    }
}
