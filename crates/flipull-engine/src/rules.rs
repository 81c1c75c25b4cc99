//! What is legal and what is won. This is the only place that says so: a [`Puzzle`] asks it about
//! one position, and the search about batches of them.
//!
//! [`Puzzle`]: crate::Puzzle

use crate::planes::{Flight, Path, Planes};
use crate::{Goal, IllegalFire, Puzzle, Shot};

/// A step that has a lane.
#[derive(Clone, Copy, Debug, Default)]
pub struct Move {
    /// The step's number.
    pub step: u8,
    /// Its lane.
    pub path: Path,
}

/// A position whose hand may still be magic, as only the first can be.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    /// The blocks. Unless the hand is magic, its kind is 0.
    pub planes: Planes,
    /// Whether the hand is magic.
    pub is_magic: bool,
}

/// The terms of one puzzle.
#[derive(Clone, Debug)]
pub struct Rules {
    /// Those from `move_count` on have no cells.
    moves: [Move; Self::MOST_MOVES],
    move_count: usize,
    /// A win leaves fewer blocks than this.
    too_many_blocks: u32,
    goal: Goal,
    most_fires: u8,
    forbids_five: bool,
}

impl Rules {
    /// More than any board has blocks, or lasts fires.
    const ENDLESS: usize = 63;

    /// A Plotting grid has a lane for each of seven rows and seven columns.
    pub const MOST_MOVES: usize = 14;

    /// The rules for reaching `target` by any of `moves`, with no restriction.
    pub(crate) fn open(moves: impl Iterator<Item = Move>, target: usize) -> Self {
        let mut rules = Self {
            moves: [Move::default(); Self::MOST_MOVES],
            move_count: 0,
            too_many_blocks: target.min(Self::ENDLESS) as u32 + 1,
            goal: Goal::Reach,
            most_fires: Self::ENDLESS as u8,
            forbids_five: false,
        };
        moves.for_each(|fired| rules.add(fired));
        rules
    }

    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let moves = puzzle
            .ladder()
            .open_steps()
            .map(|(step, lane)| Move { step: step.get(), path: Path::new(lane) });
        let (open, restrictions) = (Self::open(moves, puzzle.target()), puzzle.restrictions());
        Self {
            too_many_blocks: open.too_many_blocks - u32::from(restrictions.forbid_just),
            goal: puzzle.goal(),
            most_fires: puzzle.fire_limit().unwrap_or(usize::MAX).min(Self::ENDLESS) as u8,
            forbids_five: restrictions.forbid_five,
            ..open
        }
    }

    fn add(&mut self, new: Move) {
        self.moves[self.move_count] = new;
        self.move_count += 1;
    }

    /// The same rules, where the lowest of the steps that share a lane stands for them all.
    #[must_use]
    pub fn with_distinct_lanes(&self) -> Self {
        let mut rules = Self { moves: Default::default(), move_count: 0, ..*self };
        for &next in self.moves() {
            if rules.moves().iter().all(|known| known.path != next.path) {
                rules.add(next);
            }
        }
        rules
    }

    /// The steps that have a lane, from the bottom.
    #[inline(always)]
    pub fn moves(&self) -> &[Move] {
        &self.moves[..self.move_count]
    }

    /// The most blocks that a win leaves on the board, unless even none are too many.
    pub fn most_blocks_left(&self) -> Option<u32> {
        self.too_many_blocks.checked_sub(1)
    }

    /// The most blocks that one fire may remove, if that is restricted.
    #[inline(always)]
    pub fn most_removed(&self) -> Option<u32> {
        self.forbids_five.then_some(4)
    }

    /// Whether the restrictions allow a fire that the game does.
    #[inline(always)]
    pub fn allows(&self, before: Planes, after: Planes) -> bool {
        self.most_removed().is_none_or(|most| before.blocks() - after.blocks() <= most)
    }

    /// The most fires that a win takes.
    #[inline(always)]
    pub fn most_fires(&self) -> u8 {
        self.most_fires
    }

    /// Whether that rules out any play.
    pub fn limits_fires(&self) -> bool {
        usize::from(self.most_fires) < Self::ENDLESS
    }

    /// Sets bit `m` of `legal[i]` if the game allows move `m` in `position(i)`, and clears the
    /// others. The inner loop has a fixed length, so that the outer one vectorises.
    #[inline(always)]
    pub fn find_legal_moves(&self, position: impl Fn(usize) -> Planes, legal: &mut [u64]) {
        // A wildcard may be met first only while some lane starts with the hand's own kind.
        const SOME_LANE_MATCHES: u64 = 1 << 63;
        #[allow(clippy::needless_range_loop, reason = "a range lets `position` drop its checks")]
        for index in 0..legal.len() {
            let (planes, mut moves) = (position(index), 0_u64);
            for (bit, Move { path, .. }) in self.moves.iter().enumerate() {
                moves |= if planes.can_fire(path) { 1 << bit } else { 0 };
                moves |= if planes.meets_own_kind(path) { SOME_LANE_MATCHES } else { 0 };
            }
            legal[index] = moves.saturating_sub(SOME_LANE_MATCHES);
        }
    }

    /// A bit for each legal move.
    #[inline]
    fn legal_moves(&self, planes: Planes) -> u64 {
        let mut legal = [0];
        self.find_legal_moves(|_| planes, &mut legal);
        legal[0]
    }

    /// The fires that the game allows at `start`.
    #[inline]
    pub fn first_fires(&self, start: Start) -> impl Iterator<Item = (Move, Flight)> {
        let legal = if start.is_magic { u64::MAX } else { self.legal_moves(start.planes) };
        let legal = (0..).zip(self.moves()).filter(move |(bit, _)| legal >> bit & 1 != 0);
        legal.filter_map(move |(_, &fired)| Some((fired, start.fire(&fired.path)?)))
    }

    /// The fire from the step with this number, if the game allows it at `start`.
    pub fn fire(&self, start: Start, step: u8) -> Option<Flight> {
        self.first_fires(start).find(|(fired, _)| fired.step == step).map(|(_, flight)| flight)
    }

    /// Checks a `shot` that its own lane allows against the other lanes and the restrictions.
    pub(crate) fn check(puzzle: &Puzzle, shot: &Shot) -> Result<(), IllegalFire> {
        let (before, after) = (shot.before().bits(), shot.after().bits());
        // Setting the rules up takes longer than a fire.
        if before.planes.wildcards == 0 && !puzzle.restrictions().forbid_five {
            return Ok(());
        }
        let rules = Self::new(puzzle);
        if rules.first_fires(before).next().is_none() {
            Err(IllegalFire::OnlyWildcards)
        } else if !rules.allows(before.planes, after.planes) {
            Err(IllegalFire::FiveOrMore(shot.removed()))
        } else {
            Ok(())
        }
    }

    /// Whether the game is won at `start`.
    #[inline]
    pub fn is_won(&self, start: Start) -> bool {
        start.planes.blocks() < self.too_many_blocks
            && match self.goal {
                Goal::Reach => true,
                Goal::PlayOut => self.first_fires(start).next().is_none(),
            }
    }
}

impl Start {
    /// The fire along `path`, if that lane alone allows it.
    #[inline]
    pub(crate) fn fire(self, path: &Path) -> Option<Flight> {
        let planes = if self.is_magic { self.planes.with_magic_along(path)? } else { self.planes };
        planes.can_fire(path).then(|| planes.fire(path))
    }
}

impl From<Planes> for Start {
    #[inline(always)]
    fn from(planes: Planes) -> Self {
        Self { planes, is_magic: false }
    }
}
