//! What a game tells its player in words.

use flipull_engine::Step;
use flipull_search::Outcome;
use games_parse::counted;

use super::game::{Action, Game, Message, Search};
use super::story;

/// How a game stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// Numbers, each with its name: the fires so far, par and the blocks left.
    pub facts: Vec<(&'static str, String)>,
    /// What a win takes.
    pub goal: String,
    /// What has just happened, or the answer to a question. It may be empty.
    pub news: String,
    /// The ways on from a win or a loss, for the caller to name in terms of its own controls.
    pub ways_on: &'static [Action],
}

impl<S: Search> Game<S> {
    /// How the game stands.
    pub fn status(&self) -> Status {
        let replay = self.replay();
        let par = match self.par.outcome() {
            Some(Outcome::Optimal(best)) => best.fires().to_string(),
            Some(Outcome::Unsolvable) => "none: it cannot be won".into(),
            Some(Outcome::Stopped { lower_bound, .. }) => format!("at least {lower_bound}"),
            None => "...".into(),
        };
        let facts = vec![
            ("Fires", replay.fires().len().to_string()),
            ("Par", par),
            ("Blocks", replay.position().board().blocks().to_string()),
        ];
        let (news, ways_on) = self.news();
        Status { facts, goal: format!("Leave {}.", story::terms(replay.puzzle())), news, ways_on }
    }

    fn news(&self) -> (String, &'static [Action]) {
        let replay = self.replay();
        if replay.is_won() {
            return (self.congratulation(), &[Action::Next]);
        }
        let (search, is_hint) = match &self.message {
            _ if Step::all().all(|step| replay.preview(step).is_err()) => {
                return ("No fire is left.".into(), &[Action::Undo, Action::Restart]);
            }
            None => return (String::new(), &[]),
            Some(Message::Illegal(why)) => return (format!("Not from here: {why}."), &[]),
            Some(Message::Hint(search)) => (search, true),
            Some(Message::Winnable(search)) => (search, false),
        };
        let answer = match search.outcome() {
            None => "Thinking...".into(),
            Some(Outcome::Optimal(best)) => match best.steps().first() {
                Some(step) if is_hint => format!("Hint: fire from step {step}."),
                _ => format!("It can still be won, in {}.", counted(best.fires(), "more fire")),
            },
            Some(Outcome::Unsolvable) => {
                return ("It cannot be won from here.".into(), &[Action::Undo]);
            }
            Some(Outcome::Stopped { reason, .. }) => {
                format!("No answer: {reason} stopped the search.")
            }
        };
        (answer, &[])
    }

    fn congratulation(&self) -> String {
        let fires = self.replay().fires().len();
        let against_par = match self.par.outcome() {
            Some(Outcome::Optimal(best)) if best.fires() >= fires => ", which is par".into(),
            Some(Outcome::Optimal(best)) => format!(", {} over par", fires - best.fires()),
            _ => String::new(),
        };
        format!("Won in {}{against_par}!", counted(fires, "fire"))
    }
}
