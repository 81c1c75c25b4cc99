//! The one undo list of a puzzle. A restart and a shown solution are moves in it, as a fire is.

use flipull_engine::{IllegalFire, Puzzle, Replay, Shot, Step};

/// The moves that a player has made in a puzzle, and the place among them that Undo and Redo have led to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves {
    /// The first goes to the start.
    list: Vec<Move>,
    /// The index of the last that is made. Those after it can be redone.
    now: usize,
    /// The fires since the last move to the start, up to now.
    replay: Replay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Move {
    /// The step that it fires from. With none, it goes to the start.
    fire: Option<Step>,
    aid: Option<Aid>,
}

/// Why a win by a move earns no mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aid {
    /// The win arrived whole, in a link.
    Link,
    /// The solution was shown. That holds for the moves that follow, up to a restart.
    Solution,
}

impl Moves {
    /// With more than so many, the oldest play is forgotten.
    pub const MOST: usize = 1000;

    /// The fires of `replay`, each of which can be undone. If they win, that earns no mark.
    pub fn new(replay: &Replay) -> Self {
        let list = vec![Move { fire: None, aid: None }];
        let mut moves = Self { list, now: 0, replay: Replay::new(replay.puzzle()) };
        moves.go_to(replay, false);
        moves
    }

    /// The puzzle, and the fires that lead to the position now.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Whether the solution was shown since the last restart.
    pub fn is_shown(&self) -> bool {
        self.list[self.now].is_shown()
    }

    /// Whether the play is the player's own work.
    pub(super) fn is_unaided(&self) -> bool {
        self.list[self.now].aid.is_none()
    }

    /// Whether there is a move to undo.
    pub fn can_undo(&self) -> bool {
        self.now > 0
    }

    /// Whether there is a move to redo.
    pub fn can_redo(&self) -> bool {
        self.now + 1 < self.list.len()
    }

    /// The step of the move that can be redone, if that is a fire.
    pub(super) fn next_fire(&self) -> Option<Step> {
        self.list.get(self.now + 1)?.fire
    }

    pub(super) fn undo(&mut self) {
        self.seek(self.now.saturating_sub(1));
    }

    pub(super) fn redo(&mut self) {
        self.seek(self.now + usize::from(self.can_redo()));
    }

    pub(super) fn fire(&mut self, step: Step) -> Result<Shot, IllegalFire> {
        self.make(step, self.is_shown())
    }

    /// Goes to the start, from where a win earns a mark again.
    pub fn restart(&mut self) {
        if !self.replay.fires().is_empty() || self.is_shown() {
            self.go_to_start(false);
        }
    }

    /// Goes to `replay`, another play of the same puzzle, by way of the start if need be. If that play `is_shown`,
    /// so are the moves that this adds, and no earlier one.
    pub fn go_to(&mut self, replay: &Replay, is_shown: bool) {
        let (steps, is_shown) = (replay.steps(), is_shown || self.is_shown());
        if steps == self.replay.steps() {
            return;
        }
        if !steps.starts_with(&self.replay.steps()) {
            self.go_to_start(is_shown);
        }
        for &step in &steps[self.replay.fires().len()..] {
            self.make(step, is_shown).expect("it is legal in `replay`");
        }
        if replay.is_won() {
            self.list[self.now].aid.get_or_insert(Aid::Link);
        }
    }

    /// Goes to the start, from where the fires of `solution` can be redone.
    pub(super) fn lay_out(&mut self, solution: &[Step]) {
        if !self.replay.fires().is_empty() {
            self.go_to_start(true);
        }
        self.list.truncate(self.now + 1);
        for &step in solution {
            self.make(step, true).expect("a solution is legal");
        }
        self.seek(self.now - solution.len());
        self.forfeit();
    }

    /// Notes that the solution was shown. Undo cannot make the player forget it.
    pub fn forfeit(&mut self) {
        for made in &mut self.list {
            made.aid = Some(Aid::Solution);
        }
    }

    /// What can be redone stays, if it starts with this fire.
    fn make(&mut self, step: Step, is_shown: bool) -> Result<Shot, IllegalFire> {
        let shot = self.replay.fire(step)?;
        if self.next_fire() == Some(step) && self.list[self.now + 1].is_shown() == is_shown {
            self.now += 1;
        } else {
            self.push(Some(step), is_shown);
        }
        Ok(shot)
    }

    fn go_to_start(&mut self, is_shown: bool) {
        self.replay = Replay::new(self.replay.puzzle());
        self.push(None, is_shown);
    }

    fn push(&mut self, fire: Option<Step>, is_shown: bool) {
        self.list.truncate(self.now + 1);
        self.list.push(Move { fire, aid: is_shown.then_some(Aid::Solution) });
        if self.list.len() > Self::MOST {
            let fires = self.list[1..].iter().take_while(|made| made.fire.is_some()).count();
            self.list.drain(..=fires);
        }
        self.now = self.list.len() - 1;
    }

    fn seek(&mut self, index: usize) {
        let fires = self.list[..=index].iter().rev().map_while(|made| made.fire);
        let mut steps = Vec::from_iter(fires);
        steps.reverse();
        self.replay = Replay::new(self.replay.puzzle());
        self.replay.fire_all(&steps).expect("they were legal when they were made");
        self.now = index;
    }

    /// The list as it is stored, and the index of the move that was made last. Each move is a word: its step, or 0
    /// for the start, and then `s` if the solution was shown, or `l` if it wins and came in a link.
    pub fn to_text(&self) -> (String, usize) {
        (Vec::from_iter(self.list.iter().map(|made| made.word())).join(" "), self.now)
    }

    /// The inverse of [`Moves::to_text`], unless that could not have given `text` and `now` for `puzzle`.
    pub fn from_text(puzzle: &Puzzle, text: &str, now: usize) -> Option<Self> {
        let list: Vec<Move> = text.split(' ').map(Move::of_word).collect::<Option<_>>()?;
        if list[0].fire.is_some() || now >= list.len() || list.len() > Self::MOST {
            return None;
        }
        for play in list.split(|made| made.fire.is_none()) {
            let steps = Vec::from_iter(play.iter().filter_map(|made| made.fire));
            Replay::new(puzzle).fire_all(&steps).ok()?;
        }
        let mut moves = Self { list, now, replay: Replay::new(puzzle) };
        moves.seek(now);
        Some(moves)
    }
}

impl Move {
    fn is_shown(self) -> bool {
        self.aid == Some(Aid::Solution)
    }

    fn word(self) -> String {
        let aid = match self.aid {
            None => "",
            Some(Aid::Link) => "l",
            Some(Aid::Solution) => "s",
        };
        format!("{}{aid}", self.fire.map_or(0, Step::get))
    }

    fn of_word(word: &str) -> Option<Self> {
        let number = word.trim_end_matches(char::is_alphabetic);
        let fire = if number == "0" { None } else { Some(number.parse().ok()?) };
        let aid = match &word[number.len()..] {
            "" => None,
            "l" => Some(Aid::Link),
            "s" => Some(Aid::Solution),
            _ => return None,
        };
        Some(Self { fire, aid })
    }
}
