//! `games flipull solve`.

use std::sync::Arc;

use anyhow::{Result, ensure};
use flipull_engine::Reader;
use flipull_search::{Objective, Outcome};

use super::case::{Case, Solved};
use super::cases::Entry;
use super::run_total::RunTotal;
use super::{answer, cases};
use crate::args::flipull::{Format, SolveArgs};
use crate::args::terms;
use crate::exit::Exit;
use crate::input::Input;
use crate::pool::Case as _;
use crate::report;
use crate::solving::{self, End};

pub fn run(mut args: SolveArgs) -> Result<Exit> {
    args.files = Input::or_stdin(args.files);
    ensure!(
        !args.count || args.cost.minimize != Some(Objective::Frames),
        "--count counts the solutions with the fewest fires, and cannot minimise frames"
    );
    ensure!(
        !args.count || matches!(args.format, Format::Contest | Format::Json),
        "--count needs `--format contest` or `--format json`"
    );
    warn_of_traps(&args);

    let mut run_total = args.run.then(RunTotal::new);
    let answer = |out: &mut String, solved: &Solved| {
        if solved.finding.outcome == Outcome::Unsolvable && args.format == Format::Bizhawk {
            report::note(&format!(
                "{}: it cannot be won, so it has no input log",
                solved.case.label()
            ));
        }
        answer::write(
            out,
            solved,
            args.format,
            run_total.as_mut().map(|total| total.add(solved)).transpose()?,
            args.work.stats.then(|| solved.into()),
        )
    };
    let files = args.files.clone();
    let end =
        solving::run(Box::new(all_cases(&args)), &args.work, move || count_cases(&files), answer)?;
    if let Some(total) = run_total.filter(|_| end != End::Interrupted) {
        total.show(args.format)?;
    }
    Ok(end.into())
}

fn warn_of_traps(args: &SolveArgs) {
    if args.files.len() > 1 && args.cost.frames.last_stage && !args.run {
        report::caution(
            "--last-stage times every one of these files as a last stage; `--run` times only the last so",
        );
    }
    if args.files.len() > 1 && args.format == Format::Bizhawk {
        report::caution(
            "paste the stages' logs one by one: the frames between stages are not in them",
        );
    }
}

/// A contest file numbers its own cases. Those that fill a file are numbered through the whole call.
fn all_cases(args: &SolveArgs) -> impl Iterator<Item = Result<Case>> + Send + use<> {
    let &SolveArgs { terms, cost, format, run, count: counts, .. } = args;
    let is_speedrun = run || matches!(format, Format::Rows | Format::Bizhawk);
    let files_after = (0..args.files.len()).rev();
    let numbered =
        args.files.clone().into_iter().zip(files_after).flat_map(move |(input, after)| {
            let (mut cost, file) = (cost, Arc::<str>::from(input.argument()));
            cost.frames.last_stage = if run { after == 0 } else { cost.frames.last_stage };
            (1..).zip(cases::read(input.clone(), terms)).map(move |(number, entry)| {
                let Entry { puzzle, is_whole_file } = entry?;
                if run || format == Format::Bizhawk {
                    terms::timing(&puzzle, if run { "--run" } else { "--format bizhawk" }, &input)?;
                }
                let (puzzle, objective) = cost.apply(puzzle, &input, is_speedrun)?;
                let file = Arc::clone(&file);
                Ok((Case { file, number, puzzle, objective, counts }, is_whole_file))
            })
        });
    let mut whole_files = 0;
    numbered.map(move |case: Result<(Case, bool)>| {
        let (mut case, is_whole_file) = case?;
        if is_whole_file {
            whole_files += 1;
            case.number = whole_files;
        }
        Ok(case)
    })
}

/// Only ordinary files can be read twice.
fn count_cases(files: &[Input]) -> Option<u64> {
    let count = |input: &Input| {
        input.path().filter(|path| path.is_file())?;
        Some(Reader::new(input.open().ok()?).flatten().count() as u64)
    };
    files.iter().map(count).sum()
}
