//! Judging a contestant's output.

use std::io::Read;

use flipull_engine::contest::{Answers, Claim};
use flipull_engine::{Format, Goal, Mode, Position, Puzzle, Reader, Replay, Verdict};
use games_parse::{counted, escape};

use crate::{Objective, Options, Outcome, Solver};

/// The fires of a win, or `None` for a case that has none.
type Length = Option<usize>;

/// Replays each solution in `output`, and compares its length with that in the jury's `answer`,
/// or with the optimum if there is no `answer`.
///
/// The jury's steps are replayed too. A fault in them or in `input` outranks any in `output`, and a
/// win that beats the jury's is such a fault. So is a search that `options` stop.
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
    mut input: impl Read,
    output: impl Read,
    answer: Option<impl Read>,
    goal: Goal,
    options: &Options,
) -> Verdict {
    let options = options.clone().with_objective(Objective::Fires);
    let mut judge = Judge { solver: Solver::default(), options };
    let jury = answer.map(Answers::of_jury);
    judge
        .file(&mut input, Answers::of_contestant(output), jury, goal)
        .unwrap_or_else(Verdict::JuryFault)
}

struct Judge {
    solver: Solver,
    options: Options,
}

impl Judge {
    /// The error is the jury's fault.
    fn file(
        &mut self,
        input: &mut dyn Read,
        mut contestant: Answers<'_>,
        mut jury: Option<Answers<'_>>,
        goal: Goal,
    ) -> Result<Verdict, String> {
        let mut verdict = Ok(());
        let mut cases = 0;
        let (mut own_guess, mut jury_guess) = (OtherGoal::of(goal), OtherGoal::of(goal));
        let mut reader = Reader::with_mode(input, Mode::Interactive);
        while let Some(puzzle) = reader.next() {
            let puzzle = puzzle.map_err(|error| format!("input: {error}"))?.with_goal(goal);
            if reader.format() == Format::Stage {
                return Err("input: it is a stage file, and the judge takes contest files".into());
            }
            if reader.format() == Format::BareBoard {
                return Err("input: it is a bare board, and the judge takes contest files".into());
            }
            cases += 1;
            let in_case = |why: String| format!("case {cases} ({}): {why}", escape(puzzle.name()));
            let mut jury_length = None;
            if let Some(jury) = &mut jury {
                let claim = jury.read(cases, puzzle.name()).map_err(message);
                jury_guess.add(&puzzle, claim.as_ref().ok());
                jury_length =
                    Some(claim.and_then(|claim| replay(&puzzle, &claim)).map_err(|why| {
                        for (number, puzzle) in
                            (cases + 1..).zip(reader.by_ref().map_while(Result::ok))
                        {
                            jury_guess.add(&puzzle, jury.read(number, puzzle.name()).as_ref().ok());
                        }
                        format!("answer: {}{}", in_case(why), self.guess(&jury_guess))
                    })?);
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

    fn case(
        &mut self,
        puzzle: &Puzzle,
        claim: &Claim,
        jury: Option<Length>,
    ) -> Result<(), Verdict> {
        let why = match replay(puzzle, claim) {
            Err(why) => why,
            Ok(length) => match (length, jury.map_or_else(|| self.optimum(puzzle), Ok)?) {
                (length, best) if length == best => return Ok(()),
                (Some(fires), Some(best)) if fires > best => {
                    format!("wins in {fires}, but {best} is possible")
                }
                (None, Some(best)) => {
                    format!("says that it cannot be won, but a win in {best} is possible")
                }
                (fires, best) => {
                    let [fires, best] =
                        [fires, best].map(|length| length.map_or("-1".into(), |n| n.to_string()));
                    let why =
                        format!("the contestant wins in {fires}, but the jury's answer is {best}");
                    return Err(Verdict::JuryFault(why));
                }
            },
        };
        Err(Verdict::Wrong(why))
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
