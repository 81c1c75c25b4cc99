//! Running each case of a file alone, to see which ones a program finishes.
//!
//! Giving each hang the whole time limit would take many minutes. So every case first gets a short run.
//! One that misses it has no verdict yet: it is tried again with the whole limit. If it ends then, the
//! program is only slow, and the short runs are made long enough for it.

use std::time::Duration;

use crate::grade::{Attempt, attempt};
use crate::{Error, Problem, Program, Test};

/// How long a program may hang with no case finished in between, before the other cases that missed their
/// short run are presumed to hang too.
const PATIENCE: Duration = Duration::from_secs(10);
/// CPU time is not measured more finely.
const LEAST_TIME: Duration = Duration::from_millis(30);

/// A case of a file that the program did not finish.
pub(crate) struct Suspect<P: Problem> {
    test: Test<P>,
    /// The longest short run that it has missed.
    missed: Duration,
    /// A run that ended by itself, or had the whole limit.
    pub(crate) verdict: Option<Attempt<P>>,
}

impl<P: Problem> Suspect<P> {
    pub(crate) fn each_of(test: &Test<P>) -> Vec<Self> {
        let suspect =
            |case| Self { test: test.part(&[case]), missed: Duration::ZERO, verdict: None };
        (0..test.cases.len()).map(suspect).collect()
    }

    pub(crate) fn is_silent(&self) -> bool {
        self.verdict.as_ref().is_some_and(|run| run.is_silent)
    }

    /// Gives the time that it took. It has the whole limit, unless `time` is less.
    fn run(
        &mut self,
        program: &mut impl Program,
        time: Option<Duration>,
    ) -> Result<Duration, Error> {
        let short = time.filter(|&time| program.time_limit().is_some_and(|limit| time < limit));
        let run = attempt(program, &self.test, short)?;
        let taken = run.time;
        match short {
            Some(short) if run.end.time_limit().is_some() => self.missed = short,
            _ => self.verdict = Some(run),
        }
        Ok(taken)
    }

    /// Its time, if the program finished it.
    fn time(&self) -> Option<Duration> {
        self.verdict.as_ref().filter(|run| run.is_complete).map(|run| run.time)
    }

    fn is_slow(&self) -> bool {
        !self.missed.is_zero()
    }
}

/// A case that the program finished alone.
pub(crate) struct Finished {
    pub(crate) index: usize,
    /// What it adds to the time of a file.
    pub(crate) time: Duration,
}

/// Those of one file. The quick ones come first, so that a slow case costs no more than a hang would.
pub(crate) fn finished<P: Problem>(suspects: &[Suspect<P>], start_up: Duration) -> Vec<Finished> {
    let timed = |(index, suspect): (usize, &Suspect<P>)| {
        Some(Finished { index, time: suspect.time()?.saturating_sub(start_up) })
    };
    let mut finished = Vec::from_iter(suspects.iter().enumerate().filter_map(timed));
    finished.sort_by_key(|case| suspects[case.index].is_slow());
    finished
}

/// Runs the suspects of all `files`, and gives how long the program takes to start, if its time matters.
/// Unless it `was_too_slow` on a file, every run has the whole limit until one hangs.
pub(crate) fn run<P: Problem>(
    program: &mut impl Program,
    files: &mut [Vec<Suspect<P>>],
    was_too_slow: bool,
    mut progress: impl FnMut(usize),
) -> Result<Duration, Error> {
    let count = files.iter().map(Vec::len).sum::<usize>();
    let mut pace = match program.time_limit() {
        Some(limit) if was_too_slow && count > 0 => {
            Some(Pace::measure::<P>(program, limit, count)?)
        }
        _ => None,
    };
    for (suspect, left) in files.iter_mut().flatten().zip((1..=count).rev()) {
        progress(left);
        let taken = suspect.run(program, pace.as_ref().map(|pace| pace.short))?;
        // A case may hang alone, though a crash before it hid that in its file.
        let hang = suspect.verdict.as_ref().and_then(|run| run.end.time_limit());
        if let (Some(limit), None) = (hang, &pace) {
            pace.insert(Pace::measure::<P>(program, limit, left)?).lose(taken, true);
        }
    }

    let Some(mut pace) = pace else { return Ok(Duration::ZERO) };
    loop {
        let mut open = Vec::from_iter(
            (files.iter_mut().filter(|file| pace.has_room_in(file)).flatten())
                .filter(|suspect| suspect.verdict.is_none()),
        );
        progress(open.len());
        let Some(suspect) = open.iter_mut().min_by_key(|suspect| suspect.missed) else { break };
        let Some(time) = pace.time_after(suspect.missed) else { break };
        let taken = suspect.run(program, Some(time))?;
        match &suspect.verdict {
            Some(run) if run.end.time_limit().is_none() => pace.slow_down(taken, time),
            verdict => pace.lose(taken, verdict.is_some()),
        }
    }
    Ok(pace.start_up)
}

/// How much time the next run gets.
struct Pace {
    limit: Duration,
    /// What the program takes on a file with no case.
    start_up: Duration,
    short: Duration,
    /// What is left of [`PATIENCE`].
    patience: Duration,
    /// Whether a run with the whole limit has shown that the program hangs.
    hangs: bool,
}

impl Pace {
    /// Beside their starts, the first short runs of so many `cases` take one `limit` in all.
    fn measure<P: Problem>(
        program: &mut impl Program,
        limit: Duration,
        cases: usize,
    ) -> Result<Self, Error> {
        let empty = program.run(&P::file(&[]), 1 << 20, None)?;
        let hangs = empty.end.time_limit().is_some();
        let start_up = if hangs { Duration::ZERO } else { empty.time };
        let short = start_up * 3 / 2 + LEAST_TIME.max(limit.div_f64(cases as f64));
        let mut pace = Self { limit, start_up, short, patience: PATIENCE, hangs: false };
        if hangs {
            pace.lose(empty.time, true);
        }
        Ok(pace)
    }

    /// For a case that has `missed` a run of this length, unless it is not worth another.
    fn time_after(&self, missed: Duration) -> Option<Duration> {
        match missed < self.short && !self.patience.is_zero() {
            true => Some(self.short),
            false if !self.hangs => Some(self.limit),
            // What is left may still find a case that is a little slow.
            false => Some(self.patience / 2).filter(|&time| time > 2 * missed),
        }
    }

    /// A case that had missed a short run has ended in `taken`, of the `time` that it had.
    fn slow_down(&mut self, taken: Duration, time: Duration) {
        if time > self.short {
            self.short = self.short.max(2 * taken);
        }
        self.patience = PATIENCE;
    }

    fn lose(&mut self, taken: Duration, had_whole_limit: bool) {
        self.patience = self.patience.saturating_sub(taken);
        self.hangs |= had_whole_limit;
    }

    /// Whether more cases of `file` could count. None can once its slow ones take far more than the limit.
    fn has_room_in<P: Problem>(&self, file: &[Suspect<P>]) -> bool {
        let slow = file.iter().filter(|suspect| suspect.is_slow()).filter_map(Suspect::time);
        slow.map(|time| time.saturating_sub(self.start_up)).sum::<Duration>() / 2 < self.limit
    }
}
