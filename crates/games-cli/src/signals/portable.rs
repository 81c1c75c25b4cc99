//! Signals on systems that have Ctrl-C and no job control.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Calls `handler` on another thread for each Ctrl-C. If the system refuses, Ctrl-C keeps its
/// usual effect.
pub fn on_interrupt(handler: impl FnMut() + Send + 'static) {
    let _ = ctrlc::set_handler(handler);
}

/// A flag that is set by Ctrl-C, in place of its usual effect.
pub fn interrupted() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let set = Arc::clone(&flag);
    on_interrupt(move || set.store(true, Ordering::Relaxed));
    flag
}

/// A flag that is never set.
pub fn asked_to_suspend() -> Arc<AtomicBool> {
    Arc::default()
}

/// A flag that is never set.
pub fn continued() -> Arc<AtomicBool> {
    Arc::default()
}

/// There is no job to stop.
pub fn suspend() {}

/// The system always keeps them.
pub fn keep_ended_children() {}
