//! Judging a contestant's output.

use std::io::Read;

use flipull_engine::contest::Answers;
use flipull_engine::{Format, Goal, Mode, Puzzle, Reader, Verdict};
use games_parse::{counted, escape};

use super::sheet::{Length, Sheet, replay};
use crate::options::{Objective, Options};
use crate::outcome::{Outcome, StopReason};
use crate::solver::Solver;

/// Replays each solution in `output`, and compares its length with the optimum.
///
/// The jury's `answer`, if there is one, is judged likewise. A fault in it or in `input` outranks any in
/// `output`. Where `options` stop a search, the jury's length stands for the optimum, and the verdict
/// says so. With no `answer`, such a stop is the jury's fault.
///
/// ```
/// use flipull_engine::{Goal, Verdict};
///
/// let input = "2 1 O Tiny  OO XO  r1 r2 c1 c2 X X X X X X X X".as_bytes();
/// let output = "Case 1: Tiny\n2\n4 3\n".as_bytes();
/// let options = flipull_search::Options::default();
/// let verdict = flipull_search::check(input, output, None::<&[u8]>, Goal::Reach, &options);
/// assert!(matches!(verdict, Verdict::Accepted(_)));
/// ```
pub fn check(
    input: impl Read,
    output: impl Read,
    answer: Option<impl Read>,
    goal: Goal,
    options: &Options,
) -> Verdict {
    check_in(Mode::Forgiving, input, output, answer, goal, options)
}

/// As [`check`], for an `input` that is read in this `mode`.
pub fn check_in(
    mode: Mode,
    mut input: impl Read,
    output: impl Read,
    answer: Option<impl Read>,
    goal: Goal,
    options: &Options,
) -> Verdict {
    let (input, jury) = (Reader::with_mode(&mut input as _, mode), answer.map(Answers::of_jury));
    Judge::new(options).verdict(input, Answers::of_contestant(output), jury, goal)
}

/// As [`check`], for `optima` that a search has proven already, so that none is repeated.
pub fn check_against(
    mut input: impl Read,
    output: impl Read,
    optima: impl Read,
    goal: Goal,
) -> Verdict {
    let judge = Judge { is_jury_proven: true, ..Judge::new(&Options::default()) };
    judge.verdict(
        Reader::new(&mut input),
        Answers::of_contestant(output),
        Some(Answers::of_jury(optima)),
        goal,
    )
}

struct Judge {
    solver: Solver,
    options: Options,
    is_jury_proven: bool,
    /// What stopped the search, for each case in which the jury had to be trusted.
    stops: Vec<StopReason>,
}

impl Judge {
    fn new(options: &Options) -> Self {
        let options = options.clone().with_objective(Objective::Fires);
        Self { solver: Solver::default(), options, is_jury_proven: false, stops: Vec::new() }
    }

    fn verdict(
        mut self,
        input: Reader<&mut dyn Read>,
        contestant: Answers<'_>,
        jury: Option<Answers<'_>>,
        goal: Goal,
    ) -> Verdict {
        let verdict = self.file(input, contestant, jury, goal).unwrap_or_else(Verdict::JuryFault);
        let Some(reason) = self.stops.first() else { return verdict };
        let cases = counted(self.stops.len(), "case");
        reworded(verdict, |text| {
            format!(
                "{text}\nThe jury's answer was trusted in {cases}: {reason} stopped the search for the optimum."
            )
        })
    }

    /// The error is the jury's fault.
    fn file(
        &mut self,
        input: Reader<&mut dyn Read>,
        mut contestant: Answers<'_>,
        jury: Option<Answers<'_>>,
        goal: Goal,
    ) -> Result<Verdict, String> {
        let puzzles = puzzles(input, goal).map_err(|why| format!("input: {why}"))?;
        let jury = jury.map(|jury| self.jurys_lengths(&puzzles, jury));
        let jury = jury.transpose().map_err(|why| format!("answer: {why}"))?;

        let sheet = Sheet::read(&puzzles, &mut contestant);
        let optima = match jury {
            Some(lengths) => lengths.into_iter().map(Ok).collect(),
            None => self.optima(&puzzles, &sheet.lengths),
        };
        let judged = sheet.lengths.iter().zip(optima).map(|(&length, best)| compare(length, best?));
        let first_fault = judged.enumerate().find_map(|(index, it)| Some((index, it.err()?)));
        Ok(match first_fault.or(sheet.fault.clone().map(|fault| (sheet.lengths.len(), fault))) {
            Some((index, Verdict::Wrong(why))) => {
                Verdict::Wrong(in_case(&puzzles, index, why) + &self.guess(&puzzles, &sheet))
            }
            Some((index, fault)) => reworded(fault, |why| in_case(&puzzles, index, why)),
            None => contestant
                .finish()
                .err()
                .unwrap_or(Verdict::Accepted(counted(puzzles.len(), "case"))),
        })
    }

    /// The lengths of the `jury`'s answers, unless one is no win or something is shorter.
    fn jurys_lengths(
        &mut self,
        puzzles: &[Puzzle],
        mut jury: Answers<'_>,
    ) -> Result<Vec<Length>, String> {
        let sheet = Sheet::read(puzzles, &mut jury);
        let doubtful = (0..sheet.lengths.len())
            .filter(|&index| !self.is_jury_proven && sheet.lengths[index] != Some(0));
        let doubtful = Vec::from_iter(doubtful);
        let shorter = |&index: &usize| {
            puzzles[index].clone().with_fire_limit(sheet.lengths[index].map(|fires| fires - 1))
        };
        let shorter = Vec::from_iter(doubtful.iter().map(shorter));
        let outcomes =
            self.solver.solve_until(&shorter, &self.options, &|_, outcome| win(outcome).is_some());

        let mut fault = sheet.fault.clone().map(|fault| (sheet.lengths.len(), message(fault)));
        for (outcome, &index) in outcomes.iter().zip(&doubtful) {
            match (win(outcome), outcome) {
                (Some(fires), _) => fault = Some((index, too_long(sheet.lengths[index], fires))),
                (None, Outcome::Stopped { reason, .. }) => self.stops.push(*reason),
                _ => {}
            }
        }
        match fault {
            Some((index, why)) => Err(in_case(puzzles, index, why) + &self.guess(puzzles, &sheet)),
            None => jury.finish().map(|()| sheet.lengths).map_err(message),
        }
    }

    /// Those of the first `puzzles`, as far as they are the `claimed` ones, and one more.
    fn optima(&mut self, puzzles: &[Puzzle], claimed: &[Length]) -> Vec<Result<Length, Verdict>> {
        let differs = |index: usize, outcome: &Outcome| optimum(outcome) != Ok(claimed[index]);
        let outcomes = self.solver.solve_until(&puzzles[..claimed.len()], &self.options, &differs);
        outcomes.iter().map(optimum).collect()
    }

    /// A further line for a message, if every answer of `sheet` is right under the goal that is not being judged.
    fn guess(&mut self, puzzles: &[Puzzle], sheet: &Sheet) -> String {
        let goal = if puzzles[0].goal() == Goal::Reach { Goal::PlayOut } else { Goal::Reach };
        let puzzles = Vec::from_iter(puzzles.iter().map(|puzzle| puzzle.clone().with_goal(goal)));
        let lengths = puzzles
            .iter()
            .zip(&sheet.claims)
            .map_while(|(puzzle, claim)| replay(puzzle, claim).ok());
        let lengths = Vec::from_iter(lengths);
        if lengths.len() == puzzles.len()
            && self.optima(&puzzles, &lengths).into_iter().eq(lengths.into_iter().map(Ok))
        {
            format!("\nThis answer would be right under the other goal, {goal}.")
        } else {
            String::new()
        }
    }
}

/// The cases of `input`, under `goal`.
fn puzzles(input: Reader<&mut dyn Read>, goal: Goal) -> Result<Vec<Puzzle>, String> {
    let mut reader = input.refusing_later_cases();
    let puzzles = reader.by_ref().map(|puzzle| puzzle.map(|puzzle| puzzle.with_goal(goal)));
    let puzzles = puzzles.collect::<Result<_, _>>().map_err(|error| error.to_string())?;
    let format = match reader.grammar().format() {
        Format::Contest => return Ok(puzzles),
        Format::Stage => "a stage file",
        Format::Screen => "a screen",
        Format::BareBoard => "a bare board",
    };
    Err(format!("it is {format}, and the judge takes contest files"))
}

fn in_case(puzzles: &[Puzzle], index: usize, why: String) -> String {
    format!("case {} ({}): {why}", index + 1, escape(puzzles[index].name()))
}

/// The fires of the win that a search has found, proven shortest or not.
fn win(outcome: &Outcome) -> Length {
    match outcome {
        Outcome::Optimal(best) | Outcome::Stopped { best: Some(best), .. } => Some(best.fires()),
        _ => None,
    }
}

fn optimum(outcome: &Outcome) -> Result<Length, Verdict> {
    match outcome {
        Outcome::Stopped { reason, .. } => {
            Err(Verdict::JuryFault(format!("{reason} stopped the search for the optimum")))
        }
        _ => Ok(win(outcome)),
    }
}

fn compare(length: Length, best: Length) -> Result<(), Verdict> {
    match best {
        _ if best == length => Ok(()),
        Some(best) if length.is_none_or(|fires| fires > best) => {
            Err(Verdict::Wrong(too_long(length, best)))
        }
        _ => {
            let [fires, best] =
                [length, best].map(|length| length.map_or("-1".into(), |n| n.to_string()));
            Err(Verdict::JuryFault(format!(
                "the contestant wins in {fires}, but the jury's answer is {best}"
            )))
        }
    }
}

fn too_long(length: Length, best: usize) -> String {
    match length {
        Some(fires) => format!("wins in {fires}, but {best} is possible"),
        None => format!("says that it cannot be won, but a win in {best} is possible"),
    }
}

fn message(verdict: Verdict) -> String {
    let (Verdict::Accepted(text)
    | Verdict::Wrong(text)
    | Verdict::Unreadable(text)
    | Verdict::JuryFault(text)) = verdict;
    text
}

fn reworded(mut verdict: Verdict, reword: impl FnOnce(String) -> String) -> Verdict {
    let (Verdict::Accepted(text)
    | Verdict::Wrong(text)
    | Verdict::Unreadable(text)
    | Verdict::JuryFault(text)) = &mut verdict;
    *text = reword(std::mem::take(text));
    verdict
}
