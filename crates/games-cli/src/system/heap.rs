//! The heap under a limit on address space.
//!
//! A search leaves the heap room, and stops cleanly. But other work can outgrow any limit too, such as
//! reading a huge game. Rust would then abort, which a judge takes for a crash.

#![allow(unsafe_code, reason = "an allocator, and what the C library alone offers")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::process;

use crate::exit::Exit;

/// The system's allocator, but a refusal ends the program as a limit does.
struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

// SAFETY: each call goes to `System` as it came, and its result comes back unchanged.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.realloc(block, layout, bytes) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        // Nothing here may allocate.
        let _ = io::stderr().write_all(b"note: stopped by the system's refusal of more memory\n");
        process::exit(Exit::Stopped.code().into());
    }
    block
}

pub(super) fn address_space_limit() -> Option<u64> {
    cfg_select! {
        target_os = "linux" => { rustix::process::getrlimit(rustix::process::Resource::As).current }
        _ => { None }
    }
}

/// Otherwise glibc sets 64 MiB of addresses aside for each thread.
pub(super) fn share_between_threads() {
    // SAFETY: it only sets a number, and no other thread runs yet.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}
