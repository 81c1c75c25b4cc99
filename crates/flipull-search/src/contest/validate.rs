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
    let mut solver = Solver::default();
    let mut cases = 0;
    while let Some(puzzle) = reader.next().transpose()? {
        cases += 1;
        match solver.solve(&puzzle.with_fire_limit(Some(FIRES)), &options) {
            Outcome::Optimal(_) => {}
            Outcome::Unsolvable => {
                let cause = format!("it cannot be won within {FIRES} fires");
                return Err(reader.locate_last(ReadError::new(ReadErrorKind::Limit, cause)).into());
            }
            Outcome::Stopped { reason, .. } => {
                return Err(Invalid::Stopped { case: cases, reason });
            }
        }
    }
    Ok(cases)
}
