//! A game of Flipull, for the page that plays and the page that solves.

use flipull_engine::{Position, Puzzle, Replay, Step};
use games_view::flipull::{
    Action, Answer, Chapter, Ending, Game, Place, Progress, Question, Story, Unit, book,
};
use wasm_bindgen::prelude::wasm_bindgen;

use super::link::Link;
use super::queue::{Pending, Queue};
use super::view::{self, View};
use crate::json;

/// A game, and the searches that it waits for.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Table {
    game: Game<Pending>,
    queue: Queue,
    /// What each step is rated in. Only the page that solves rates them.
    unit: Option<Unit>,
    /// The play that was rated last, and its ratings.
    rated: Option<(Replay, Pending)>,
    /// Whether the last action or tick made a fire, which the page has yet to show.
    has_fired: bool,
}

/// Why `stored` progress cannot be read, if it cannot.
#[wasm_bindgen(js_name = progressFault)]
pub fn progress_fault(stored: &str) -> Option<String> {
    Progress::from_text(stored).err().map(|why| why.to_string())
}

/// The text to store for `progress` and what is `stored` already, unless that cannot be read.
#[wasm_bindgen(js_name = mergeProgress)]
pub fn merge_progress(stored: &str, progress: &str) -> Option<String> {
    let mut merged = Progress::from_text(stored).ok()?;
    merged.merge(&Progress::from_text(progress).ok()?);
    Some(merged.to_text())
}

#[wasm_bindgen]
impl Table {
    /// The book, from where the `stored` progress left it.
    pub fn playing(stored: Option<String>, seed: u32) -> Self {
        let progress = stored.and_then(|text| Progress::from_text(&text).ok()).unwrap_or_default();
        Self::new(book(), progress, seed, None)
    }

    /// The position of `link`, with its steps rated.
    pub fn solving(link: &str) -> Result<Self, String> {
        let Link::Solve(replay, unit) = link.parse()? else {
            return Err("This link has nothing to solve.".into());
        };
        let chapters = vec![Chapter::new("", vec![replay.puzzle().clone()])];
        let mut table = Self::new(chapters, Progress::default(), 0, Some(unit));
        table.game.resume(replay, Place::Elsewhere);
        Ok(table)
    }

    /// Goes to the position of a link for playing.
    pub fn follow(&mut self, link: &str) -> Result<(), String> {
        let Link::Play(replay, place) = link.parse()? else {
            return Err("This link has nothing to play.".into());
        };
        self.game.resume(replay, place);
        Ok(())
    }

    /// The link to the position now, unless the puzzle is still being dealt.
    pub fn link(&self) -> Option<String> {
        let replay = self.game.replay()?.clone();
        let link = match self.unit {
            Some(unit) => Link::Solve(replay, unit),
            None => Link::Play(replay, self.game.place()),
        };
        Some(link.text())
    }

    /// The link that solves this puzzle under other terms. It keeps the fires that are still legal.
    #[wasm_bindgen(js_name = linkWith)]
    pub fn link_with(&self, hand: &str, target: usize, in_frames: bool) -> Option<String> {
        let old = self.game.replay()?;
        let start = Position::new(old.puzzle().start().board(), hand.parse().ok()?);
        let puzzle = old.puzzle().clone().with_start(start).with_target(target);
        let unit = if in_frames { Unit::Frames } else { Unit::Fires };
        Some(Link::Solve(played(&puzzle, &old.steps()), unit).text())
    }

    /// Does the action with this name.
    pub fn act(&mut self, name: &str) {
        if let Some(action) = view::action(name) {
            self.change(|game| game.act(action));
        }
    }

    /// Goes to the step with this number.
    pub fn climb(&mut self, step: u8) {
        self.change(|game| {
            Step::new(step).into_iter().for_each(|step| game.act(Action::Climb(step)));
        });
    }

    /// Opens an entry of the contents.
    pub fn open(&mut self, row: usize, column: usize) {
        let place = self
            .game
            .contents()
            .rows
            .get(row)
            .and_then(|(_, entries)| Some(entries.get(column)?.place));
        self.change(|game| place.into_iter().for_each(|place| game.act(Action::Open(place))));
    }

    /// Goes to the position after this many fires of the optimum.
    #[wasm_bindgen(js_name = followOptimum)]
    pub fn follow_optimum(&mut self, fires: usize) {
        let steps = self.game.solution().map_or(Vec::new(), |best| best.steps().to_vec());
        self.change(|game| {
            game.act(Action::Restart);
            for &step in steps.iter().take(fires) {
                [Action::Climb(step), Action::Fire].into_iter().for_each(|action| game.act(action));
            }
        });
    }

    /// Lets 25 ms pass.
    pub fn tick(&mut self) {
        self.change(Game::tick);
    }

    /// All that is to be shown.
    pub fn view(&mut self) -> String {
        self.rate();
        let ratings = self.unit.zip(self.rated.as_ref().map(|(_, ratings)| ratings));
        json(&View::new(&self.game, ratings, std::mem::take(&mut self.has_fired)))
    }

    /// The table of contents.
    pub fn contents(&self) -> String {
        json(&view::contents(&self.game))
    }

    /// The optimum as a picture if the play so far is on it, and else that play.
    pub fn picture(&self) -> Option<String> {
        let replay = self.game.replay()?;
        let story =
            match self.game.solution().filter(|best| best.steps().starts_with(&replay.steps())) {
                Some(best) => {
                    let ending = if best.frames().is_some() {
                        Ending::FewestFrames
                    } else {
                        Ending::FewestFires
                    };
                    Story::new(1, &played(replay.puzzle(), best.steps()), ending)
                }
                None => Story::new(1, replay, Ending::Given),
            };
        Some(story.picture())
    }

    /// The progress as text, if it has changed since this last gave it.
    #[wasm_bindgen(js_name = takeUnsaved)]
    pub fn take_unsaved(&mut self) -> Option<String> {
        self.game.take_unsaved().map(Progress::to_text)
    }

    /// The search that the worker should be on.
    pub fn waiting(&mut self) -> Option<String> {
        self.rate();
        self.queue.first()
    }

    /// Takes the worker's `answer` to a search.
    pub fn deliver(&mut self, id: u32, answer: &str) {
        let unreadable = |_| Answer::Failed("the solver's answer cannot be read".into());
        self.queue.answer(Some(id), &serde_json::from_str(answer).unwrap_or_else(unreadable));
        self.tick();
    }

    /// Ends every search that waits, for this reason.
    #[wasm_bindgen(js_name = giveUp)]
    pub fn give_up(&mut self, why: &str) {
        self.queue.answer(None, &Answer::Failed(why.into()));
        self.tick();
    }
}

impl Table {
    fn new(chapters: Vec<Chapter>, progress: Progress, seed: u32, unit: Option<Unit>) -> Self {
        let queue = Queue::default();
        let asked = queue.clone();
        let ask = move |question| asked.ask(question, unit.unwrap_or(Unit::Fires));
        let game = Game::new(chapters, progress, None, seed.into(), ask).expect("it has a puzzle");
        Self { game, queue, unit, rated: None, has_fired: false }
    }

    fn change(&mut self, change: impl FnOnce(&mut Game<Pending>)) {
        let before = self.game.replay().cloned();
        change(&mut self.game);
        let mut undone = self.game.replay().cloned();
        self.has_fired |= undone.as_mut().and_then(Replay::undo).is_some() && undone == before;
    }

    /// Asks for the ratings of the position now, unless it has.
    fn rate(&mut self) {
        if let (Some(unit), Some(replay)) = (self.unit, self.game.replay())
            && self.rated.as_ref().is_none_or(|(rated, _)| rated != replay)
        {
            let question = Question::Rate(Box::new(replay.rest()), unit);
            self.rated = Some((replay.clone(), self.queue.ask(question, unit)));
        }
    }
}

/// As many of `steps` as are legal.
fn played(puzzle: &Puzzle, steps: &[Step]) -> Replay {
    let mut replay = Replay::new(puzzle);
    let _ = replay.fire_all(steps);
    replay
}
