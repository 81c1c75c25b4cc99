//! What the screen that solves knows of a play, and the searches that tell it.

use flipull_engine::{Replay, Step};
use flipull_search::Objective;
use flipull_search::Outcome;
use games_view::flipull::{Answer, Question, Search};

use super::queue::{Pending, Queue};

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Outlook {
    Thinking,
    /// The play, and the best fires after it.
    Wins(Box<Replay>),
    Loses,
    /// Why there is no answer.
    Unknown(String),
}

/// The best win is asked for first, since rating every step takes many times as long.
#[derive(Debug)]
pub(super) struct Searches {
    pub(super) objective: Objective,
    pub(super) queue: Queue,
    /// The search for the best win from the start, and after each fire that left the last such win.
    wins: Vec<(Vec<Step>, Pending)>,
    ratings: Option<(Vec<Step>, Pending)>,
}

impl Searches {
    pub(super) fn new(objective: Objective) -> Self {
        Self { objective, queue: Queue::default(), wins: Vec::new(), ratings: None }
    }

    /// Asks what is not known of `replay`, and drops the searches for other plays.
    pub(super) fn catch_up(&mut self, replay: &Replay) {
        let steps = replay.steps();
        if !self.wins.iter().any(|(after, _)| after.is_empty()) {
            let question = Question::Solve(Box::new(replay.puzzle().clone()));
            self.wins.insert(0, (Vec::new(), self.queue.ask(question, self.objective)));
        }
        self.wins.retain(|(after, search)| {
            after.is_empty()
                || *after == steps
                || steps.starts_with(after) && search.answer().is_some()
        });
        self.ratings.take_if(|(after, _)| *after != steps);
        let (rest, is_asked) =
            (Box::new(replay.rest()), self.wins.iter().any(|(after, _)| *after == steps));
        match self.outlook(replay) {
            Outlook::Thinking if !is_asked => {
                self.wins.push((steps, self.queue.ask(Question::Solve(rest), self.objective)));
            }
            Outlook::Wins(_) if self.ratings.is_none() && !replay.is_won() => {
                self.ratings = Some((
                    steps,
                    self.queue.ask(Question::Rate(rest, self.objective), self.objective),
                ));
            }
            _ => {}
        }
    }

    pub(super) fn outlook(&self, replay: &Replay) -> Outlook {
        if replay.is_won() {
            return Outlook::Wins(Box::new(replay.clone()));
        }
        let steps = replay.steps();
        let told = |(after, search): &(Vec<Step>, Pending)| {
            let since = steps.strip_prefix(&after[..])?;
            match search.answer()? {
                Answer::Solved(Outcome::Optimal(best)) => {
                    let mut win = replay.clone();
                    win.fire_all(best.steps().strip_prefix(since)?).ok()?;
                    Some(Outlook::Wins(Box::new(win)))
                }
                Answer::Solved(Outcome::Unsolvable) => Some(Outlook::Loses),
                _ if !since.is_empty() => None,
                Answer::Solved(Outcome::Stopped { reason, .. }) => {
                    Some(Outlook::Unknown(format!("{reason} stopped the search")))
                }
                Answer::Failed(why) => Some(Outlook::Unknown(why.clone())),
                _ => None,
            }
        };
        self.wins.iter().find_map(told).unwrap_or(Outlook::Thinking)
    }

    pub(super) fn ratings(&self) -> Option<&Answer> {
        self.ratings.as_ref()?.1.answer()
    }

    pub(super) fn has_failed(&self) -> bool {
        self.wins.iter().chain(&self.ratings).any(is_failure)
    }

    /// What they asked is then asked again.
    pub(super) fn forget_failures(&mut self) {
        self.wins.retain(|search| !is_failure(search));
        self.ratings.take_if(|search| is_failure(search));
    }
}

fn is_failure((_, search): &(Vec<Step>, Pending)) -> bool {
    matches!(search.answer(), Some(Answer::Failed(_)))
}
