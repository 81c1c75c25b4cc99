//! Telling a program that the guard stopped from one that is wrong.

use crate::{End, Run};

/// What C, Python, Java and Node say when they may not write a file.
const DENIALS: [&str; 3] = ["ermission denied", "EACCES", "AccessDenied"];

/// Whether a guarded program failed, and says that it was denied something. A right program may write a
/// file, but it has no need of a connection.
pub(crate) fn is_denied(run: &Run) -> bool {
    let complaint = String::from_utf8_lossy(&run.complaint);
    let has_failed = match run.end {
        End::Crashed(_) => true,
        End::Done => run.output.is_empty(),
        _ => false,
    };
    run.is_guarded
        && has_failed
        && DENIALS.iter().any(|denial| complaint.contains(denial))
        && !complaint.contains("connect")
}

/// Whether a guarded program crashed without a word, as a C program does that cannot open a file.
pub(crate) fn may_be_denied(run: &Run) -> bool {
    // The shell may name the signal that ended it.
    let is_silent = run.complaint.is_empty() || run.complaint.starts_with(b"Segmentation fault");
    run.is_guarded && is_silent && run.output.is_empty() && matches!(run.end, End::Crashed(_))
}
