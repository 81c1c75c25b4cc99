//! Telling a program that never started from one that crashed.

/// The exit codes for a program that cannot be run, or is not found.
const NOT_RUN: [i32; 2] = [126, 127];

/// What the shell says when it cannot make a process.
const NO_PROCESS: [&str; 2] = ["Cannot fork", "fork: "];

/// What Python, Java and Node say when the program is not there.
const NO_PROGRAM: [&str; 4] = [
    "can't open file",
    "Could not find or load main class",
    "Unable to access jarfile",
    "requireStack: []",
];

/// For a command that printed no answer, and ended with this exit `code`: the line of its `complaint`
/// that says why it never started, if it did not.
pub(super) fn cause(code: i32, complaint: &str, has_read_input: bool) -> Option<String> {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| complaint.contains(phrase));
    let has_failed_to_start = if complaint.starts_with("sh: ") {
        NOT_RUN.contains(&code) || says(&NO_PROCESS)
    } else {
        !has_read_input && (NOT_RUN.contains(&code) || says(&NO_PROGRAM))
    };
    let line =
        complaint.lines().find(|line| line.starts_with("Error")).or(complaint.lines().next());
    line.filter(|_| has_failed_to_start).map(Into::into)
}
