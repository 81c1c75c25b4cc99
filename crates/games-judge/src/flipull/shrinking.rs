//! What makes a Flipull case smaller.

use flipull_engine::contest::limits::{self, FIRES, NAME_CHARS, SIZES};
use flipull_engine::{Cell, Column, Hand, Kind, Ladder, Lane, Position, Puzzle, Row};
use flipull_search::Solver;
use games_parse::Dice;

use super::deal::{self, fires, lanes, pile, side};

const SMALL_DEALS: usize = 6000;
const SMALL_FIRES: usize = 6;

/// In the order of what matters most to a reader.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    side: usize,
    fires: usize,
    name: usize,
    has_odd_name: bool,
    lanes: usize,
    is_magic: bool,
    /// Those that are not of the commonest kind.
    other_blocks: usize,
}

pub(super) fn size(case: &Puzzle) -> Option<Size> {
    thread_local!(static SOLVER: std::cell::RefCell<Solver> = Default::default());
    let (side, name, counts) = (side(case), case.name().chars().count(), counts(case));
    let is_valid = SIZES.contains(&side)
        && counts.iter().sum::<usize>() == side * side
        && case.start().board().extent() == (side, side)
        && limits::targets(side).contains(&case.target())
        && (1..=NAME_CHARS).contains(&name);
    is_valid.then_some(())?;
    Some(Size {
        side,
        fires: SOLVER.with_borrow_mut(|solver| fires(solver, case, FIRES)).ok()??,
        name,
        has_odd_name: case.name().contains(|letter| letter != 'A'),
        lanes: case.ladder().open_steps().count(),
        is_magic: case.start().hand() == Hand::Magic,
        other_blocks: side * side - counts.into_iter().max()?,
    })
}

pub(super) fn variants(case: &Puzzle) -> Vec<Puzzle> {
    let (start, side, name) = (case.start(), side(case), case.name().chars().collect::<Vec<_>>());
    let on = |board, hand| case.clone().with_start(Position::new(board, hand));
    let mut variants = Vec::new();

    for kept in [1, name.len() / 2, name.len() - name.len() / 8, name.len() - 1] {
        variants.push(case.clone().with_name(String::from_iter(&name[..kept])));
    }
    variants.push(case.clone().with_name("A".repeat(name.len())));
    for (column, row) in (0..side * side).map(|cut| (cut / side, cut % side)) {
        let past = |index: usize, cut: usize| index + usize::from(index >= cut);
        let board = pile(side - 1, |cell| {
            let column = Column::all().nth(past(cell.column.index(), column))?;
            start.board().get(Cell { column, row: Row::all().nth(past(cell.row.index(), row))? })
        });
        let to_remove = (side * side).saturating_sub(case.target());
        variants.push(
            on(board, start.hand()).with_target(board.blocks().saturating_sub(to_remove).max(3)),
        );
    }
    variants.extend(
        (case.target() + 1..side * side).rev().map(|target| case.clone().with_target(target)),
    );
    for (step, _) in case.ladder().open_steps() {
        let mut lanes = lanes(case.ladder());
        lanes[step.index()] = Lane::Blocked;
        variants.push(case.clone().with_ladder(Ladder::new(lanes)));
    }
    variants.extend(Kind::ALL.map(|kind| on(start.board(), Hand::Block(kind))));
    let commonest = counts(case)
        .into_iter()
        .zip(Kind::ALL)
        .max_by_key(|&(count, _)| count)
        .map(|(_, kind)| kind);
    for changed in Cell::all() {
        let board =
            pile(side, |cell| if cell == changed { commonest } else { start.board().get(cell) });
        variants.push(on(board, start.hand()));
    }
    variants
}

/// They keep the name of `case`, since that may be what fails.
pub(super) fn small_cases(case: &Puzzle) -> Vec<Puzzle> {
    let (mut dice, mut solver) = (Dice::new(0), Solver::default());
    let dealt = (0..SMALL_DEALS).map(|_| deal::puzzle(&mut dice, *SIZES.start(), 13));
    let name: String = case.name().chars().take(NAME_CHARS).collect();
    dealt
        .filter(|case| matches!(fires(&mut solver, case, SMALL_FIRES), Ok(Some(_))))
        .map(|case| case.with_name(&name))
        .collect()
}

fn counts(case: &Puzzle) -> [usize; 4] {
    Kind::ALL.map(|kind| {
        Cell::all().filter(|&cell| case.start().board().get(cell) == Some(kind)).count()
    })
}
