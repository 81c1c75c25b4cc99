//! Reading someone's answers, and replaying them.

use flipull_engine::contest::{Answers, Claim};
use flipull_engine::{Position, Puzzle, Replay, Verdict};
use games_parse::counted;

/// The fires of a win, or `None` for a case that has none.
pub(super) type Length = Option<usize>;

/// Someone's answers, as far as they can be judged with no search.
pub(super) struct Sheet {
    /// Up to the first that cannot be read.
    pub(super) claims: Vec<Claim>,
    /// Those of the claims, up to the first whose steps do not win.
    pub(super) lengths: Vec<Length>,
    /// What is wrong with the answer after those.
    pub(super) fault: Option<Verdict>,
}

impl Sheet {
    pub(super) fn read(puzzles: &[Puzzle], answers: &mut Answers<'_>) -> Self {
        let mut sheet = Self { claims: Vec::new(), lengths: Vec::new(), fault: None };
        for (number, puzzle) in (1..).zip(puzzles) {
            let claim = match answers.read(number, puzzle.name()) {
                Ok(claim) => claim,
                Err(fault) => return Self { fault: sheet.fault.or(Some(fault)), ..sheet },
            };
            if sheet.fault.is_none() {
                match replay(puzzle, &claim) {
                    Ok(length) => sheet.lengths.push(length),
                    Err(why) => sheet.fault = Some(Verdict::Wrong(why)),
                }
            }
            sheet.claims.push(claim);
        }
        sheet
    }
}

/// The length that `claim` shows, or why its steps do not win.
pub(super) fn replay(puzzle: &Puzzle, claim: &Claim) -> Result<Length, String> {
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
