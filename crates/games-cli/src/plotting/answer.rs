//! The answer to one question about an instance, in each format.

use anyhow::Result;
use flipull_engine::plotting::{Instance, Lane};
use flipull_search::StopReason;
use games_parse::{counted, escape};
use serde::Serialize;
use serde_json::Value;

use crate::args::plotting::Format;
use crate::output;
use crate::solving::{Figures, Status};

/// The keys of [`Row`], in order. Those of its figures are there only under `--stats`.
const COLUMNS: [&str; 11] = [
    "name",
    "status",
    "fires",
    "lower_bound",
    "shots",
    "best",
    "rows",
    "columns",
    "colours",
    "goal",
    "length",
];
const FIGURES: [&str; 3] = ["seconds", "expansions", "memory"];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Question {
    pub instance: Instance,
    /// That of the plan, unless the shortest is asked for.
    pub length: Option<usize>,
}

#[derive(Clone)]
pub struct Answer {
    pub status: Status,
    /// The plan that was asked for, or else the best that a stopped search had.
    pub shots: Option<Vec<Lane>>,
    pub lower_bound: Option<usize>,
    pub stopped: Option<StopReason>,
}

pub fn csv_header(has_figures: bool) -> Result<String> {
    output::csv_line(columns(has_figures).map(Into::into))
}

fn columns(has_figures: bool) -> impl Iterator<Item = &'static str> {
    COLUMNS.into_iter().chain(FIGURES.into_iter().filter(move |_| has_figures))
}

impl Answer {
    /// To the `question` of the file with this `name`.
    pub fn line(
        &self,
        name: &str,
        question: &Question,
        figures: Option<Figures>,
        format: Format,
    ) -> Result<String> {
        match format {
            Format::Text => Ok(format!("{}: {}\n", escape(name), self.text(question.length))),
            Format::Json => output::json_line(&self.row(name, question, figures)),
            Format::Csv => {
                let columns = columns(figures.is_some());
                let row = serde_json::to_value(self.row(name, question, figures))?;
                output::csv_line(columns.map(|key| cell(&row[key])))
            }
        }
    }

    fn text(&self, length: Option<usize>) -> String {
        match (self.status, length, self.shots.as_deref().map(super::plan)) {
            (Status::Stopped, None, plan) => {
                let best =
                    plan.map(|plan| format!("; the best so far has {plan}")).unwrap_or_default();
                format!(
                    "stopped, at least {}{best}",
                    counted(self.lower_bound.unwrap_or(0), "shot")
                )
            }
            (Status::Stopped, Some(length), _) => format!("stopped for a plan of {length}"),
            (_, None, Some(plan)) => plan,
            (_, None, None) => "unsolvable".into(),
            (_, Some(_), Some(plan)) => format!("satisfiable, {plan}"),
            (_, Some(length), None) => format!("unsatisfiable for a plan of {length}"),
        }
    }

    fn row<'a>(&self, name: &'a str, question: &Question, figures: Option<Figures>) -> Row<'a> {
        let words =
            self.shots.as_ref().map(|shots| Vec::from_iter(shots.iter().map(Lane::to_string)));
        let (shots, best) = if self.stopped.is_some() { (None, words) } else { (words, None) };
        let (Question { instance, length }, grid) = (question, question.instance.rows());
        Row {
            name,
            status: self.status,
            fires: shots.as_ref().map(Vec::len),
            lower_bound: self.lower_bound,
            shots,
            best,
            rows: grid.len(),
            columns: grid[0].len(),
            colours: instance.colors().len(),
            goal: instance.goal(),
            length: *length,
            figures,
        }
    }
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    status: Status,
    fires: Option<usize>,
    lower_bound: Option<usize>,
    shots: Option<Vec<String>>,
    best: Option<Vec<String>>,
    rows: usize,
    columns: usize,
    colours: usize,
    goal: usize,
    length: Option<usize>,
    #[serde(flatten)]
    figures: Option<Figures>,
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(cell)).join(" "),
        number => number.to_string(),
    }
}
