//! A Kattis problem package that needs nothing but a C++ compiler. Its sources are in `package/`.

use flipull_search::{Options, Solver};
use games_parse::Dice;

use crate::{Error, Problem, Shell, Test, statement};

/// In seconds, for each file.
const TIME_LIMIT: u32 = 4;
/// In MiB.
const MEMORY_LIMIT: u64 = Shell::DEFAULT_MEMORY_LIMIT >> 20;
/// The legacy form cannot state a time limit. problemtools takes this many times that of the slowest
/// accepted solution, rounded up. So `package/slowest.hpp` makes one take just that long.
const TIME_MULTIPLIER: u32 = 2;

/// The files of `package/`, by their paths there.
macro_rules! sources {
    ($($path:literal),+ $(,)?) => {
        &[$(($path, include_str!(concat!("../package/", $path)))),+]
    };
}

const SOURCES: &[(&str, &str)] = sources![
    "checking.hpp",
    "slowest.hpp",
    "text.hpp",
    "validating.hpp",
    "colorville/accepted.cpp",
    "colorville/checker.cpp",
    "colorville/rules.hpp",
    "colorville/sample.ans",
    "colorville/sample.in",
    "colorville/statement.tex",
    "colorville/validator.cpp",
    "flipull/a_star.hpp",
    "flipull/accepted.cpp",
    "flipull/bound.hpp",
    "flipull/checker.cpp",
    "flipull/plain.cpp",
    "flipull/plays.hpp",
    "flipull/rules.hpp",
    "flipull/sample.ans",
    "flipull/sample.in",
    "flipull/statement.tex",
    "flipull/validator.cpp",
];

/// A version of the package format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spec {
    /// `legacy`, which DOMjudge and problemtools read.
    Legacy,
    /// `2025-09`, which BAPCtools reads.
    V2025_09,
}

/// What differs between the games' packages.
#[derive(Debug)]
pub struct Materials<Case> {
    pub(crate) name: &'static str,
    pub(crate) source: &'static str,
    /// The cases of each file in the groups `easy`, `corner` and `hard`.
    pub(crate) easy: Vec<Vec<Case>>,
    pub(crate) corner: Vec<Vec<Case>>,
    pub(crate) hard: Vec<Vec<Case>>,
    /// The right program that each wrong one is made from.
    pub(crate) plain: &'static str,
    pub(crate) mistakes: &'static [Mistake],
}

/// A wrong solution: its name, what it gets wrong, and the text that it has in place of the right.
#[derive(Debug)]
pub(crate) struct Mistake {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) right: &'static str,
    pub(crate) wrong: &'static str,
}

/// The path and the text of each file of the package. `seed` picks its secret data, and no file shows
/// it. Whoever can guess it can make that data, so take it at random. The answers are found under `options`.
///
/// # Errors
/// If a search stops.
pub fn package<P: Problem>(
    spec: Spec,
    seed: u64,
    options: &Options,
) -> Result<Vec<(String, String)>, Error> {
    let dice = &mut Dice::new(seed);
    let materials = P::materials(dice)?;
    let folder = materials.name.to_lowercase();
    let own = |name: &str| whole(&format!("{folder}/{name}"), &mut Vec::new());
    let (statement, checker) = match spec {
        Spec::Legacy => ("problem_statement", "output_validators/checker"),
        Spec::V2025_09 => ("statement", "output_validator"),
    };
    let mut files = vec![
        ("problem.yaml".into(), settings(&materials, spec, dice)),
        (format!("{statement}/problem.en.tex"), own("statement.tex")),
        (format!("{checker}/checker.cpp"), own("checker.cpp")),
        ("input_validators/validator/validator.cpp".into(), own("validator.cpp")),
        ("submissions/accepted/accepted.cpp".into(), own("accepted.cpp")),
        ("data/sample/1.in".into(), own("sample.in")),
        ("data/sample/1.ans".into(), own("sample.ans")),
    ];
    if spec == Spec::Legacy {
        let slowest = whole("slowest.hpp", &mut Vec::new()) + "\n" + &own("accepted.cpp");
        let text = statement::plain_text(&own("statement.tex"));
        let limits = format!("Each input file has {TIME_LIMIT} seconds and {MEMORY_LIMIT} MiB.");
        files.extend([
            ("submissions/accepted/slowest.cpp".into(), slowest),
            // problemtools prints this in the statement.
            (".timelimit".into(), format!("{TIME_LIMIT}\n")),
            // DOMjudge reads these two.
            ("domjudge-problem.ini".into(), format!("timelimit = {TIME_LIMIT}\n")),
            ("problem.txt".into(), format!("{text}\n{limits}\n")),
        ]);
    } else {
        let flags = |group| {
            (
                format!("data/{group}/test_group.yaml"),
                "output_validator_args: [case_sensitive]\n".into(),
            )
        };
        // BAPCtools tries outputs of its own, with the arguments of the last group.
        files.extend(["sample", "secret", "valid_output"].map(flags));
    }
    for Mistake { name, about, right, wrong } in materials.mistakes {
        let plain = own(materials.plain);
        assert!(plain.contains(right), "the mistake {name} must find its place");
        let text = format!("// WRONG: {about}\n//\n{}", plain.replacen(right, wrong, 1));
        files.push((format!("submissions/wrong_answer/{name}.cpp"), text));
    }
    let solver = &mut Solver::default();
    let Materials { easy, corner, hard, .. } = materials;
    for (group, inputs) in [("easy", easy), ("corner", corner), ("hard", hard)] {
        for (number, cases) in (1..).zip(inputs) {
            let path = format!("data/secret/{group}/{number}");
            files.push((format!("{path}.in"), P::file(&cases)));
            files.push((
                format!("{path}.ans"),
                Test::<P>::solved_by(solver, cases, options)?.answer(),
            ));
        }
    }
    Ok(files)
}

fn settings<Case>(
    Materials { name, source, .. }: &Materials<Case>,
    spec: Spec,
    dice: &mut Dice,
) -> String {
    let uuid =
        uuid::Builder::from_random_bytes([(); 16].map(|()| dice.below(256) as u8)).into_uuid();
    let common = format!("name: {name}\nuuid: {uuid}\nsource: {source}\n");
    let limits = format!("limits:\n  memory: {MEMORY_LIMIT}\n");
    match spec {
        Spec::Legacy => {
            format!("{common}validation: custom\n{limits}  time_multiplier: {TIME_MULTIPLIER}\n")
        }
        Spec::V2025_09 => format!(
            "problem_format_version: 2025-09\ntype: pass-fail\n{common}{limits}  time_limit: {TIME_LIMIT}\n"
        ),
    }
}

/// The source at `path`, with each of our headers that is not yet `seen` in place of its `#include`.
fn whole(path: &str, seen: &mut Vec<String>) -> String {
    let (_, text) = SOURCES.iter().find(|(name, _)| *name == path).expect("every source is listed");
    let folder = path.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/"));
    let mut joined = String::new();
    for line in text.lines().filter(|&line| line != "#pragma once") {
        let Some(name) = line.strip_prefix("#include \"").and_then(|rest| rest.strip_suffix('"'))
        else {
            joined = joined + line + "\n";
            continue;
        };
        let header = name.strip_prefix("../").map_or(format!("{folder}{name}"), Into::into);
        if !seen.contains(&header) {
            seen.push(header.clone());
            joined = joined + &whole(&header, seen);
        }
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slowest_solution_leads_to_the_stated_time_limit() {
        let source = whole("slowest.hpp", &mut Vec::new());
        let (_, rest) = source.split_once("DAWDLE_SECONDS = ").unwrap();
        let seconds: f64 = rest.split_once(';').unwrap().0.parse().unwrap();
        assert_eq!((seconds * f64::from(TIME_MULTIPLIER)).ceil(), f64::from(TIME_LIMIT));
    }
}
