//! Finding a smallest valid input that a program still fails on.
//!
//! Cases are dropped first, as in delta debugging. Changing a case a little at a time can get stuck
//! on a big board, so many fresh small cases are tried next. Then each case that is left is made
//! simpler, for as long as that keeps the failure. So is the closing line.

use std::io;
use std::time::Duration;

use flipull_search::{Options, Solver};
use games_parse::quote;

use crate::grade::grade;
use crate::{End, Error, Failure, Grade, Problem, Program, Run, Test};

/// Fresh cases are run this many at once, which any valid file has room for.
const BATCH: usize = 50;

/// Runs `program` on ever smaller inputs, and returns the last that it failed on. Once the program has taken
/// `patience` in all, so that a busy machine changes nothing, it starts at most one more run. It starts none on a
/// case outside the statement's limits that `failure` did not have.
///
/// # Errors
/// If the program cannot be run.
pub fn shrink<P: Problem>(
    program: &mut impl Program,
    failure: Failure<P>,
    patience: Duration,
) -> Result<Failure<P>, Error> {
    let has_guess = failure.has_guess();
    let limit = program.time_limit().filter(|_| failure.grade == Grade::TooSlow);
    let mut shrinker = Shrinker {
        program: Timed { program, limit, spent: Duration::ZERO },
        solver: Solver::default(),
        best: failure,
        needs_company: false,
        is_plain: true,
        patience,
    };
    if let Some(case) = shrinker.best.cases.get(shrinker.best.index) {
        let mut fresh: Vec<_> = P::small_cases(case)
            .into_iter()
            .filter_map(|case| Some((P::size(&case)?, case)))
            .collect();
        fresh.sort_by(|a, b| a.0.cmp(&b.0));
        // A program that hangs on everything takes its whole time for each run, so it gets just one.
        let smallest = Vec::from_iter(fresh.first().map(|(_, case)| case.clone()));
        let mut fails_at_once = shrinker.fails_on(smallest.clone())?;
        if !fails_at_once && P::plain_file(&[]) != P::file(&[]) {
            shrinker.is_plain = false;
            fails_at_once = shrinker.fails_on(smallest)?;
        }
        if !fails_at_once {
            shrinker.drop_cases()?;
            shrinker.try_fresh(fresh)?;
        }
        if !fails_at_once || shrinker.best.grade != Grade::TooSlow {
            while shrinker.simplify()? {}
        }
    }
    let is_shrunk = shrinker.program.spent < patience;
    let needs_closing_line = shrinker.needs_closing_line()?;
    let mut best = Failure { is_shrunk, ..shrinker.best };
    // On a small case, a guess can fit by chance.
    if !has_guess {
        best.drop_guess();
    }
    if needs_closing_line {
        let [plain, usual] = [P::plain_file(&[]), P::file(&[])].map(|line| quote(line.trim_end()));
        best.message += &format!(
            "\nIt is right if the closing line is {plain}. But only that line's first number counts, \
             so {usual} closes a file too."
        );
    } else if shrinker.needs_company && best.cases.len() > 1 {
        best.message += "\nIt gets the case right alone, and fails only on a file of several.";
    }
    Ok(best)
}

/// The program, and the time that it has taken.
struct Timed<'a, R> {
    program: &'a mut R,
    /// The one that it has missed. Shrinking a slow input would end at one that misses it by a hair, and passes the
    /// next time. So the program gets a fifth more, and must miss that.
    limit: Option<Duration>,
    spent: Duration,
}

impl<R: Program> Program for Timed<'_, R> {
    fn time_limit(&self) -> Option<Duration> {
        self.program.time_limit()
    }

    fn run(&mut self, input: &str, most_bytes: usize, time: Option<Duration>) -> io::Result<Run> {
        let time = self.limit.map(|limit| limit.saturating_add(limit / 5)).or(time);
        let mut run = self.program.run(input, most_bytes, time)?;
        if let (End::TooSlow(missed) | End::Asleep(missed), Some(limit)) =
            (&mut run.end, self.limit)
        {
            *missed = limit;
        }
        self.spent += run.time;
        Ok(run)
    }
}

struct Shrinker<'a, P: Problem, R> {
    program: Timed<'a, R>,
    solver: Solver,
    best: Failure<P>,
    /// The case that failed has passed alone.
    needs_company: bool,
    /// Whether inputs get the plain closing line.
    is_plain: bool,
    patience: Duration,
}

impl<P: Problem, R: Program> Shrinker<'_, P, R> {
    /// A case that cannot be solved now is no use, and must not cost the mark.
    fn test(&mut self, cases: Vec<P::Case>) -> Option<Test<P>> {
        let test = Test::solved_by(&mut self.solver, cases, &Options::default()).ok()?;
        Some(if self.is_plain { test.with_plain_closing_line() } else { test })
    }

    fn failure_on(&mut self, cases: Vec<P::Case>) -> Result<Option<Failure<P>>, Error> {
        if cases.is_empty() || self.program.spent >= self.patience {
            return Ok(None);
        }
        let Some(test) = self.test(cases) else { return Ok(None) };
        Ok(grade(&mut self.program, &test)?.failure)
    }

    /// Gives the best the plain closing line if it still fails then, and tells whether it passes instead.
    fn needs_closing_line(&mut self) -> Result<bool, Error> {
        if self.best.input == P::plain_file(&self.best.cases) {
            return Ok(false);
        }
        self.is_plain = true;
        let Some(test) = self.test(self.best.cases.clone()) else { return Ok(false) };
        let Some(failure) = grade(&mut self.program, &test)?.failure else { return Ok(true) };
        self.best = failure;
        Ok(false)
    }

    /// If so, that is the new best.
    fn fails_on(&mut self, cases: Vec<P::Case>) -> Result<bool, Error> {
        Ok(self.failure_on(cases)?.map(|failure| self.best = failure).is_some())
    }

    fn drop_cases(&mut self) -> Result<(), Error> {
        let (cases, index) = (self.best.cases.clone(), self.best.index);
        let is_late = self.program.spent >= self.patience;
        if is_late || cases.len() == 1 || self.fails_on(vec![cases[index].clone()])? {
            return Ok(());
        }
        self.needs_company = true;
        let mut run = cases.len();
        while run > 1 {
            run = run.div_ceil(2);
            for start in (0..self.best.cases.len()).step_by(run).rev() {
                let mut fewer = self.best.cases.clone();
                fewer.drain(start..fewer.len().min(start + run));
                self.fails_on(fewer)?;
            }
        }
        Ok(())
    }

    /// Takes the first of `fresh`, which is in order, that is smaller than the best and fails alone.
    fn try_fresh(&mut self, mut fresh: Vec<(P::Size, P::Case)>) -> Result<(), Error> {
        if let [case] = &self.best.cases[..]
            && let Some(size) = P::size(case)
        {
            fresh.retain(|(other, _)| *other < size);
        }
        for batch in fresh.chunks(BATCH) {
            // The rest of the time is for simplifying.
            if self.program.spent > self.patience / 2 {
                break;
            }
            let failure = self.failure_on(batch.iter().map(|(_, case)| case.clone()).collect())?;
            if let Some(failure) = failure
                && self.fails_on(vec![batch[failure.index].1.clone()])?
            {
                break;
            }
        }
        Ok(())
    }

    /// Tries each variant of each case, and tells whether any was kept.
    fn simplify(&mut self) -> Result<bool, Error> {
        let mut has_shrunk = false;
        for index in 0..self.best.cases.len() {
            let (mut variants, mut next) = (P::variants(&self.best.cases[index]), 0);
            let mut size = P::size(&self.best.cases[index]);
            while let Some(variant) =
                variants.get(next).filter(|_| self.program.spent < self.patience)
            {
                let smaller = P::size(variant)
                    .filter(|smaller| size.as_ref().is_none_or(|size| smaller < size));
                let mut cases = self.best.cases.clone();
                cases[index] = variant.clone();
                if smaller.is_some() && self.fails_on(cases)? {
                    // The variants before this one have just passed, so they wait for the next round.
                    (variants, size, has_shrunk) =
                        (P::variants(&self.best.cases[index]), smaller, true);
                } else {
                    next += 1;
                }
            }
        }
        Ok(has_shrunk)
    }
}
