//! What is legal and what is won. This is the only place that says so: a [`Puzzle`] asks it about
//! one position, and the search about batches of them.
//!
//! [`Puzzle`]: crate::Puzzle

use crate::planes::{Flight, Path, Planes};
use crate::{Goal, Ladder, Step};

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
    moves: [Move; Step::COUNT],
    move_count: usize,
    target: usize,
    goal: Goal,
    most_fires: u8,
}

impl Rules {
    /// More fires than any board lasts, since each removes a block.
    const ENDLESS_FIRES: usize = 63;

    pub(crate) fn new(
        ladder: Ladder,
        target: usize,
        goal: Goal,
        fire_limit: Option<usize>,
    ) -> Self {
        let most_fires = fire_limit.unwrap_or(usize::MAX).min(Self::ENDLESS_FIRES) as u8;
        let moves = [Move::default(); Step::COUNT];
        let mut rules = Self { moves, move_count: 0, target, goal, most_fires };
        for (step, lane) in ladder.open_steps() {
            rules.add(Move { step: step.get(), path: Path::new(lane) });
        }
        rules
    }

    fn add(&mut self, new: Move) {
        self.moves[self.move_count] = new;
        self.move_count += 1;
    }

    /// The same rules, where the lowest of the steps that share a lane stands for them all.
    #[must_use]
    pub fn with_distinct_lanes(&self) -> Self {
        let mut rules = Self { move_count: 0, ..*self };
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

    /// The most blocks that a win leaves on the board.
    pub fn target(&self) -> usize {
        self.target
    }

    /// The most fires that a win takes.
    #[inline(always)]
    pub fn most_fires(&self) -> u8 {
        self.most_fires
    }

    /// Sets bit `m` of `legal[i]` if move `m` is legal in `position(i)`, and clears the others. The
    /// inner loop runs over the positions, so that it vectorises.
    #[inline(always)]
    pub fn find_legal_moves(&self, position: impl Fn(usize) -> Planes, legal: &mut [u64]) {
        legal.fill(0);
        for (bit, Move { path, .. }) in self.moves().iter().enumerate() {
            for (index, legal) in legal.iter_mut().enumerate() {
                *legal |= u64::from(position(index).can_fire(path)) << bit;
            }
        }
    }

    /// A bit for each legal move.
    #[inline]
    fn legal_moves(&self, planes: Planes) -> u64 {
        let mut legal = [0];
        self.find_legal_moves(|_| planes, &mut legal);
        legal[0]
    }

    /// The legal fires at `start`.
    #[inline]
    pub fn first_fires(&self, start: Start) -> impl Iterator<Item = (Move, Flight)> {
        let legal = if start.is_magic { u64::MAX } else { self.legal_moves(start.planes) };
        let legal = (0..).zip(self.moves()).filter(move |(bit, _)| legal >> bit & 1 != 0);
        legal.filter_map(move |(_, &fired)| {
            let Start { planes, is_magic } = start;
            let planes = if is_magic { planes.with_magic_along(&fired.path)? } else { planes };
            Some((fired, planes.fire(&fired.path)))
        })
    }

    /// Whether the game is won at `start`.
    #[inline]
    pub fn is_won(&self, start: Start) -> bool {
        start.planes.blocks() as usize <= self.target
            && match self.goal {
                Goal::Reach => true,
                Goal::PlayOut => self.first_fires(start).next().is_none(),
            }
    }
}

impl From<Planes> for Start {
    #[inline(always)]
    fn from(planes: Planes) -> Self {
        Self { planes, is_magic: false }
    }
}
