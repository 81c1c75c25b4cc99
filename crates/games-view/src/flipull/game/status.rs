//! What a game tells its player in words.

use flipull_engine::{IllegalFire, Replay, Step};
use flipull_search::Outcome;
use games_parse::counted;

use super::outlook::{Outlook, Wanted};
use super::progress::Mark;
use super::question::{Answer, Search};
use super::round::{Message, Round};
use super::{Action, Game, Place, Table, listed};
use crate::flipull::report::{LOST, advice};
use crate::flipull::story;

const FORFEIT: &str = "The solution was shown, so a win earns no mark until you restart.";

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
    /// A limit stopped the search that the player waited for.
    Stopped,
    /// The step that was just picked or fired from is illegal.
    Refused,
    /// The puzzle is won.
    Won,
    /// Nothing wins from here.
    Lost,
}

type News = (String, &'static [Action], Standing);

impl<S: Search> Game<S> {
    /// How the game stands. `explain` words a refusal, in the terms of the caller's view.
    pub fn status(&self, explain: fn(IllegalFire) -> String) -> Status {
        let round = match &self.table {
            Table::Playing(round) => round,
            Table::Dealing(search) => {
                let (news, ways_on, standing) = without_a_win(Outlook::without_a_win(search));
                return Status { news, ways_on, standing, ..Status::default() };
            }
        };
        let replay = round.replay();
        let par = match (round.par(), round.adviser.from_start.answer()) {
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
        let (news, ways_on, standing) = match round.message {
            Some(Message::SolutionWanted) => {
                let (news, ways_on, standing) =
                    without_a_win(Outlook::without_a_win(&round.adviser.from_start));
                (news, if standing == Standing::Lost { &[] } else { ways_on }, standing)
            }
            _ if replay.is_won() && round.is_study => {
                ("The puzzle is won.".into(), &[][..], Standing::Won)
            }
            _ if replay.is_won() => self.news_of_win(round),
            _ => round.news(explain),
        };
        let could_earn = matches!(self.place, Place::Listed(_))
            && self.progress.mark(replay.puzzle()) < Some(Mark::Par);
        let news = match news.is_empty() {
            true if round.moves.is_shown() && could_earn => FORFEIT.into(),
            true if round.picked.is_some() => "Pick it again to fire.".into(),
            _ => news,
        };
        let goal = format!("Leave {}.", story::terms(replay.puzzle()));
        Status { facts, goal, news, ways_on, standing }
    }

    fn news_of_win(&self, round: &Round<S>) -> News {
        let fires = round.replay().fires().len();
        let against_par = match round.par() {
            Some(par) if par >= fires => ", which is par".into(),
            Some(par) => format!(", {} over par", fires - par),
            None => String::new(),
        };
        let won = format!("Won in {}{against_par}!", counted(fires, "fire"));
        let puzzles = || listed(&self.chapters).map(|(_, puzzle)| puzzle);
        let (count, mark) = (puzzles().count(), self.progress.mark(round.replay().puzzle()));
        let is_unmarked =
            matches!(self.place, Place::Listed(_)) && mark < Some(round.mark_for(fires));
        let (news, ways_on): (String, &[Action]) = match round.moves.is_unaided() {
            false if round.moves.is_shown() && round.par() == Some(fires) => {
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
                let why = if round.moves.is_shown() {
                    "the solution was shown"
                } else {
                    "it came in a link"
                };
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
        match (self.refusal, self.message, self.outlook()) {
            _ if self.is_stuck() => {
                self.blamed(self.dead_end(explain), &[Action::Undo, Action::Restart])
            }
            (Some(why), ..) => (refusal(why, explain), &[], Standing::Refused),
            _ if self.is_lost() => self.blamed(LOST.into(), &[Action::Undo]),
            (_, Some(Message::Showing(_)), _) => {
                ("Showing the solution...".into(), &[], Standing::Open)
            }
            _ if self.wanted() == Wanted::Nothing => {
                match Outlook::without_a_win(&self.adviser.from_start) {
                    failed @ Outlook::Failed(_) if self.par().is_none() => without_a_win(failed),
                    _ => (String::new(), &[], Standing::Open),
                }
            }
            (.., Outlook::Wins(best)) => match self.adviser.ratings() {
                Some(Answer::Failed(why)) => (
                    format!("{} The steps are not rated: {why}.", self.advice(&best)),
                    &[Action::Retry],
                    Standing::Open,
                ),
                _ => (self.advice(&best), &[], Standing::Open),
            },
            (_, Some(Message::Hint(_)), Outlook::Failed(why)) => {
                (format!("No hint: {why}."), &[Action::Retry], Standing::Open)
            }
            (.., outlook) => without_a_win(outlook),
        }
    }

    /// What to do for the win `best`.
    fn advice(&self, best: &Replay) -> String {
        let (objective, played) = (self.adviser.objective, self.replay().fires().len());
        let cost = objective.cost(best) - objective.spent(self.replay());
        if self.message == Some(Message::Winnable) {
            return format!("It can still be won, in {}.", counted(cost, "more fire"));
        }
        let advice = advice(objective, best.puzzle(), best.steps()[played], cost);
        match self.par().filter(|_| !self.is_study).map(|par| best.fires().len() - par) {
            Some(over @ 1..) => format!("{advice}. Par is gone: that is {over} over."),
            _ => advice + ".",
        }
    }

    fn dead_end(&self, explain: fn(IllegalFire) -> String) -> String {
        if let Some(why) = self.refusal {
            return refusal(why, explain) + " No fire is left.";
        }
        let is_plain = |why: &IllegalFire| {
            matches!(
                why,
                IllegalFire::Blocked | IllegalFire::Empty(_) | IllegalFire::Mismatch { .. }
            )
        };
        let mut refusals = Step::all().filter_map(|step| self.replay().preview(step).err());
        let why = refusals
            .find(|why| !is_plain(why))
            .map_or("from no step does your block hit its own kind first".into(), explain);
        let is_asked = self.message.is_some();
        format!("No fire is left: {why}.{}", if is_asked { " Undo or restart first." } else { "" })
    }

    /// The `news` of a loss, with what is known of the fire that caused it.
    fn blamed(&self, news: String, ways_on: &'static [Action]) -> News {
        let (blame, ways_on) = match (self.losing_fire(), self.blame_here().map(Search::answer)) {
            (Some((fire, step)), _) => {
                (format!(" Fire {fire}, from step {step}, lost it."), ways_on)
            }
            (_, Some(None)) => (" Looking for the mistake...".into(), ways_on),
            (_, Some(Some(Answer::Failed(why)))) => {
                (format!(" The mistake is not known: {why}."), &[Action::Retry][..])
            }
            _ => (String::new(), ways_on),
        };
        (news + &blame, ways_on, Standing::Lost)
    }
}

/// The news of a step that is illegal.
pub fn refusal(why: IllegalFire, explain: fn(IllegalFire) -> String) -> String {
    format!("Not from here: {}.", explain(why))
}

fn without_a_win(outlook: Outlook) -> News {
    match outlook {
        Outlook::Loses => (LOST.into(), &[Action::Undo], Standing::Lost),
        Outlook::Stopped(reason) => {
            (format!("No answer: {reason} stopped the search."), &[], Standing::Stopped)
        }
        Outlook::Failed(why) => (format!("No answer: {why}."), &[Action::Retry], Standing::Open),
        Outlook::Thinking | Outlook::Wins(_) => ("Thinking...".into(), &[], Standing::Thinking),
    }
}
