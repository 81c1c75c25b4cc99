//! Odd but valid cases: any lane on any step, and piles of few kinds or in clumps.
//!
//! The corner cases of a seed depend on the order of these draws, so it must never change.

use std::array;

use flipull_engine::contest::limits::{self, FIRES};
use flipull_engine::{Board, Cell, Hand, Kind, Ladder, Lane, Position, Puzzle, Row, Step};
use flipull_search::{Options, Outcome, Solver};
use games_parse::Dice;

use crate::Error;

pub(super) fn pick<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.below(choices.len())]
}

/// The square pile of `size` whose cells hold what `kind` says.
pub(super) fn pile(size: usize, mut kind: impl FnMut(Cell) -> Option<Kind>) -> Board {
    let is_inside = |cell: Cell| cell.column.index() < size && cell.row.index() < size;
    Board::from_fn(|cell| is_inside(cell).then(|| kind(cell).unwrap_or(Kind::Triangle)))
        .expect("no block of a square pile floats")
}

pub(super) fn lanes(ladder: Ladder) -> [Lane; Step::COUNT] {
    let mut lanes = Step::all().map(|step| ladder.lane(step));
    array::from_fn(|_| lanes.next().unwrap_or(Lane::Blocked))
}

/// A pile of `size`, of which 1 to `most_removed` blocks must go. It may be unsolvable.
pub(super) fn puzzle(dice: &mut Dice, size: usize, most_removed: usize) -> Puzzle {
    let (kinds, first, clumping) = (pick(dice, &[2, 3, 3, 4, 4, 4]), dice.below(4), dice.below(3));
    let mut last = 0;
    let board = pile(size, |_| {
        last = if dice.below(4) < clumping { last } else { dice.below(kinds) };
        Some(Kind::ALL[(first + last) % 4])
    });
    let hand = if dice.below(3) == 0 { Hand::Magic } else { Hand::Block(pick(dice, &Kind::ALL)) };

    let usual = lanes(Ladder::open());
    let mut lanes = usual;
    let (blocked, moved) = (pick(dice, &[0, 2, 4, 6]), pick(dice, &[0, 0, 2, 8]));
    for lane in &mut lanes {
        if dice.below(10) < blocked {
            *lane = Lane::Blocked;
        } else if dice.below(10) < moved {
            *lane = pick(dice, &usual);
        }
    }
    let targets = limits::targets(size);
    let target = targets.end().saturating_sub(dice.below(most_removed)).max(*targets.start());
    Puzzle::new(Position::new(board, hand), Ladder::new(lanes), target).with_name("A")
}

/// The fewest fires, if they are at most `most`.
pub(super) fn fires(
    solver: &mut Solver,
    puzzle: &Puzzle,
    most: usize,
) -> Result<Option<usize>, Error> {
    let limited = puzzle.clone().with_fire_limit(Some(most.min(FIRES)));
    match solver.solve(&limited, &Options::default()) {
        Outcome::Optimal(best) => Ok(Some(best.fires())),
        Outcome::Unsolvable => Ok(None),
        Outcome::Stopped { reason, .. } => Err(Error::DealingStopped(reason)),
    }
}

/// The size of the pile, which must be a square.
pub(super) fn side(puzzle: &Puzzle) -> usize {
    puzzle.start().board().extent().0.clamp(1, Row::COUNT)
}
