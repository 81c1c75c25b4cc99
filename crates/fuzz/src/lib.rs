//! What must hold of every reader, whatever the bytes.
//!
//! From the repository's root:
//!
//! ```sh
//! cargo +nightly fuzz run --fuzz-dir crates/fuzz flipull_contest -- -max_total_time=300
//! ```

use std::fmt::Debug;
use std::io::{self, Read};

use flipull_engine::Puzzle;
use games_parse::{Error, Mode, Verdict};

/// Hands out one byte a read. That cuts every character in two, and starves the fast paths.
pub struct Trickle<'a>(pub &'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn assert_shown_safely(text: &str) {
    assert!(!text.contains(|c| c != '\n' && games_parse::is_hidden(c)), "{text:?}");
}

/// The message of `error`, after checking that all of it is fit for a terminal.
pub fn message(error: Error) -> String {
    if let Some(excerpt) = error.diagnostic().excerpt() {
        [&excerpt.before, &excerpt.marked, &excerpt.after]
            .into_iter()
            .for_each(|text| assert_shown_safely(text));
    }
    assert_shown_safely(&error.to_string());
    error.to_string()
}

/// Checks that the size of reads changes nothing, and that forgiving changes nothing in a valid
/// file. Returns the cases that were read.
pub fn check_reader<T: Debug + PartialEq>(
    bytes: &[u8],
    read: impl Fn(&mut dyn Read, Mode) -> Vec<Result<T, Error>>,
) -> Vec<T> {
    let read = |source: &mut dyn Read, mode| -> Vec<_> {
        read(source, mode).into_iter().map(|case| case.map_err(message)).collect()
    };
    let forgiven = read(&mut { bytes }, Mode::Forgiving);
    assert_eq!(forgiven, read(&mut Trickle(bytes), Mode::Forgiving));
    let strict = read(&mut { bytes }, Mode::StrictCrlf);
    if strict.iter().all(Result::is_ok) {
        assert_eq!(strict, forgiven);
    }
    forgiven.into_iter().flatten().collect()
}

/// Checks a Flipull file as [`check_reader`] does, and that what it holds can be written again.
pub fn check_flipull(bytes: &[u8]) {
    for puzzle in check_reader(bytes, |source, mode| {
        flipull_engine::Reader::with_mode(source, mode).collect()
    }) {
        // Typed rows are written as a contest case, which has a name and lanes.
        let puzzle = match puzzle.name().is_empty() && puzzle.timing().is_none() {
            true => {
                Puzzle::new(puzzle.start(), puzzle.ladder(), puzzle.target()).with_name("typed")
            }
            false => puzzle,
        };
        assert_eq!(puzzle.to_text().unwrap().parse(), Ok(puzzle));
    }
}

/// Checks that a contestant's output is not blamed on the jury.
pub fn check_verdict(verdict: &Verdict) {
    assert!(!matches!(verdict, Verdict::JuryFault(_)), "{verdict}");
    assert_shown_safely(&verdict.to_string());
}
