//! Telling Java and Node their limits, as judges do. Left alone, they size their heaps from the machine, and
//! collect no garbage until they are over the limit.

use std::env;
use std::ffi::OsString;
use std::path::Path;

const JAVA: &str = "JAVA_TOOL_OPTIONS";
const NODE: &str = "NODE_OPTIONS";
/// The rest of the limit is for the runtime itself.
const HEAP_PERCENT: u64 = 75;
/// A full heap then ends Java, in any thread, and its own messages stay out of the program's output.
const JAVA_ERRORS: &str = "-XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr";
/// Node's young generation is three semi-spaces. Each gets at most this part of the heap.
const HEAP_PER_SEMI_SPACE: u64 = 24;
/// What they say when that heap is full.
const HEAP_IS_FULL: [&str; 3] = [
    "OutOfMemoryError: Java heap space",
    "OutOfMemoryError: GC overhead limit",
    "JavaScript heap out of memory",
];

/// The variables for a program with this `memory_limit`, and with a `temporary` folder of its own if it has one.
/// What the user has set comes later, and so wins, as does the command line.
pub(super) fn variables(
    memory_limit: u64,
    temporary: Option<&Path>,
) -> [(&'static str, OsString); 2] {
    let heap_mebibytes = (memory_limit >> 20) * HEAP_PERCENT / 100;
    let mut java = format!("-Xmx{heap_mebibytes}m {JAVA_ERRORS}");
    if let Some(folder) = temporary {
        java += &format!(" \"-Djava.io.tmpdir={}\"", folder.display());
    }
    // Node would round any other size up to a power of two.
    let semi_space = 1 << (heap_mebibytes / HEAP_PER_SEMI_SPACE).max(1).ilog2();
    let old_space = heap_mebibytes.saturating_sub(3 * semi_space);
    let node = format!("--max-old-space-size={old_space} --max-semi-space-size={semi_space}");
    [(JAVA, java), (NODE, node)].map(|(name, own)| {
        let mut options = OsString::from(own + " ");
        options.extend(env::var_os(name));
        (name, options)
    })
}

/// `complaint` without Java's echo of those.
pub(super) fn without_echo(complaint: &str) -> String {
    let echo = format!("Picked up {JAVA}:");
    complaint.split_inclusive('\n').filter(|line| !line.starts_with(&echo)).collect()
}

pub(super) fn says_heap_is_full(complaint: &str) -> bool {
    HEAP_IS_FULL.iter().any(|words| complaint.contains(words))
}
