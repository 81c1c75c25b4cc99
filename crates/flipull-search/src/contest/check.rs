//! Judging a contestant's output.

use std::io::Read;

use flipull_engine::contest::{Answers, Claim};
use flipull_engine::{Format, Goal, Mode, Position, Puzzle, Reader, Replay, Verdict};
use games_parse::{counted, escape};

use crate::options::{Objective, Options};
use crate::outcome::{Outcome, StopReason};
use crate::solver::Solver;

/// The fires of a win, or `None` for a case that has none.
type Length = Option<usize>;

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
        mut jury: Option<Answers<'_>>,
        goal: Goal,
    ) -> Result<Verdict, String> {
        let mut verdict = Ok(());
        let mut cases = 0;
        let (mut own_guess, mut jury_guess) = (OtherGoal::of(goal), OtherGoal::of(goal));
        let mut reader = input.refusing_later_cases();
        while let Some(puzzle) = reader.next() {
            let puzzle = puzzle.map_err(|error| format!("input: {error}"))?.with_goal(goal);
            let other_format = match reader.grammar().format() {
                Format::Contest => None,
                Format::Stage => Some("a stage file"),
                Format::Screen => Some("a screen"),
                Format::BareBoard => Some("a bare board"),
            };
            if let Some(format) = other_format {
                return Err(format!("input: it is {format}, and the judge takes contest files"));
            }
            cases += 1;
            let in_case = |why: String| format!("case {cases} ({}): {why}", escape(puzzle.name()));
            let mut jury_length = None;
            if let Some(jury) = &mut jury {
                let claim = jury.read(cases, puzzle.name()).map_err(message);
                jury_guess.add(&puzzle, claim.as_ref().ok());
                jury_length = Some(
                    claim.and_then(|claim| self.jurys_case(&puzzle, &claim)).map_err(|why| {
                        for (number, puzzle) in
                            (cases + 1..).zip(reader.by_ref().map_while(Result::ok))
                        {
                            jury_guess.add(&puzzle, jury.read(number, puzzle.name()).as_ref().ok());
                        }
                        format!("answer: {}{}", in_case(why), self.guess(&jury_guess))
                    })?,
                );
            }
            if verdict.is_ok() || own_guess.claims.is_some() {
                let claim = contestant.read(cases, puzzle.name());
                own_guess.add(&puzzle, claim.as_ref().ok());
                verdict = verdict.and_then(|()| {
                    claim
                        .and_then(|claim| self.case(&puzzle, &claim, jury_length))
                        .map_err(|verdict| reworded(verdict, in_case))
                });
            }
        }
        if let Err(Verdict::Wrong(why)) = &mut verdict {
            *why += &self.guess(&own_guess);
        }
        if let Some(Err(fault)) = jury.as_mut().map(Answers::finish) {
            return Err(format!("answer: {}", message(fault)));
        }
        let accepted = Verdict::Accepted(counted(cases, "case"));
        Ok(verdict.and_then(|()| contestant.finish()).err().unwrap_or(accepted))
    }

    /// The length of the jury's `claim`, unless something is shorter.
    fn jurys_case(&mut self, puzzle: &Puzzle, claim: &Claim) -> Result<Length, String> {
        let length = replay(puzzle, claim)?;
        if self.is_jury_proven || length == Some(0) {
            return Ok(length);
        }
        let shorter = puzzle.clone().with_fire_limit(length.map(|fires| fires - 1));
        match self.solver.solve(&shorter, &self.options) {
            Outcome::Optimal(best) | Outcome::Stopped { best: Some(best), .. } => {
                return Err(too_long(length, best.fires()));
            }
            Outcome::Stopped { reason, .. } => self.stops.push(reason),
            Outcome::Unsolvable => {}
        }
        Ok(length)
    }

    fn case(
        &mut self,
        puzzle: &Puzzle,
        claim: &Claim,
        jury: Option<Length>,
    ) -> Result<(), Verdict> {
        let length = replay(puzzle, claim).map_err(Verdict::Wrong)?;
        match jury.map_or_else(|| self.optimum(puzzle), Ok)? {
            best if best == length => Ok(()),
            Some(best) if length.is_none_or(|fires| fires > best) => {
                Err(Verdict::Wrong(too_long(length, best)))
            }
            best => {
                let [fires, best] =
                    [length, best].map(|length| length.map_or("-1".into(), |n| n.to_string()));
                let why =
                    format!("the contestant wins in {fires}, but the jury's answer is {best}");
                Err(Verdict::JuryFault(why))
            }
        }
    }

    fn optimum(&mut self, puzzle: &Puzzle) -> Result<Length, Verdict> {
        match self.solver.solve(puzzle, &self.options) {
            Outcome::Optimal(solution) => Ok(Some(solution.fires())),
            Outcome::Unsolvable => Ok(None),
            Outcome::Stopped { reason, .. } => {
                Err(Verdict::JuryFault(format!("{reason} stopped the search for the optimum")))
            }
        }
    }

    /// A further line for a message, if every answer is right under the other goal.
    fn guess(&mut self, OtherGoal { goal, claims }: &OtherGoal) -> String {
        let is_optimal = |(puzzle, length): &(Puzzle, Length)| self.optimum(puzzle) == Ok(*length);
        if claims.as_ref().is_some_and(|claims| claims.iter().all(is_optimal)) {
            format!("\nThis answer would be right under the other goal, {goal}.")
        } else {
            String::new()
        }
    }
}

/// The guess that a file's answers are meant for the goal that is not being judged.
struct OtherGoal {
    goal: Goal,
    /// The cases under that goal, with the lengths claimed. `None` once a claim does not hold up.
    claims: Option<Vec<(Puzzle, Length)>>,
}

impl OtherGoal {
    fn of(judged: Goal) -> Self {
        let goal = if judged == Goal::Reach { Goal::PlayOut } else { Goal::Reach };
        Self { goal, claims: Some(Vec::new()) }
    }

    fn add(&mut self, puzzle: &Puzzle, claim: Option<&Claim>) {
        self.claims = self.claims.take().and_then(|mut claims| {
            let puzzle = puzzle.clone().with_goal(self.goal);
            let length = replay(&puzzle, claim?).ok()?;
            claims.push((puzzle, length));
            Some(claims)
        });
    }
}

/// The length that `claim` shows, or why its steps do not win.
fn replay(puzzle: &Puzzle, claim: &Claim) -> Result<Length, String> {
    let Claim::Steps(steps) = claim else { return Ok(None) };
    let mut replay = Replay::new(puzzle);
    let played = replay.fire_all(steps);
    let (position, fires) = (replay.position(), replay.fires().len());
    let why = match (played, puzzle.legal_fires(position).next()) {
        (Ok(()), _) if replay.is_won() => return Ok(Some(fires)),
        (Err(illegal), _) => {
            format!("fire {}, from step {}, is illegal: {illegal}", fires + 1, steps[fires])
        }
        (Ok(()), Some((step, _))) if position.board().blocks() <= puzzle.target() => {
            format!("it stops after {}, but step {step} can still be fired", counted(fires, "fire"))
        }
        (Ok(()), _) => format!(
            "it leaves {} after {}, and the target is {}",
            counted(position.board().blocks(), "block"),
            counted(fires, "fire"),
            puzzle.target()
        ),
    };
    Err(why + &picture(position))
}

fn too_long(length: Length, best: usize) -> String {
    match length {
        Some(fires) => format!("wins in {fires}, but {best} is possible"),
        None => format!("says that it cannot be won, but a win in {best} is possible"),
    }
}

fn picture(position: Position) -> String {
    let rows: String =
        position.board().to_string().lines().map(|row| format!("\n  {row}")).collect();
    format!("\nThe board then, with {} in hand:{rows}", position.hand())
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
