//! Grading so that a crash or a hang costs only the cases that cause it.
//!
//! A file that the program does not finish is taken apart, and each case is run alone. Those that it
//! does not finish then are the culprits. The others are graded in one file again, so a bug that needs
//! several cases still shows. If the program does not finish that either, it gets the marks of the longest
//! run of cases that it does finish.

use std::time::Duration;

use crate::grade::{Attempt, attempt};
use crate::longest_run::{self, Pace};
use crate::{End, Error, Problem, Program, Report, Test};

/// How many time limits a program may use up on cases that it does not finish alone.
const HANG_BUDGET: u32 = 3;
/// CPU time is not measured more finely.
const LEAST_TIME: Duration = Duration::from_millis(30);

/// Grades `program` on the cases of all `tests`, in order. A case that makes it crash, hang or stop
/// early costs no other case. Hangs share a budget of three time limits, so where there are many, a
/// case that is run alone has less than the whole limit.
///
/// `progress` is told how many cases are left to run alone.
///
/// # Errors
/// If the program cannot be run.
pub fn grade_each_case<P: Problem>(
    program: &mut impl Program,
    tests: &[Test<P>],
    progress: impl FnMut(usize),
) -> Result<Report<P>, Error> {
    let wholes: Vec<Attempt<P>> =
        tests.iter().map(|test| attempt(program, test, None)).collect::<Result<_, _>>()?;
    let mut suspects = Vec::new();
    for (file, (test, whole)) in tests.iter().zip(&wholes).enumerate() {
        if !whole.is_complete && test.cases.len() > 1 {
            let suspect = |case| Suspect { file, test: test.part(&[case]), alone: None };
            suspects.extend((0..test.cases.len()).map(suspect));
        }
    }
    let mut isolation = Isolation { program, progress, budget: None };
    for whole in wholes.iter().filter(|_| !suspects.is_empty()) {
        isolation.notice(whole)?;
    }
    isolation.run_alone(&mut suspects)?;

    let start_up = isolation.budget.map_or(Duration::ZERO, |budget| budget.start_up);
    let mut all = Report::default();
    for (file, (test, whole)) in tests.iter().zip(wholes).enumerate() {
        let own = suspects.extract_if(.., |suspect| suspect.file == file);
        let alone: Vec<_> = own.filter_map(|suspect| suspect.alone).collect();
        all.append(match alone.is_empty() {
            true => whole.report,
            false => around_culprits(program, test, whole, alone, start_up)?,
        });
    }
    Ok(all)
}

/// `alone` has a run for each case of `test`.
fn around_culprits<P: Problem>(
    program: &mut impl Program,
    test: &Test<P>,
    whole: Attempt<P>,
    alone: Vec<Attempt<P>>,
    start_up: Duration,
) -> Result<Report<P>, Error> {
    let (innocent, culprits): (Vec<_>, Vec<_>) =
        alone.into_iter().enumerate().partition(|(_, alone)| alone.is_complete);
    let (innocent, times): (Vec<usize>, _) =
        innocent.into_iter().map(|(case, alone)| (case, alone.time)).unzip();
    let (together, pace) = (test.part(&innocent), Pace { start_up, alone: times });
    let mut report = if innocent.is_empty() {
        Report::default()
    } else {
        let whole = if culprits.is_empty() { whole } else { attempt(program, &together, None)? };
        longest_run::grade(program, &together, whole, &pace)?
    };
    let mut first_bad =
        report.failure.as_ref().map_or(usize::MAX, |failure| innocent[failure.index]);
    for (case, Attempt { report: alone, .. }) in culprits {
        report.grades.splice(case..case, alone.grades);
        if case < first_bad {
            (first_bad, report.failure) = (case, alone.failure);
        }
    }
    Ok(report)
}

impl<P: Problem> Report<P> {
    fn append(&mut self, later: Self) {
        self.grades.extend(later.grades);
        match (&mut self.failure, later.failure) {
            (Some(first), Some(other)) if !other.has_guess() => first.drop_guess(),
            (Some(_), _) => {}
            (None, other) => self.failure = other,
        }
    }
}

/// A case of a file that the program did not finish.
struct Suspect<P: Problem> {
    file: usize,
    test: Test<P>,
    alone: Option<Attempt<P>>,
}

struct Isolation<'a, R, F> {
    program: &'a mut R,
    progress: F,
    /// `None` until the program has hung.
    budget: Option<Budget>,
}

struct Budget {
    left: Duration,
    /// How long the program takes to start.
    start_up: Duration,
}

impl Budget {
    /// What every run gets beside its share.
    fn for_start(&self) -> Duration {
        self.start_up + self.start_up / 2
    }
}

impl<R: Program, F: FnMut(usize)> Isolation<'_, R, F> {
    /// The first round is quick, and clears most cases. Those that were too slow for it share what is
    /// left of the budget in the second.
    fn run_alone<P: Problem>(&mut self, suspects: &mut [Suspect<P>]) -> Result<(), Error> {
        self.round(suspects.iter_mut().collect(), 2)?;
        let is_slow = |suspect: &&mut Suspect<P>| suspect.time_missed().is_some();
        self.round(suspects.iter_mut().filter(is_slow).collect(), 1)
    }

    /// With `rounds_left`, this one among them.
    fn round<P: Problem>(
        &mut self,
        suspects: Vec<&mut Suspect<P>>,
        rounds_left: u32,
    ) -> Result<(), Error> {
        let (count, mut share) = (suspects.len(), None);
        for (suspect, left) in suspects.into_iter().zip((1..=count).rev()) {
            (self.progress)(left);
            share = share.or(self.budget.as_ref().map(|budget| {
                let part = budget.left.div_f64(left as f64) / rounds_left;
                LEAST_TIME.max(budget.for_start() + part)
            }));
            // A little more time would seldom change the grade.
            if suspect.time_missed().zip(share).is_some_and(|(had, share)| share < had + had / 2) {
                continue;
            }
            let alone = attempt(self.program, &suspect.test, share)?;
            self.notice(&alone)?;
            if let (Some(budget), End::TooSlow(_)) = (&mut self.budget, &alone.end) {
                budget.left =
                    budget.left.saturating_sub(alone.time.saturating_sub(budget.for_start()));
            }
            suspect.alone = Some(alone);
        }
        Ok(())
    }

    /// Opens the budget at the first hang. A file with no case shows how long the program takes to start.
    fn notice<P: Problem>(&mut self, run: &Attempt<P>) -> Result<(), Error> {
        if let (None, &End::TooSlow(limit)) = (&self.budget, &run.end) {
            let empty = self.program.run(&P::file(&[]), 1 << 20, Duration::MAX)?;
            let left = limit.saturating_mul(HANG_BUDGET);
            self.budget = Some(match empty.end {
                End::TooSlow(_) => Budget { left: limit / 2, start_up: Duration::ZERO },
                _ => Budget { left, start_up: empty.time },
            });
        }
        Ok(())
    }
}

impl<P: Problem> Suspect<P> {
    /// The time that was not enough for it alone.
    fn time_missed(&self) -> Option<Duration> {
        if let End::TooSlow(time) = self.alone.as_ref()?.end { Some(time) } else { None }
    }
}
