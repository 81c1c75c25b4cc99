use std::io::Read;

use flipull_engine::contest::limits::FIRES;
use flipull_engine::{Mode, ReadError, ReadErrorKind, Reader};

use crate::options::{Objective, Options};
use crate::outcome::{Outcome, StopReason};
use crate::solver::Solver;

/// Why [`validate`] did not accept a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Invalid {
    /// The first breach of the statement.
    #[error(transparent)]
    Breach(#[from] ReadError),
    /// A search stopped, so the file may or may not be valid.
    #[error("{reason} stopped the search of case {case}")]
    Stopped {
        /// The case, from 1.
        case: usize,
        /// What stopped it.
        reason: StopReason,
    },
}

/// Reads a contest file in `mode`, which is a strict one for a judge, and proves that each case can
/// be won within the statement's 20 fires. Returns the number of cases.
///
/// # Errors
/// At the first breach, or if a search stops.
pub fn validate(mut input: impl Read, mode: Mode, options: &Options) -> Result<usize, Invalid> {
    count_valid(&mut input, mode, options)
}

fn count_valid(input: &mut dyn Read, mode: Mode, options: &Options) -> Result<usize, Invalid> {
    let options = options.clone().with_objective(Objective::Fires);
    let mut reader = Reader::with_mode(input, mode);
    // A case's place in the file is known only as it is read.
    let (mut puzzles, mut breaches, mut end) = (Vec::new(), Vec::new(), Ok(()));
    while let Some(puzzle) = reader.next() {
        match puzzle {
            Ok(puzzle) => puzzles.push(puzzle.with_fire_limit(Some(FIRES))),
            Err(breach) => end = Err(breach),
        }
        let cause = format!("it cannot be won within {FIRES} fires");
        breaches.push(reader.locate_last(ReadError::new(ReadErrorKind::Limit, cause)));
    }
    let is_last = |_, outcome: &Outcome| !matches!(outcome, Outcome::Optimal(_));
    let outcomes = Solver::default().solve_until(&puzzles, &options, &is_last);
    let cases = outcomes.len();
    match outcomes.last() {
        Some(Outcome::Unsolvable) => Err(breaches.swap_remove(cases - 1).into()),
        Some(&Outcome::Stopped { reason, .. }) => Err(Invalid::Stopped { case: cases, reason }),
        _ => Ok(end.map(|()| cases)?),
    }
}
