//! The threads that searches may start.

use std::sync::Arc;
use std::sync::atomic::{AtomicIsize, Ordering};
use std::thread::{Builder, Scope, ScopedJoinHandle};

/// A number of threads that long searches may start, to help with their work. Its clones share one
/// number, so searches side by side never have more than that together.
///
/// ```
/// use flipull_search::{Options, SpareThreads};
///
/// // A search then works on its own thread and on up to three more.
/// let options = Options::default().with_spare_threads(SpareThreads::new(3));
/// ```
#[derive(Clone, Debug, Default)]
pub struct SpareThreads(Arc<AtomicIsize>);

/// Threads that are not spare until this is dropped.
#[derive(Debug)]
#[must_use]
pub struct Reservation<'a> {
    spare: &'a SpareThreads,
    pub(crate) threads: usize,
}

/// The caller's own thread, which is spare while it waits, until this is dropped.
pub(crate) struct Loan<'a>(&'a SpareThreads);

impl SpareThreads {
    /// This many.
    pub fn new(threads: usize) -> Self {
        Self(Arc::new(AtomicIsize::new(threads.try_into().unwrap_or(isize::MAX))))
    }

    /// Makes one fewer spare, for a thread of the caller's that gets busy. A search that has too many
    /// then gives one up after its current layer of positions.
    pub fn reserve(&self) -> Reservation<'_> {
        self.0.fetch_sub(1, Ordering::Relaxed);
        Reservation { spare: self, threads: 1 }
    }

    pub(crate) fn lend(&self) -> Loan<'_> {
        self.0.fetch_add(1, Ordering::Relaxed);
        Loan(self)
    }

    pub(crate) fn take_one(&self) -> Option<Reservation<'_>> {
        Some(self.take(1)).filter(|taken| taken.threads == 1)
    }

    /// As many as are spare, up to `most`.
    pub(crate) fn take(&self, most: usize) -> Reservation<'_> {
        let taken = |spare: isize| spare.clamp(0, most as isize);
        let before =
            self.0.update(Ordering::Relaxed, Ordering::Relaxed, |spare| spare - taken(spare));
        Reservation { spare: self, threads: taken(before) as usize }
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.spare.0.fetch_add(self.threads as isize, Ordering::Relaxed);
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.0.0.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Starts `help` on a thread, if the system has one to give. So helpers must all draw on the same work,
/// which fewer can then finish.
pub(crate) fn start_helper<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    help: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    Builder::new().spawn_scoped(scope, help).ok()
}
