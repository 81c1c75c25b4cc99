//! What each chapter is about, and the boards that it deals.

use std::array;
use std::ops::RangeInclusive;

use flipull_engine::{
    Block, Board, Cell, Column, Hand, Kind, Ladder, Lane, Position, Puzzle, Replay, Row, Shot, Step,
};
use games_parse::Dice;

/// In the order of the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Idea {
    Swap,
    Wall,
    Floor,
    Pipes,
    Magic,
    Wildcards,
}

/// A shape of puzzle.
#[derive(Clone, Debug)]
pub struct Form {
    columns: usize,
    rows: usize,
    kinds: usize,
    targets: RangeInclusive<usize>,
    pub pars: RangeInclusive<usize>,
}

impl Form {
    /// Every row, and a wall that slopes over the pile, as in the real game.
    pub fn ladder(&self) -> Ladder {
        let column =
            |index: usize| Column::all().nth((index + self.columns).saturating_sub(Step::COUNT));
        let lane = |index| Row::all().nth(index).map(Lane::Row).or(column(index).map(Lane::Column));
        Ladder::new(array::from_fn(|index| lane(index).unwrap_or(Lane::Blocked)))
    }
}

impl Idea {
    pub const ALL: [Self; 6] =
        [Self::Swap, Self::Wall, Self::Floor, Self::Pipes, Self::Magic, Self::Wildcards];

    /// Each chapter starts small, and ends bigger than the one before.
    pub fn forms(self) -> impl Iterator<Item = Form> {
        let form =
            |columns, rows, kinds, targets, pars| Form { columns, rows, kinds, targets, pars };
        let first = if self == Self::Wall {
            form(3, 3, 3, 4..=5, 2..=2)
        } else {
            form(3, 2, 3, 2..=3, 2..=3)
        };
        let rest = match self {
            Self::Swap => [
                form(3, 3, 3, 4..=5, 3..=3),
                form(4, 3, 3, 5..=6, 4..=4),
                form(4, 4, 4, 7..=9, 5..=6),
            ],
            Self::Wall | Self::Floor => [
                form(3, 3, 3, 3..=4, 3..=4),
                form(4, 3, 4, 3..=5, 4..=5),
                form(4, 4, 4, 4..=6, 5..=7),
            ],
            Self::Pipes => [
                form(4, 3, 3, 3..=4, 4..=5),
                form(4, 4, 4, 3..=5, 6..=7),
                form(5, 4, 4, 3..=5, 7..=9),
            ],
            Self::Magic => [
                form(4, 3, 4, 3..=4, 4..=5),
                form(4, 4, 4, 3..=3, 6..=8),
                form(5, 5, 4, 3..=4, 9..=11),
            ],
            Self::Wildcards => [
                form(4, 4, 4, 3..=4, 4..=6),
                form(5, 4, 4, 3..=3, 7..=9),
                form(6, 5, 4, 3..=3, 11..=14),
            ],
        };
        [first].into_iter().chain(rest)
    }

    pub fn deal(self, form: &Form, dice: &mut Dice) -> Puzzle {
        let (mut cells, mut last) = (Vec::new(), 0);
        for _ in 0..form.columns * form.rows {
            // Blocks that clump make longer fires, which are more fun.
            last = if dice.below(4) == 0 { last } else { dice.below(form.kinds) };
            cells.push(Block::Plain(Kind::ALL[last]));
        }
        for _ in 0..if self == Self::Wildcards { 1 + cells.len() / 12 } else { 0 } {
            let index = dice.below(cells.len());
            cells[index] = Block::Wildcard;
        }
        let board = Board::from_blocks(|Cell { column, row }| {
            let is_inside = column.index() < form.columns && row.index() < form.rows;
            is_inside.then(|| cells[column.index() * form.rows + row.index()])
        });

        let mut lanes = array::from_fn(|index| {
            form.ladder().open_steps().nth(index).map_or(Lane::Blocked, |(_, lane)| lane)
        });
        let pipes =
            if self == Self::Pipes { 1 } else { usize::from(self > Self::Pipes) * dice.below(2) };
        (0..pipes).for_each(|_| lanes[dice.below(form.rows)] = Lane::Blocked);
        let is_magic = self == Self::Magic || (self > Self::Magic && dice.below(2) == 0);
        let hand =
            if is_magic { Hand::Magic } else { Hand::Block(Kind::ALL[dice.below(form.kinds)]) };
        let target = form.targets.start() + dice.below(form.targets.clone().count());
        let start = Position::new(board.expect("a full pile has no gap"), hand);
        Puzzle::new(start, Ladder::new(lanes), target).with_name("dealt")
    }

    /// Whether `best` uses this idea, and no later one.
    pub fn is_shown_by(self, best: &Replay) -> bool {
        let shots: Vec<&Shot> = best.fires().iter().map(|(_, shot)| shot).collect();
        let removed = |shot: &Shot| shot.removed_cells().collect::<Vec<_>>();
        let turns = |shot: &&Shot| match removed(shot)[..] {
            [first, .., last] => first.column != last.column && first.row != last.row,
            _ => false,
        };
        let returns = |shot: &&Shot| shot.swap().is_none();
        let flies_past_wildcard = |shot: &&Shot| {
            let blocks = removed(shot).into_iter().map(|cell| shot.before().board().block(cell));
            blocks.rev().skip(1).any(|block| block == Some(Block::Wildcard))
        };
        // After the last fire the hand does not matter, so only an earlier return teaches anything.
        let earlier = &shots[..shots.len().saturating_sub(1)];
        match self {
            Self::Swap => !shots.iter().any(returns) && !shots.iter().any(|shot| bends(shot)),
            Self::Wall => !shots.iter().any(returns) && shots.iter().any(turns),
            Self::Floor => earlier.iter().any(returns),
            Self::Pipes | Self::Magic => true,
            Self::Wildcards => shots.iter().any(flies_past_wildcard),
        }
    }
}

/// Whether the block turns at the wall after it has removed something.
fn bends(shot: &Shot) -> bool {
    let ends = shot.removed_cells().next().zip(shot.swap());
    ends.is_some_and(|(first, swap)| first.column != swap.cell.column && first.row != swap.cell.row)
}
