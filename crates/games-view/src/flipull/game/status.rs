//! What a game tells its player in words.

use flipull_search::Outcome;
use games_parse::counted;

use super::progress::Mark;
use super::question::{Answer, Search};
use super::round::{Message, Round, solution};
use super::{Action, Game, Table};
use crate::flipull::report::LOST;
use crate::flipull::{Unit, story};

/// How a game stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// Facts, each with its name: the fires so far, par, the blocks left, and any mark.
    pub facts: Vec<(&'static str, String)>,
    /// What a win takes.
    pub goal: String,
    /// What has just happened, or the answer to a question. It may be empty.
    pub news: String,
    /// The ways on from a win or a loss, for the caller to name in terms of its own controls.
    pub ways_on: &'static [Action],
}

type News = (String, &'static [Action]);

impl<S: Search> Game<S> {
    /// How the game stands.
    pub fn status(&self) -> Status {
        let round = match &self.table {
            Table::Playing(round) => round,
            Table::Dealing(search) => {
                let (news, ways_on) = without_a_win(search);
                return Status { news, ways_on, ..Status::default() };
            }
        };
        let replay = &round.replay;
        let par = match round.par.answer() {
            Some(Answer::Solved(Outcome::Optimal(best))) => best.fires().to_string(),
            Some(Answer::Solved(Outcome::Unsolvable)) => "none: it cannot be won".into(),
            Some(Answer::Solved(Outcome::Stopped { lower_bound, .. })) => {
                format!("at least {lower_bound}")
            }
            Some(_) => "unknown".into(),
            None => "...".into(),
        };
        let mut facts = vec![
            ("Fires", replay.fires().len().to_string()),
            ("Par", par),
            ("Blocks", replay.position().board().blocks().to_string()),
        ];
        facts.extend(self.progress.mark(replay.puzzle()).map(|mark| match mark {
            Mark::Solved => ("Solved", "over par".into()),
            Mark::Par => ("Solved", "at par".into()),
        }));
        let (mut news, ways_on) = round.news();
        if let Some(&Answer::Blamed(Some(fire))) = round.blame.as_ref().and_then(Search::answer)
            && let Some((step, _)) = fire.checked_sub(1).and_then(|index| replay.fires().get(index))
        {
            news += &format!(" Fire {fire}, from step {step}, lost it.");
        }
        Status { facts, goal: format!("Leave {}.", story::terms(replay.puzzle())), news, ways_on }
    }
}

impl<S: Search> Round<S> {
    fn news(&self) -> News {
        let replay = &self.replay;
        let plain = |news: String| -> News { (news, &[]) };
        match &self.message {
            Some(Message::SolutionWanted) => (without_a_win(&self.par).0, &[]),
            _ if replay.is_won() && self.is_shown && self.is_par() => (
                format!("The solution takes {}.", counted(replay.fires().len(), "fire")),
                &[Action::Restart],
            ),
            _ if replay.is_won() => (self.congratulation(), &[Action::Next]),
            _ if self.is_stuck() => ("No fire is left.".into(), &[Action::Undo, Action::Restart]),
            None => plain(String::new()),
            Some(Message::Showing(_)) => plain("Showing the solution...".into()),
            Some(Message::Illegal(why)) => plain(format!("Not from here: {why}.")),
            Some(Message::Hint(search, _)) => match solution(search) {
                Some(best) => {
                    plain(Unit::Fires.advice(replay.puzzle(), best.steps()[0], best.fires()) + ".")
                }
                None => without_a_win(search),
            },
            Some(Message::Winnable(search)) => match solution(search) {
                Some(best) => plain(format!(
                    "It can still be won, in {}.",
                    counted(best.fires(), "more fire")
                )),
                None => without_a_win(search),
            },
        }
    }

    fn congratulation(&self) -> String {
        let fires = self.replay.fires().len();
        let against_par = match solution(&self.par) {
            Some(best) if best.fires() >= fires => ", which is par".into(),
            Some(best) => format!(", {} over par", fires - best.fires()),
            None => String::new(),
        };
        format!("Won in {}{against_par}!", counted(fires, "fire"))
    }
}

/// Why `search` has not given what was wanted.
fn without_a_win(search: &impl Search) -> News {
    match search.answer() {
        Some(Answer::Solved(Outcome::Unsolvable)) => (LOST.into(), &[Action::Undo]),
        Some(Answer::Solved(Outcome::Stopped { reason, .. })) => {
            (format!("No answer: {reason} stopped the search."), &[])
        }
        Some(Answer::Failed(why)) => (format!("No answer: {why}."), &[]),
        _ => ("Thinking...".into(), &[]),
    }
}
