//! What is known of the best play from a position, and the searches that tell it.

use flipull_engine::{Puzzle, Replay, Step};
use flipull_search::{Objective, Outcome, StopReason};

use super::question::{Answer, Ask, Question, Search, has_failed};

/// How a play can end.
#[derive(Debug, PartialEq, Eq)]
pub enum Outlook {
    /// That is not known yet.
    Thinking,
    /// The play, and the best fires after it.
    Wins(Box<Replay>),
    /// Nothing wins.
    Loses,
    /// This stopped the search.
    Stopped(StopReason),
    /// Why the search failed. Another try may not.
    Failed(String),
}

impl Outlook {
    /// Why `search` has given no win.
    pub(super) fn without_a_win(search: &impl Search) -> Self {
        match search.answer() {
            Some(Answer::Solved(Outcome::Unsolvable)) => Self::Loses,
            Some(Answer::Solved(Outcome::Stopped { reason, .. })) => Self::Stopped(*reason),
            Some(Answer::Failed(why)) => Self::Failed(why.clone()),
            _ => Self::Thinking,
        }
    }
}

/// How much is to be known of the position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Wanted {
    Nothing,
    BestWin,
    /// The best win comes first, since rating every step takes longer.
    Ratings,
}

/// Each search is kept with the steps of the play that it goes on from.
pub(super) struct Adviser<S> {
    pub(super) objective: Objective,
    pub(super) from_start: S,
    /// One for each position at which the play left the last best win.
    wins: Vec<(Vec<Step>, S)>,
    ratings: Option<(Vec<Step>, S)>,
}

impl<S: Search> Adviser<S> {
    pub(super) fn new(puzzle: &Puzzle, objective: Objective, ask: &mut Ask<S>) -> Self {
        let from_start = ask(Question::Solve(Box::new(puzzle.clone()), objective));
        Self { objective, from_start, wins: Vec::new(), ratings: None }
    }

    /// The searches for a best win.
    fn wins(&self) -> impl Iterator<Item = (&[Step], &S)> {
        let later = self.wins.iter().map(|(after, search)| (&after[..], search));
        [(&[][..], &self.from_start)].into_iter().chain(later)
    }

    /// Asks what is `wanted` and not known of `replay`, and drops the searches that are of no more use.
    pub(super) fn catch_up(&mut self, replay: &Replay, wanted: Wanted, ask: &mut Ask<S>) {
        let steps = replay.steps();
        self.wins.retain(|(after, search)| match search.answer() {
            Some(_) => steps.starts_with(after),
            None => *after == steps && wanted >= Wanted::BestWin,
        });
        self.ratings.take_if(|(after, _)| *after != steps);
        let is_asked = self.wins().any(|(after, _)| after == steps);
        let rest = || Box::new(replay.rest());
        match self.outlook(replay) {
            Outlook::Thinking if wanted >= Wanted::BestWin && !is_asked => {
                self.wins.push((steps, ask(Question::Solve(rest(), self.objective))));
                self.catch_up(replay, wanted, ask);
            }
            Outlook::Wins(_)
                if wanted == Wanted::Ratings && self.ratings.is_none() && !replay.is_won() =>
            {
                self.ratings = Some((steps, ask(Question::Rate(rest(), self.objective))));
            }
            _ => {}
        }
    }

    pub(super) fn outlook(&self, replay: &Replay) -> Outlook {
        if replay.is_won() {
            return Outlook::Wins(Box::new(replay.clone()));
        }
        let steps = replay.steps();
        let told = |(after, search): (&[Step], &S)| {
            let since = steps.strip_prefix(after)?;
            if let Some(Answer::Solved(Outcome::Optimal(best))) = search.answer() {
                let mut win = replay.clone();
                win.fire_all(best.steps().strip_prefix(since)?).ok()?;
                return Some(Outlook::Wins(Box::new(win)));
            }
            Some(Outlook::without_a_win(search))
                .filter(|outlook| since.is_empty() || *outlook == Outlook::Loses)
        };
        self.wins().find_map(told).unwrap_or(Outlook::Thinking)
    }

    pub(super) fn ratings(&self) -> Option<&Answer> {
        self.ratings.as_ref()?.1.answer()
    }

    /// Drops every search but that from the start.
    pub(super) fn leave(&mut self) {
        (self.wins, self.ratings) = (Vec::new(), None);
    }

    /// Asks again what failed about `puzzle`, now or when it is next wanted.
    pub(super) fn try_again(&mut self, puzzle: &Puzzle, ask: &mut Ask<S>) {
        if has_failed(&self.from_start) {
            self.from_start = ask(Question::Solve(Box::new(puzzle.clone()), self.objective));
        }
        self.wins.retain(|(_, search)| !has_failed(search));
        self.ratings.take_if(|(_, search)| has_failed(search));
    }
}
