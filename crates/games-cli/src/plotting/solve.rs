//! `games plotting solve`.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Once, OnceLock};

use anyhow::{Result, bail};
use flipull_engine::plotting::Lane;
use flipull_search::plotting::Exact;
use flipull_search::{Finding as _, Options, Outcome, Solver, Stats, StopReason};
use games_parse::escape;

use super::answer::{self, Answer, Question};
use crate::args::plotting::{Format, SolveArgs};
use crate::exit::Exit;
use crate::input::Input;
use crate::pool::{self, Solved};
use crate::solving::{self, Status};
use crate::{output, report};

struct Case {
    name: String,
    question: Question,
    /// Whether an earlier file asked the same.
    is_repeat: bool,
    /// All that ask the same share it. The first fills it in when it is printed.
    answer: Arc<OnceLock<Answer>>,
}

enum Finding {
    /// It is not solved again.
    Repeat,
    Shortest(Outcome<Vec<Lane>>),
    OfLength(Exact),
}

impl Finding {
    fn answer(&self) -> Option<Answer> {
        let (status, shots, lower_bound) = match self {
            Self::Repeat => return None,
            Self::Shortest(Outcome::Optimal(shots)) => {
                (Status::Optimal, Some(shots), Some(shots.len()))
            }
            Self::Shortest(Outcome::Unsolvable) => (Status::Unsolvable, None, None),
            Self::Shortest(Outcome::Stopped { best, lower_bound, .. }) => {
                (Status::Stopped, best.as_ref(), Some(*lower_bound))
            }
            Self::OfLength(Exact::Satisfiable(shots)) => (Status::Satisfiable, Some(shots), None),
            Self::OfLength(Exact::Unsatisfiable) => (Status::Unsatisfiable, None, None),
            Self::OfLength(Exact::Stopped(_)) => (Status::Stopped, None, None),
        };
        Some(Answer { status, shots: shots.cloned(), lower_bound, stopped: self.stop_reason() })
    }
}

impl flipull_search::Finding for Finding {
    fn stop_reason(&self) -> Option<StopReason> {
        match *self {
            Self::Shortest(Outcome::Stopped { reason, .. })
            | Self::OfLength(Exact::Stopped(reason)) => Some(reason),
            _ => None,
        }
    }

    fn after(self, earlier: Self) -> Self {
        match (self, earlier) {
            (Self::Shortest(later), Self::Shortest(earlier)) => {
                Self::Shortest(later.after(earlier))
            }
            (later, _) => later,
        }
    }
}

impl pool::Case for Case {
    type Finding = Finding;

    fn solve(&self, solver: &mut Solver, options: &Options) -> (Finding, Stats) {
        let instance = &self.question.instance;
        let finding = match self.question.length {
            _ if self.is_repeat => return (Finding::Repeat, Stats::default()),
            None => Finding::Shortest(solver.solve_plotting(instance, options)),
            Some(length) => {
                Finding::OfLength(solver.solve_plotting_exactly(instance, length, options))
            }
        };
        (finding, solver.stats())
    }

    fn stop_note(&self, finding: &Finding, reason: StopReason) -> String {
        match (finding, self.question.length) {
            (Finding::Shortest(Outcome::Stopped { lower_bound, .. }), _) => {
                solving::stop_note(reason, *lower_bound, "shot")
            }
            (_, length) => format!("stopped by {reason}, for a plan of {}", length.unwrap_or(0)),
        }
    }

    fn label(&self) -> String {
        escape(&self.name).into()
    }

    fn unit(&self) -> &'static str {
        "shot"
    }
}

pub fn run(SolveArgs { files, exact, length, format, work }: SolveArgs) -> Result<Exit> {
    let files = Input::or_stdin(files);
    let count = (files.len() * length.clone().map_or(1, Iterator::count)) as u64;
    let mut answers = HashMap::new();
    let questions =
        files.into_iter().flat_map(move |input| match questions(&input, exact, length.clone()) {
            Ok(questions) => {
                Vec::from_iter(questions.into_iter().map(|question| Ok((input.stem(), question))))
            }
            Err(fault) => vec![Err(fault)],
        });
    let cases = questions.map(move |named| {
        let (name, question) = named?;
        let is_repeat = answers.contains_key(&question);
        let answer = Arc::clone(answers.entry(question.clone()).or_default());
        Ok(Case { name, question, is_repeat, answer })
    });
    let write = |out: &mut String, solved: &Solved<Case>| {
        let Case { name, question, answer, .. } = &solved.case;
        let answer =
            answer.get_or_init(|| solved.finding.answer().expect("a repeat comes after the first"));
        *out += &answer.line(name, question, work.stats.then(|| solved.into()), format)?;
        Ok(())
    };
    if format == Format::Csv {
        output::print(&answer::csv_header(work.stats)?)?;
    }
    solving::run(Box::new(cases), &work, move || Some(count), write).map(Exit::from)
}

/// One for each of the `lengths`, or else for the file's own if it is `exact`, or else for the shortest plan.
fn questions(
    input: &Input,
    exact: bool,
    lengths: Option<RangeInclusive<usize>>,
) -> Result<Vec<Question>> {
    static IGNORED: Once = Once::new();
    let file = super::read(input)?;
    let lengths = match (lengths, exact, file.steps) {
        (Some(lengths), ..) => lengths.map(Some).collect(),
        (None, true, Some(steps)) => vec![Some(steps.map_err(|error| input.fault(error))?)],
        (None, true, None) => bail!(
            "{}: --exact needs `letting noSteps be ...` in the file, or --length",
            input.name()
        ),
        (None, false, steps) => {
            if steps.is_some() {
                let note = "`noSteps` is ignored, and the fewest shots are found; `--exact` asks for that many";
                IGNORED.call_once(|| report::note(note));
            }
            vec![None]
        }
    };
    Ok(lengths
        .into_iter()
        .map(|length| Question { instance: file.instance.clone(), length })
        .collect())
}
