//! Grading so that a crash or a hang costs only the cases that cause it.
//!
//! A file that the program does not finish is taken apart, and each case is run alone. Those that it
//! finishes then are graded in one file again, so a bug that needs several cases still shows.

use std::time::Duration;

use crate::alone::{self, Suspect};
use crate::grade::{Attempt, attempt};
use crate::{Error, Grade, Problem, Program, Report, Test, longest_run};

/// Grades `program` on the cases of all `tests`, in order. A case that makes it crash, hang or stop
/// early costs no other case.
///
/// `progress` is told how many cases are left to run alone. Give no mark for a report that
/// [is silent](Report::is_silent).
///
/// # Errors
/// If no process can be started, or the run is cancelled.
pub fn grade_each_case<P: Problem>(
    program: &mut impl Program,
    tests: &[Test<P>],
    progress: impl FnMut(usize),
) -> Result<Report<P>, Error> {
    let wholes: Vec<Attempt<P>> =
        tests.iter().map(|test| attempt(program, test, None)).collect::<Result<_, _>>()?;
    let mut suspects: Vec<Vec<Suspect<P>>> = (tests.iter().zip(&wholes))
        .map(|(test, whole)| match whole.is_complete || test.cases.len() < 2 {
            true => Vec::new(),
            false => Suspect::each_of(test),
        })
        .collect();
    let was_too_slow = wholes.iter().any(|whole| whole.end.time_limit().is_some());
    let start_up = alone::run(program, &mut suspects, was_too_slow, progress)?;

    // The cases may be a saved failure, on which a working program prints nothing. So the sample decides.
    let is_silent = wholes.iter().all(|whole| whole.is_silent)
        && suspects.iter().flatten().all(Suspect::is_silent)
        && program.run(P::SAMPLE, 0, None)?.is_silent();
    let mut all = Report { is_silent, ..Report::default() };
    for ((test, whole), suspects) in tests.iter().zip(wholes).zip(suspects) {
        all.append(match suspects.is_empty() {
            true => whole.report,
            false => regrade(program, test, whole, suspects, start_up)?,
        });
    }
    Ok(all)
}

/// `suspects` are the cases of `test`, on which the program made the run `whole`.
fn regrade<P: Problem>(
    program: &mut impl Program,
    test: &Test<P>,
    whole: Attempt<P>,
    suspects: Vec<Suspect<P>>,
    start_up: Duration,
) -> Result<Report<P>, Error> {
    let finished = alone::finished(&suspects, start_up);
    let (together, fallback) = if finished.len() == suspects.len() {
        (longest_run::grade(program, test, &finished, whole, start_up)?, None)
    } else if finished.is_empty() {
        (Report::default(), whole.report.failure)
    } else {
        let part = test.part(&longest_run::in_file_order(&finished));
        let run = attempt(program, &part, None)?;
        (longest_run::grade(program, test, &finished, run, start_up)?, whole.report.failure)
    };

    // Where not even the finished cases fit the time, no other would.
    let is_full = together.grades.contains(&Grade::TooSlow);
    let (mut grades, mut failure) = (together.grades.into_iter(), together.failure);
    let mut report = Report::default();
    for suspect in suspects {
        let (grade, cause) = match suspect.verdict {
            Some(alone) if alone.is_complete => {
                let grade = grades.next().expect("each finished case has one");
                (grade, failure.take_if(|_| grade != Grade::Right))
            }
            Some(alone) => (alone.report.grades[0], alone.report.failure),
            None => {
                report.presumed += usize::from(!is_full);
                (Grade::TooSlow, None)
            }
        };
        report.grades.push(grade);
        report.failure = report.failure.or(cause);
    }
    report.failure = report.failure.or(fallback);
    Ok(report)
}

impl<P: Problem> Report<P> {
    fn append(&mut self, later: Self) {
        self.grades.extend(later.grades);
        self.presumed += later.presumed;
        match (&mut self.failure, later.failure) {
            (Some(first), Some(other)) if !other.has_guess() => first.drop_guess(),
            (Some(_), _) => {}
            (None, other) => self.failure = other,
        }
    }
}
