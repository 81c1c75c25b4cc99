//! Telling Java and Node their limits, as judges do. Left alone, they size their heaps from the machine, and
//! collect no garbage until they are over the limit.

use std::env;
use std::ffi::OsString;
use std::path::Path;

const JAVA: &str = "JAVA_TOOL_OPTIONS";
const NODE: &str = "NODE_OPTIONS";
/// The rest of the limit is for the runtime itself.
const HEAP_PERCENT: u64 = 75;
/// What they say when that heap is full.
const HEAP_IS_FULL: [&str; 2] =
    ["OutOfMemoryError: Java heap space", "JavaScript heap out of memory"];

/// The variables for a program with this `memory_limit`, and with a `temporary` folder of its own if it has one.
/// What the user has set comes later, and so wins, as does the command line.
pub(super) fn variables(
    memory_limit: u64,
    temporary: Option<&Path>,
) -> [(&'static str, OsString); 2] {
    let mut java = format!("-XX:MaxRAM={memory_limit} -XX:MaxRAMPercentage={HEAP_PERCENT}");
    if let Some(folder) = temporary {
        java += &format!(" \"-Djava.io.tmpdir={}\"", folder.display());
    }
    let node = format!("--max-old-space-size={}", (memory_limit >> 20) * HEAP_PERCENT / 100);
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
