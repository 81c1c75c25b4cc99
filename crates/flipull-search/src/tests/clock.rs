//! A clock that stands still until a test moves it. Each thread has its own.

use std::cell::Cell;
use std::time::Duration;

thread_local!(static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) });

pub(super) fn set(time: Duration) {
    NOW.set(time);
}

/// What the search uses of the standard one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    pub(crate) fn now() -> Self {
        Self(NOW.get())
    }

    pub(crate) fn checked_add(self, time: Duration) -> Option<Self> {
        self.0.checked_add(time).map(Self)
    }

    pub(crate) fn elapsed(self) -> Duration {
        NOW.get() - self.0
    }
}
