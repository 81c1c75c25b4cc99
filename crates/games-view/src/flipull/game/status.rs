//! What a game tells its player in words.

use flipull_engine::{IllegalFire, Step};
use flipull_search::{Objective, Outcome};
use games_parse::counted;

use super::progress::Mark;
use super::question::{Answer, Search};
use super::round::{Message, Round, has_failed, solution};
use super::{Action, Game, Place, Table, listed};
use crate::flipull::report::LOST;
use crate::flipull::{advice, story};

/// How a game stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// Facts, each with its name: the fires so far, par, the blocks left, and any mark.
    pub facts: Vec<(&'static str, String)>,
    /// What a win takes.
    pub goal: String,
    /// What has just happened, or the answer to a question. It may be empty.
    pub news: String,
    /// The ways on from a win or a loss, for the caller to name in terms of its own controls.
    pub ways_on: &'static [Action],
    /// What sort of news it is.
    pub standing: Standing,
}

/// What sort of news a [`Status`] has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    /// The game goes on.
    #[default]
    Open,
    /// The player waits for a search.
    Thinking,
    /// The last fire was refused.
    Refused,
    /// The puzzle is won.
    Won,
    /// Nothing wins from here.
    Lost,
}

type News = (String, &'static [Action], Standing);

impl<S: Search> Game<S> {
    /// How the game stands.
    pub fn status(&self) -> Status {
        self.status_in_words(|why| why.to_string())
    }

    /// As [`Game::status`], for a view that shows no letters or lanes. `explain` words a refusal.
    pub fn status_in_words(&self, explain: fn(IllegalFire) -> String) -> Status {
        let round = match &self.table {
            Table::Playing(round) => round,
            Table::Dealing(search) => {
                let (news, ways_on, standing) = without_a_win(search);
                return Status { news, ways_on, standing, ..Status::default() };
            }
        };
        let replay = &round.replay;
        let par = match (round.par(), round.best.answer()) {
            (Some(par), _) => par.to_string(),
            (_, Some(Answer::Solved(Outcome::Unsolvable))) => "none: it cannot be won".into(),
            (_, Some(Answer::Solved(Outcome::Stopped { lower_bound, .. }))) => {
                format!("at least {lower_bound}")
            }
            (_, Some(_)) => "unknown".into(),
            (_, None) => "...".into(),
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
        let (mut news, ways_on, standing) = match &round.message {
            Some(Message::SolutionWanted) => {
                let (news, ways_on, standing) = without_a_win(&round.best);
                (news, if standing == Standing::Lost { &[] } else { ways_on }, standing)
            }
            _ if replay.is_won() => self.news_of_win(round),
            _ => round.news(explain),
        };
        if let Some((fire, step)) = round.losing_fire() {
            news += &format!(" Fire {fire}, from step {step}, lost it.");
        }
        let goal = format!("Leave {}.", story::terms(replay.puzzle()));
        Status { facts, goal, news, ways_on, standing }
    }

    fn news_of_win(&self, round: &Round<S>) -> News {
        let fires = round.replay.fires().len();
        let against_par = match round.par() {
            Some(par) if par >= fires => ", which is par".into(),
            Some(par) => format!(", {} over par", fires - par),
            None => String::new(),
        };
        let won = format!("Won in {}{against_par}!", counted(fires, "fire"));
        let puzzles = || listed(&self.chapters).map(|(_, puzzle)| puzzle);
        let (count, mark) = (puzzles().count(), self.progress.mark(round.replay.puzzle()));
        let is_unmarked =
            matches!(self.place, Place::Listed(_)) && mark < Some(round.mark_for(fires));
        let (news, ways_on): (String, &[Action]) = match round.is_unaided() {
            false if round.is_shown && round.par() == Some(fires) => {
                let mark = if is_unmarked {
                    " Once it is shown, only a win after a restart earns a mark."
                } else {
                    ""
                };
                (
                    format!("The solution takes {}.{mark}", counted(fires, "fire")),
                    &[Action::Restart],
                )
            }
            false if is_unmarked => {
                let why =
                    if round.is_shown { "the solution was shown" } else { "it came in a link" };
                (format!("{won} It earns no mark, since {why}."), &[Action::Restart])
            }
            _ if count > 1 && self.place == Place::Listed(count - 1) => {
                let solved = puzzles().filter_map(|puzzle| self.progress.mark(puzzle)).count();
                let last =
                    format!("That was the last puzzle. You have solved {solved} of {count}.");
                (format!("{won} {last}"), &[Action::Contents])
            }
            _ => (won, &[Action::Next]),
        };
        (news, ways_on, Standing::Won)
    }
}

impl<S: Search> Round<S> {
    /// Of a play that is not won.
    fn news(&self, explain: fn(IllegalFire) -> String) -> News {
        let replay = &self.replay;
        let plain = |news: String| -> News { (news, &[], Standing::Open) };
        let lost =
            |news: String| -> News { (news, &[Action::Undo, Action::Restart], Standing::Lost) };
        match &self.message {
            Some(Message::Illegal(why)) => {
                let news = format!("Not from here: {}.", explain(*why));
                if self.is_stuck() {
                    lost(news + " No fire is left.")
                } else {
                    (news, &[], Standing::Refused)
                }
            }
            _ if self.is_stuck() => {
                let unseen =
                    Step::all().filter_map(|step| replay.preview(step).err()).find(|why| {
                        !matches!(
                            why,
                            IllegalFire::Blocked
                                | IllegalFire::Empty(_)
                                | IllegalFire::Mismatch { .. }
                        )
                    });
                let why = unseen.map(|why| format!(": {}", explain(why)));
                lost(format!("No fire is left{}.", why.unwrap_or_default()))
            }
            _ if self.losing_fire().is_some() => (LOST.into(), &[Action::Undo], Standing::Lost),
            Some(Message::Showing(_)) => plain("Showing the solution...".into()),
            Some(Message::Hint(search, _)) => match solution(search) {
                Some(best) => plain(
                    advice(Objective::Fires, replay.puzzle(), best.steps()[0], best.fires()) + ".",
                ),
                None => without_a_win(search),
            },
            Some(Message::Winnable(search)) => match solution(search) {
                Some(best) => plain(format!(
                    "It can still be won, in {}.",
                    counted(best.fires(), "more fire")
                )),
                None => without_a_win(search),
            },
            _ if self.par().is_none() && has_failed(&self.best) => without_a_win(&self.best),
            _ => plain(String::new()),
        }
    }
}

/// Why `search` has not given what was wanted.
fn without_a_win(search: &impl Search) -> News {
    match search.answer() {
        Some(Answer::Solved(Outcome::Unsolvable)) => (LOST.into(), &[Action::Undo], Standing::Lost),
        Some(Answer::Solved(Outcome::Stopped { reason, .. })) => {
            (format!("No answer: {reason} stopped the search."), &[], Standing::Open)
        }
        Some(Answer::Failed(why)) => {
            (format!("No answer: {why}."), &[Action::Retry], Standing::Open)
        }
        _ => ("Thinking...".into(), &[], Standing::Thinking),
    }
}
