//! Grading a program on the cases that it finishes alone, which it may not finish in one file.
//!
//! What it printed before it was stopped depends on its buffers. So it is graded on the longest run of
//! them, from the first, that it does finish. The others get the grade of its end.

use std::time::Duration;

use crate::alone::Finished;
use crate::grade::{Attempt, attempt};
use crate::{End, Error, Problem, Program, Report, Test};

/// The indices of `cases`. A part of a file keeps that file's order.
pub(crate) fn in_file_order(cases: &[Finished]) -> Vec<usize> {
    let mut indices = Vec::from_iter(cases.iter().map(|case| case.index));
    indices.sort_unstable();
    indices
}

/// Grades these `cases` of `test`, in the file's order. `all` is the run on all of them.
pub(crate) fn grade<P: Problem>(
    program: &mut impl Program,
    test: &Test<P>,
    cases: &[Finished],
    all: Attempt<P>,
    start_up: Duration,
) -> Result<Report<P>, Error> {
    if all.end == End::Done {
        return Ok(all.report);
    }
    // How many should fit `limit`, if the first `done` take `time`.
    let fitting = |done: usize, mut time: Duration, limit: Duration| {
        let fits = |case: &&Finished| {
            time += case.time;
            time <= limit
        };
        done + cases[done..].iter().take_while(fits).count()
    };
    let (mut finished, mut low, mut high) = (None::<Attempt<P>>, 0, cases.len());
    loop {
        // Each try of a slow program takes a whole time limit, so its pace says what to try. The first
        // try is a little short, since one that finishes tells more.
        let guess = match (all.end.time_limit(), &finished) {
            (Some(limit), None) => fitting(0, start_up, limit / 10 * 9).max(1),
            (Some(limit), Some(run)) => fitting(low, run.time, limit).max(low + 1),
            (None, _) => high,
        };
        let next = if guess < high { guess } else { low.midpoint(high) };
        if next == low {
            break;
        }
        let run = attempt(program, &test.part(&in_file_order(&cases[..next])), None)?;
        if run.end == End::Done { (finished, low) = (Some(run), next) } else { high = next }
    }

    let Report { grades, failure, .. } = finished.map(|run| run.report).unwrap_or_default();
    let (fitted, all_cases) = (in_file_order(&cases[..low]), in_file_order(cases));
    let grade = |case| fitted.binary_search(case).map_or(all.report.grades[0], |nth| grades[nth]);
    let grades = all_cases.iter().map(grade).collect();
    // The shortest run that failed may have done so by a hair, and pass the next time.
    let stop = all.report.failure.map(|mut stop| {
        stop.index = all_cases.partition_point(|&case| case < cases[low].index);
        stop
    });
    Ok(Report { grades, failure: failure.or(stop), ..Report::default() })
}
