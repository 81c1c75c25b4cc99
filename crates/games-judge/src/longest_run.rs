//! Grading a program that finishes each case alone, and not all of them in one file.
//!
//! What it printed before it was stopped depends on its buffers. So it is graded on the longest run of
//! cases, from the first, that it does finish. The others get the grade of its end.

use std::time::Duration;

use crate::grade::{Attempt, attempt};
use crate::{End, Error, Problem, Program, Report, Test};

/// How long a program has taken so far.
pub(crate) struct Pace {
    /// For a file with no case.
    pub(crate) start_up: Duration,
    /// For each case alone.
    pub(crate) alone: Vec<Duration>,
}

impl Pace {
    /// How many cases should fit `limit`, if the first `done` take `time`.
    fn fitting(&self, done: usize, mut time: Duration, limit: Duration) -> usize {
        let fits = |alone: &&Duration| {
            time += alone.saturating_sub(self.start_up);
            time <= limit
        };
        done + self.alone[done..].iter().take_while(fits).count()
    }
}

/// `whole` is the run on all of `test`.
pub(crate) fn grade<P: Problem>(
    program: &mut impl Program,
    test: &Test<P>,
    whole: Attempt<P>,
    pace: &Pace,
) -> Result<Report<P>, Error> {
    if whole.end == End::Done {
        return Ok(whole.report);
    }
    let (mut finished, mut unfinished) = (None::<Attempt<P>>, whole);
    loop {
        let count = |run: &Attempt<P>| run.report.grades.len();
        let (low, high) = (finished.as_ref().map_or(0, count), count(&unfinished));
        // Each try of a slow program takes a whole time limit, so its pace says what to try. The first
        // try is a little short, since one that finishes tells more.
        let guess = match (&unfinished.end, &finished) {
            (&End::TooSlow(limit), None) => pace.fitting(0, pace.start_up, limit / 10 * 9).max(1),
            (&End::TooSlow(limit), Some(run)) => pace.fitting(low, run.time, limit).max(low + 1),
            _ => high,
        };
        let next = if guess < high { guess } else { low.midpoint(high) };
        if next == low {
            break;
        }
        let run = attempt(program, &test.part(&Vec::from_iter(0..next)), None)?;
        if run.end == End::Done { finished = Some(run) } else { unfinished = run }
    }

    let Report { mut grades, failure } = finished.map(|run| run.report).unwrap_or_default();
    let stop = unfinished.report.failure.map(|mut stop| {
        stop.index = grades.len();
        stop
    });
    grades.resize(test.cases.len(), unfinished.report.grades[0]);
    Ok(Report { grades, failure: failure.or(stop) })
}
