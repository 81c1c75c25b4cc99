//! Starting a thread.

use std::io;
use std::thread::{Builder, JoinHandle};

use crate::system;

/// Runs `work` on a new thread, unless the system has none to give.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    // Boxed, all work shares one copy of the standard library's code, which is slow to compile.
    let work: Box<dyn FnOnce() + Send> = Box::new(work);
    system::stack_bytes().into_iter().fold(Builder::new(), Builder::stack_size).spawn(work)
}
