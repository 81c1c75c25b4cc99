//! Dealing solvable cases for test data.
//!
//! A seed must give the same cases in every release. So the order of the draws below must never
//! change, and nothing depends on the search but the optimum itself.

use std::ops::RangeInclusive;

use flipull_engine::contest::limits::{self, CASES, FIRES, SIZES};
use flipull_engine::{Board, Hand, Kind, Ladder, Playfield, Position, Puzzle, Row, Step, Tile};
use games_parse::Dice;

use crate::options::Options;
use crate::outcome::{Outcome, StopReason};
use crate::solver::Solver;

/// The work allowed for one case, and what a deal of each size counts for: a few seconds in all.
const PATIENCE: usize = 100_000;
const EFFORT: [usize; 3] = [1, 8, 100];
/// Up to this many fires any search is quick, and each fire more doubles the work.
const QUICK_FIRES: usize = 11;

/// Clumping goes from minus this, where neighbours differ, to plus this, where they match.
const CLUMPING: isize = 16;

/// The cases to deal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// The number of cases, at most 50.
    pub cases: usize,
    /// The size of every board, 4 to 6.
    pub size: Option<usize>,
    /// The target of every case.
    pub target: Option<usize>,
    /// The range of every case's optimum. The part over 20 is never used.
    pub fires: RangeInclusive<usize>,
    /// Whether each case must have just one shortest solution, as [`count`](crate::count) counts them.
    pub unique: bool,
}

impl Request {
    /// This many cases of any size and target, with 1 to 20 fires.
    pub fn new(cases: usize) -> Self {
        Self { cases, size: None, target: None, fires: 1..=FIRES, unique: false }
    }

    /// The first of the statement's limits that it breaks, in words.
    pub fn broken_limit(&self) -> Option<String> {
        let size = self.size.unwrap_or(*SIZES.end());
        let span = |range: RangeInclusive<usize>| format!("{} to {}", range.start(), range.end());
        if self.cases > CASES {
            Some(format!("a contest file has at most {CASES} cases"))
        } else if !SIZES.contains(&size) {
            Some(format!("a board's size is {}", span(SIZES)))
        } else if self.target.is_some_and(|target| !limits::targets(size).contains(&target)) {
            Some(format!("the target is {} on a board of size {size}", span(limits::targets(size))))
        } else {
            self.usable_fires().is_empty().then(|| format!("a case takes 1 to {FIRES} fires"))
        }
    }

    fn usable_fires(&self) -> RangeInclusive<usize> {
        *self.fires.start().max(&1)..=*self.fires.end().min(&FIRES)
    }
}

/// Why cases cannot be dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DealError {
    /// The request is outside the statement's limits. [`Request::broken_limit`] says which.
    #[error(
        "a contest file has at most {CASES} cases, with a size of 4 to 6, \
         a target from 3 to one less than the number of blocks, and 1 to {FIRES} fires"
    )]
    OutsideLimits,
    /// The fires cannot remove the right number of blocks.
    #[error("no board of that size comes down to that target in that many fires")]
    Impossible,
    /// None was found. One may still exist.
    #[error("gave up after dealing {0} boards with no such optimum; widen the range of fires")]
    GaveUp(usize),
    /// A search stopped.
    #[error("{0} stopped the search")]
    Stopped(StopReason),
}

/// Solvable cases within the contest's limits, the same for a seed and a request on every platform
/// and in every release. An error is the last item.
#[derive(Debug)]
pub struct Dealer {
    dice: Dice,
    seed: u64,
    numbers: RangeInclusive<usize>,
    fires: RangeInclusive<usize>,
    unique: bool,
    /// Each size that could meet the request, with the targets that could.
    forms: Vec<(usize, Vec<usize>)>,
    /// By size. It is steered toward the range of fires: clumped boards take fewer.
    clumping: [isize; 3],
    solver: Solver,
}

impl Dealer {
    /// The cases of `seed`.
    ///
    /// # Errors
    /// If counting blocks shows that the request cannot be met.
    pub fn new(seed: u64, request: &Request) -> Result<Self, DealError> {
        if request.broken_limit().is_some() {
            return Err(DealError::OutsideLimits);
        }
        let fires = request.usable_fires();
        let allows = |wish: Option<usize>, value| wish.is_none_or(|wish| wish == value);
        let targets = |size| limits::targets(size).filter(|&b| allows(request.target, b)).collect();
        let mut forms: Vec<(usize, Vec<usize>)> = SIZES
            .filter(|&size| allows(request.size, size))
            .map(|size| (size, targets(size)))
            .collect();
        forms.retain_mut(|(size, targets)| {
            // A fire removes from one block to a row and a column.
            let removable = *fires.start()..=fires.end() * (2 * *size - 1);
            targets.retain(|target| removable.contains(&(*size * *size - target)));
            !targets.is_empty()
        });
        if forms.is_empty() {
            return Err(DealError::Impossible);
        }
        Ok(Self {
            dice: Dice::new(seed),
            seed,
            numbers: 1..=request.cases,
            fires,
            unique: request.unique,
            forms,
            clumping: [0; 3],
            solver: Solver::default(),
        })
    }

    fn find(&mut self) -> Result<Puzzle, DealError> {
        let (mut effort, mut deals) = (0, 0);
        while effort < PATIENCE {
            let (size, target) = self.form();
            let size_index = size - SIZES.start();
            let start = Position::new(self.board(size, self.clumping[size_index]), self.hand());
            let puzzle = Puzzle::new(start, self.ladder(size), target);
            let limited = puzzle.clone().with_fire_limit(Some(*self.fires.end()));
            let clumping = &mut self.clumping[size_index];
            match self.solver.solve(&limited, &Options::default()) {
                Outcome::Optimal(best) if self.fires.contains(&best.fires()) => {
                    *clumping -= clumping.signum();
                    if !self.unique || self.is_unique(&puzzle)? {
                        return Ok(puzzle);
                    }
                }
                Outcome::Optimal(_) => *clumping = (*clumping - 1).max(-CLUMPING),
                Outcome::Unsolvable => *clumping = (*clumping + 1).min(CLUMPING - 1),
                Outcome::Stopped { reason, .. } => return Err(DealError::Stopped(reason)),
            }
            effort += EFFORT[size_index].min(1 << self.fires.end().saturating_sub(QUICK_FIRES));
            deals += 1;
        }
        Err(DealError::GaveUp(deals))
    }

    fn is_unique(&mut self, puzzle: &Puzzle) -> Result<bool, DealError> {
        let solutions = self.solver.count(puzzle, &Options::default()).solutions;
        Ok(solutions.map_err(DealError::Stopped)? == 1)
    }

    /// A size and a target. Half the targets are the lowest, as in the real game.
    fn form(&mut self) -> (usize, usize) {
        let form = self.dice.below(self.forms.len());
        let choices = if self.dice.below(2) == 0 { 1 } else { self.forms[form].1.len() };
        let choice = self.dice.below(choices);
        (self.forms[form].0, self.forms[form].1[choice])
    }

    fn board(&mut self, size: usize, clumping: isize) -> Board {
        let mut kinds = [[0; Row::COUNT]; Row::COUNT];
        for (x, y) in (0..size).flat_map(|x| (0..size).map(move |y| (x, y))) {
            let (left, under) =
                (x.checked_sub(1).map(|x| kinds[x][y]), y.checked_sub(1).map(|y| kinds[x][y]));
            let neighbour = if self.dice.below(2) == 0 { left.or(under) } else { under.or(left) };
            let is_steered = self.dice.below(CLUMPING.unsigned_abs()) < clumping.unsigned_abs();
            kinds[x][y] = match neighbour.filter(|_| is_steered) {
                Some(kind) if clumping > 0 => kind,
                Some(kind) => (kind + 1 + self.dice.below(3)) % 4,
                None => self.dice.below(4),
            };
        }
        Board::from_fn(|cell| {
            let (x, y) = (cell.column.index(), cell.row.index());
            (x < size && y < size).then_some(Kind::ALL[kinds[x][y]])
        })
        .expect("no block of a square pile floats")
    }

    fn hand(&mut self) -> Hand {
        Kind::ALL.get(self.dice.below(6)).map_or(Hand::Magic, |&kind| Hand::Block(kind))
    }

    /// As in the real game: a wall that slopes over the pile, and sometimes pipes.
    fn ladder(&mut self, size: usize) -> Ladder {
        let mut rows = [[Tile::Empty; Playfield::WIDTH]; Step::COUNT];
        let mut wall = size - self.dice.below(2);
        for row in rows[Row::COUNT..].iter_mut().rev() {
            row[..wall].fill(Tile::Wall);
            wall = wall.saturating_sub([1, 1, 1, 1, 1, 2][self.dice.below(6)]);
        }
        for _ in 0..[0, 1, 1, 2][self.dice.below(4)] {
            let y = self.dice.below(Step::COUNT);
            let x = if y < Row::COUNT { Row::COUNT } else { self.dice.below(size) };
            rows[y][x] = Tile::Pipe;
        }
        Playfield::new(rows).ladder()
    }
}

impl Iterator for Dealer {
    type Item = Result<Puzzle, DealError>;

    fn next(&mut self) -> Option<Self::Item> {
        let number = self.numbers.next()?;
        let found =
            self.find().map(|puzzle| puzzle.with_name(format!("seed{}-{number}", self.seed)));
        if found.is_err() {
            self.numbers.by_ref().for_each(drop);
        }
        Some(found)
    }
}
