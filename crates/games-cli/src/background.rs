//! Starting a thread. A judge's sandbox may allow none, so no command depends on one.

use std::thread::Builder;

use crate::system;

/// Runs `work` on a new thread, and tells whether the system had one to give. If not, it is left undone.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> bool {
    // Boxed, all work shares one copy of the standard library's code, which is slow to compile.
    let work: Box<dyn FnOnce() + Send> = Box::new(work);
    system::stack_bytes().into_iter().fold(Builder::new(), Builder::stack_size).spawn(work).is_ok()
}
