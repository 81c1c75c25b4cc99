//! Grading one run of a program, case by case.

use std::time::Duration;
use std::{fmt, io};

use flipull_search::{Options, Solver, StopReason};
use games_parse::{Verdict, escape};

use crate::{End, Problem, Program, Run};

/// A program may print this much more than the right answers.
const SPARE_BYTES: usize = 1 << 20;
/// How the checker's guess at a cause starts.
const GUESS: &str = "\nThis answer would be right";

/// Why there is no grade. None of these is the program's fault.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The program could not be started, or the run was cancelled.
    #[error("it cannot be started")]
    Run(#[from] io::Error),
    /// The search for a right answer stopped.
    #[error("{reason} stopped the search for the answer to case {case}")]
    Stopped {
        /// The case, from 1.
        case: usize,
        /// What stopped it.
        reason: StopReason,
    },
    /// A search for a case to deal stopped.
    #[error("{0} stopped the dealing of cases")]
    DealingStopped(StopReason),
    /// The checker could not judge.
    #[error("jury fault: {0}")]
    Jury(String),
}

/// What a program did with a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// Its answer is right.
    Right,
    /// Its answer can be read, and is wrong.
    Wrong,
    /// Its answer is missing, or does not have the form of one.
    Unreadable,
    /// It crashed.
    Crashed,
    /// Its time ran out.
    TooSlow,
    /// It took more memory than it may.
    OutOfMemory,
}

impl Grade {
    /// Every grade.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [
            Self::Right,
            Self::Wrong,
            Self::Unreadable,
            Self::Crashed,
            Self::TooSlow,
            Self::OutOfMemory,
        ]
        .into_iter()
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Unreadable => "unreadable",
            Self::Crashed => "crashed",
            Self::TooSlow => "too slow",
            Self::OutOfMemory => "out of memory",
        })
    }
}

/// The cases of one input, with their right answers.
#[derive(Clone, Debug)]
pub struct Test<P: Problem> {
    pub(crate) cases: Vec<P::Case>,
    /// Without their titles.
    answers: Vec<String>,
    /// What the program reads.
    input: String,
}

impl<P: Problem> Test<P> {
    /// Solves `cases`, also on any threads that `options` has spare.
    ///
    /// # Errors
    /// If `options` stop a search.
    pub fn new(cases: Vec<P::Case>, options: &Options) -> Result<Self, Error> {
        Self::solved_by(&mut Solver::default(), cases, options)
    }

    pub(crate) fn solved_by(
        solver: &mut Solver,
        cases: Vec<P::Case>,
        options: &Options,
    ) -> Result<Self, Error> {
        Ok(Self { answers: P::answers(&cases, solver, options)?, input: P::file(&cases), cases })
    }

    pub(crate) fn with_plain_closing_line(self) -> Self {
        Self { input: P::plain_file(&self.cases), ..self }
    }

    /// The text of a right output.
    pub fn answer(&self) -> String {
        let answers = (1..).zip(&self.cases).zip(&self.answers);
        answers.map(|((number, case), answer)| P::title(number, case) + answer).collect()
    }

    /// The test that has only the cases with these indices.
    pub(crate) fn part(&self, indices: &[usize]) -> Self {
        let pair = |&index: &usize| (self.cases[index].clone(), self.answers[index].clone());
        let (cases, answers): (Vec<_>, _) = indices.iter().map(pair).unzip();
        Self { input: P::file(&cases), cases, answers }
    }

    /// Judges `words` as the answer to the case with this index.
    fn grade_case(&self, index: usize, words: &[&str]) -> Grade {
        let case = &self.cases[index];
        let (text, first_title) = (words.join(" "), P::title(1, case));
        // The case is judged alone, so a right title becomes that of case 1.
        let title = P::title(index + 1, case).replace('\n', " ");
        let Some(rest) = text.strip_prefix(&title) else { return Grade::Wrong };
        let (output, answer) = (first_title.clone() + rest, first_title + &self.answers[index]);
        match P::check(&P::file(std::slice::from_ref(case)), output.as_bytes(), &answer) {
            Verdict::Accepted(_) => Grade::Right,
            Verdict::Wrong(_) => Grade::Wrong,
            _ => Grade::Unreadable,
        }
    }
}

/// How a program did on a [`Test`].
#[derive(Clone, Debug)]
pub struct Report<P: Problem> {
    /// One for each case.
    pub grades: Vec<Grade>,
    /// The first thing that went wrong, if any did.
    pub failure: Option<Failure<P>>,
    /// How many cases count as too slow without a run of the whole limit, since the program hung on others.
    pub presumed: usize,
    /// Whether the program ended by itself with no output, on every case and on the statement's sample. It may
    /// never have run, so its grades are no mark.
    pub is_silent: bool,
}

impl<P: Problem> Default for Report<P> {
    fn default() -> Self {
        Self { grades: Vec::new(), failure: None, presumed: 0, is_silent: false }
    }
}

impl<P: Problem> Report<P> {
    /// How many cases have `grade`.
    pub fn count(&self, grade: Grade) -> usize {
        self.grades.iter().filter(|&&other| other == grade).count()
    }
}

/// An input that a program fails on.
#[derive(Clone, Debug)]
pub struct Failure<P: Problem> {
    /// The text of the input.
    pub input: String,
    /// Its cases.
    pub cases: Vec<P::Case>,
    /// The index of the first that is not right.
    pub index: usize,
    /// Its grade.
    pub grade: Grade,
    /// The cause, fit for a terminal.
    pub message: String,
    /// The program's words for that case, with a space between.
    pub claim: String,
    /// All that the program printed, not yet escaped.
    pub output: String,
    /// A right output.
    pub answer: String,
    /// Whether [`shrink`](crate::shrink()) ran out of things to try, and not out of time.
    pub is_shrunk: bool,
}

impl<P: Problem> Failure<P> {
    /// Whether the message ends with a guess at the cause.
    pub(crate) fn has_guess(&self) -> bool {
        self.message.contains(GUESS)
    }

    /// For a guess that does not explain the program's other answers.
    pub(crate) fn drop_guess(&mut self) {
        self.message.truncate(self.message.find(GUESS).unwrap_or(self.message.len()));
    }
}

/// Runs `program` once. If it does not end well, every case gets the grade of that end, since what it had
/// printed by then depends on its buffers. Unless the whole run is right, some case is not. To give marks, use
/// [`grade_each_case`](crate::grade_each_case).
pub(crate) fn grade<P: Problem>(
    program: &mut impl Program,
    test: &Test<P>,
) -> Result<Report<P>, Error> {
    Ok(attempt(program, test, None)?.report)
}

/// One run, graded.
pub(crate) struct Attempt<P: Problem> {
    pub(crate) report: Report<P>,
    pub(crate) end: End,
    /// It ended well, with one answer for each case.
    pub(crate) is_complete: bool,
    pub(crate) time: Duration,
    pub(crate) is_silent: bool,
}

/// `time` is as for [`Program::run`].
pub(crate) fn attempt<P: Problem>(
    program: &mut impl Program,
    test: &Test<P>,
    time: Option<Duration>,
) -> Result<Attempt<P>, Error> {
    let answer = test.answer();
    let most_bytes = 2 * answer.len() + SPARE_BYTES;
    let run = program.run(&test.input, most_bytes, time)?;
    let output = String::from_utf8_lossy(&run.output);
    let words: Vec<&str> = output.split_whitespace().collect();
    let claims = claims::<P>(&words);
    let is_complete = run.end == End::Done && claims.len() == test.cases.len();
    let (grades, mut fault) = match cut_short(&run) {
        Some((grade, message)) => {
            // The first case without an answer is a good guess at the cause.
            let index = claims.len().min(test.cases.len().saturating_sub(1));
            (vec![grade; test.cases.len()], Some(Fault { index, grade, message }))
        }
        None => judge(test, &claims, P::check(&test.input, &run.output, &answer))?,
    };
    // A program may report an error and still end well, as Java does for one in a second thread.
    if let Some(Fault { grade: Grade::Unreadable, message, .. }) = &mut fault
        && run.end == End::Done
        && (run.output.is_empty() || !run.complaint.is_empty())
    {
        *message += &format!("\nIt ended with exit status: 0{}", indented(&run.complaint));
    }
    let failure = fault.map(|Fault { index, grade, message }| Failure {
        input: test.input.clone(),
        cases: test.cases.clone(),
        index,
        grade,
        message,
        claim: claims.get(index).map_or(String::new(), |words| words.join(" ")),
        output: output.to_string(),
        answer,
        is_shrunk: false,
    });
    Ok(Attempt {
        report: Report { grades, failure, ..Report::default() },
        is_complete,
        time: run.time,
        is_silent: run.is_silent(),
        end: run.end,
    })
}

/// The first case of a run that is not right.
struct Fault {
    index: usize,
    grade: Grade,
    message: String,
}

/// For a run that ended well, and got this `verdict` as a whole.
fn judge<P: Problem>(
    test: &Test<P>,
    claims: &[&[&str]],
    verdict: Verdict,
) -> Result<(Vec<Grade>, Option<Fault>), Error> {
    let (grade, message) = match verdict {
        Verdict::Accepted(_) => return Ok((vec![Grade::Right; test.cases.len()], None)),
        Verdict::Wrong(why) => (Grade::Wrong, why),
        Verdict::Unreadable(why) => (Grade::Unreadable, why),
        Verdict::JuryFault(why) => return Err(Error::Jury(why)),
    };
    let grade_of =
        |index| claims.get(index).map_or(Grade::Unreadable, |words| test.grade_case(index, words));
    let mut grades: Vec<Grade> = (0..test.cases.len()).map(grade_of).collect();
    let first_bad = grades.iter().position(|&grade| grade != Grade::Right);
    let index = first_bad.unwrap_or(grades.len().saturating_sub(1));
    if let Some(first) = grades.get_mut(index) {
        *first = grade;
    }
    Ok((grades, Some(Fault { index, grade, message })))
}

/// The words of each answer.
fn claims<'a, P: Problem>(words: &'a [&'a str]) -> Vec<&'a [&'a str]> {
    let starts: Vec<usize> =
        (0..words.len()).filter(|&start| P::starts_answer(&words[start..])).collect();
    let ends = starts.iter().skip(1).copied().chain([words.len()]);
    starts.iter().zip(ends).map(|(&start, end)| &words[start..end]).collect()
}

/// The grade and the cause, if `run` did not end well.
fn cut_short(run: &Run) -> Option<(Grade, String)> {
    Some(match &run.end {
        End::Done => return None,
        End::Crashed(how) => {
            (Grade::Crashed, format!("it ended with {how}{}", indented(&run.complaint)))
        }
        End::TooSlow(limit) => (Grade::TooSlow, format!("it needed more than {limit:?}")),
        End::Asleep(limit) => {
            (Grade::TooSlow, format!("it was still asleep or waiting after twice its {limit:?}"))
        }
        End::OutOfMemory(bytes) => {
            (Grade::OutOfMemory, format!("it needed more than {} MiB", bytes >> 20))
        }
        End::Flooded => {
            (Grade::Unreadable, "it printed over 1 MiB more than the answers take".into())
        }
    })
}

/// Each line of `complaint`, after a line end.
fn indented(complaint: &[u8]) -> String {
    let line = |line: &str| format!("\n  {}", escape(&line.replace('\t', "    ")));
    String::from_utf8_lossy(complaint).lines().map(line).collect()
}
