//! `games plotting solve`.

use std::collections::HashMap;
use std::fmt::Write;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail};
use flipull_engine::plotting::{Instance, Lane};
use flipull_search::Outcome;
use flipull_search::plotting::Exact;
use flipull_search::{Options, Solver, Stats, StopReason};
use games_parse::{counted, escape};
use serde::Serialize;

use crate::args::common::ReportFormat;
use crate::args::plotting::SolveArgs;
use crate::exit::Exit;
use crate::input::Input;
use crate::pool::{self, Solved};
use crate::solving::{self, Figures, Status};
use crate::{output, report};

/// An instance, and under `--exact` the length of the plan.
type Question = (Instance, Option<usize>);

struct Case {
    name: String,
    question: Question,
    /// Whether an earlier file asked the same.
    is_repeat: bool,
    /// All that ask the same share it. The first fills it in when it is printed.
    answer: Arc<OnceLock<Answer>>,
}

#[derive(Clone)]
struct Answer {
    status: Status,
    /// The plan that was asked for, or else the best that a stopped search had.
    shots: Option<Vec<Lane>>,
    lower_bound: Option<usize>,
    stopped: Option<StopReason>,
}

impl pool::Case for Case {
    /// A repeat is not solved.
    type Finding = Option<Answer>;

    fn solve(&self, solver: &mut Solver, options: Options) -> (Option<Answer>, Stats) {
        let (status, shots, lower_bound, stopped) = match &self.question {
            _ if self.is_repeat => return (None, Stats::default()),
            (instance, None) => match solver.solve_plotting(instance, &options) {
                Outcome::Optimal(shots) => {
                    (Status::Optimal, Some(shots.clone()), Some(shots.len()), None)
                }
                Outcome::Unsolvable => (Status::Unsolvable, None, None, None),
                Outcome::Stopped { reason, best, lower_bound, .. } => {
                    (Status::Stopped, best, Some(lower_bound), Some(reason))
                }
            },
            (instance, Some(length)) => {
                match solver.solve_plotting_exactly(instance, *length, &options) {
                    Exact::Satisfiable(shots) => (Status::Satisfiable, Some(shots), None, None),
                    Exact::Unsatisfiable => (Status::Unsatisfiable, None, None, None),
                    Exact::Stopped(reason) => (Status::Stopped, None, None, Some(reason)),
                }
            }
        };
        (Some(Answer { status, shots, lower_bound, stopped }), solver.stats())
    }

    fn stop_reason(answer: &Option<Answer>) -> Option<StopReason> {
        answer.as_ref()?.stopped
    }

    fn stop_note(&self, _: &Option<Answer>, reason: StopReason, bound: usize) -> String {
        match self.question {
            (_, Some(_)) => format!("stopped by {reason}"),
            (_, None) => solving::stop_note(reason, bound, "shot"),
        }
    }

    fn label(&self) -> String {
        escape(&self.name).into()
    }

    fn unit(&self) -> &'static str {
        "shot"
    }
}

pub fn run(args: SolveArgs) -> Result<Exit> {
    let files = Input::or_stdin(args.files);
    let (count, mut answers, mut has_noted) = (files.len() as u64, HashMap::new(), false);
    let cases = files.into_iter().map(move |input| {
        let file = super::read(&input)?;
        let length = match (args.exact, file.steps) {
            (true, Some(steps)) => Some(steps.map_err(|error| input.fault(error))?),
            (true, None) => bail!("{}: --exact needs `letting noSteps be ...` in the file", input.name()),
            (false, steps) => {
                if steps.is_some() && !std::mem::replace(&mut has_noted, true) {
                    report::note("`noSteps` is ignored, and the fewest shots are found; `--exact` asks for that many");
                }
                None
            }
        };
        let question = (file.instance, length);
        let is_repeat = answers.contains_key(&question);
        let answer = Arc::clone(answers.entry(question.clone()).or_default());
        Ok(Case { name: input.stem(), question, is_repeat, answer })
    });
    let write = |out: &mut String, solved: &Solved<Case>| {
        let first = || solved.finding.clone().expect("a repeat comes after the first");
        let answer = solved.case.answer.get_or_init(first);
        Ok(match args.format {
            ReportFormat::Text => {
                writeln!(out, "{}: {}", escape(&solved.case.name), text(&solved.case, answer))
            }
            ReportFormat::Json => {
                out.write_str(&json(&solved.case, answer, args.work.stats.then(|| solved.into()))?)
            }
        }?)
    };
    solving::run(Box::new(cases), &args.work, move || Some(count), write).map(Exit::from)
}

fn text(case: &Case, answer: &Answer) -> String {
    let plan = answer.shots.as_deref().map(super::plan);
    match (answer.status, case.question.1, plan) {
        (Status::Stopped, None, plan) => {
            let best = plan.map(|plan| format!("; the best so far has {plan}")).unwrap_or_default();
            format!("stopped, at least {}{best}", counted(answer.lower_bound.unwrap_or(0), "shot"))
        }
        (Status::Stopped, Some(_), _) => "stopped".into(),
        (_, None, Some(plan)) => plan,
        (_, None, None) => "unsolvable".into(),
        (_, Some(_), Some(plan)) => format!("satisfiable, {plan}"),
        (_, Some(length), None) => format!("unsatisfiable for a plan of {length}"),
    }
}

fn json(case: &Case, answer: &Answer, figures: Option<Figures>) -> Result<String> {
    #[derive(Serialize)]
    struct Json<'a> {
        name: &'a str,
        status: Status,
        fires: Option<usize>,
        lower_bound: Option<usize>,
        shots: Option<Vec<String>>,
        best: Option<Vec<String>>,
        #[serde(flatten)]
        figures: Option<Figures>,
    }
    let words =
        answer.shots.as_ref().map(|shots| Vec::from_iter(shots.iter().map(Lane::to_string)));
    let (shots, best) = if answer.stopped.is_some() { (None, words) } else { (words, None) };
    let (name, fires, &Answer { status, lower_bound, .. }) =
        (&case.name, shots.as_ref().map(Vec::len), answer);
    output::json_line(&Json { name, status, fires, lower_bound, shots, best, figures })
}
