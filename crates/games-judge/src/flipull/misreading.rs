//! The ways to get Flipull wrong, one clause of the rules at a time.
//!
//! This is a plain solver with a switch for each. It answers nothing for users: it only tells whether a
//! case would catch the mistake. A test holds it to the engine when no switch is set.

use flipull_engine::{Cell, Hand, Kind, Ladder, Lane, Puzzle, Step};
use rustc_hash::FxHashSet;

use self::Misreading::*;
use super::deal::side;

misreadings! {
    // Lanes.
    StepsHaveTheUsualLanes,
    NoLaneIsColumn1,
    RowOverThePileIsIgnored,
    RowOverThePileIsItsTopRow,
    ColumnPastThePileIsItsLast,
    EmptyRowIsIgnored,
    RowMustStartWithABlock,
    GapStopsTheBlock,
    // The wall.
    NoTurn,
    TurnStartsAtTheTop,
    NoTurnInAnEmptyCell,
    NoSwapAfterTheTurn,
    TurnMustRemoveAgain,
    // Magic.
    MagicLastsPastTheFloor,
    MagicRemovesEveryKind,
    // Removing and swapping.
    OneBlockIsRemoved,
    SwapLeavesAGap,
    SwapLeavesTheCell,
    SwapLeavesTheHand,
    SwapAloneIsLegal,
    // The floor, and falling.
    FloorIsIllegal,
    FloorKeepsTheBlock,
    FloorMakesMagic,
    NothingFalls,
    BlocksFallOneRow,
    BlocksFallIntoTheFlight,
    EmptyColumnsCloseUp,
    // Winning.
    FewerThanTheTarget,
    ExactlyTheTarget,
    NoFireMayBeLeft,
    // Searching.
    Greedy,
    FirstWinFromTheBottom,
    FirstWinFromTheTop,
    PositionsHaveNoHand,
    PositionsHaveNoKinds,
    NoStepTwiceRunning,
}

const SIDE: usize = 6;

#[derive(Clone, Copy)]
struct State {
    columns: [[Option<Kind>; SIDE]; SIDE],
    /// `None` is magic.
    hand: Option<Kind>,
}

impl State {
    fn blocks(&self) -> usize {
        self.columns.as_flattened().iter().flatten().count()
    }
}

/// A block flies along a row, if any, and then down the lowest rows of a column.
struct Path {
    along: Option<usize>,
    column: usize,
    rows: usize,
}

/// Someone who solves one puzzle, with at most one mistake.
pub(super) struct Student<'a> {
    puzzle: &'a Puzzle,
    mistake: Option<Misreading>,
    size: usize,
}

impl<'a> Student<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, mistake: Option<Misreading>) -> Self {
        Self { puzzle, mistake, size: side(puzzle) }
    }

    /// The steps that the student prints, unless that takes more than `most_fires`, or looking at more
    /// than `most_positions`.
    pub(super) fn solve(&self, most_fires: usize, most_positions: usize) -> Option<Vec<Step>> {
        let start = self.puzzle.start();
        let hand = if let Hand::Block(kind) = start.hand() { Some(kind) } else { None };
        let mut state = State { columns: Default::default(), hand };
        Cell::all().for_each(|cell| {
            state.columns[cell.column.index()][cell.row.index()] = start.board().get(cell);
        });

        let is_depth_first = self.thinks(FirstWinFromTheBottom) || self.thinks(FirstWinFromTheTop);
        let mut open = std::collections::VecDeque::from([(state, Vec::new())]);
        let mut seen = FxHashSet::default();
        while let Some((state, steps)) =
            if is_depth_first { open.pop_back() } else { open.pop_front() }
        {
            if self.is_won(&state) {
                return (steps.len() <= most_fires).then_some(steps);
            } else if seen.len() > most_positions {
                break;
            } else if is_depth_first || steps.len() < most_fires {
                for (step, next) in self.choices(&state, steps.last().copied()) {
                    if seen.insert(self.key(next)) {
                        open.push_back((next, [&steps[..], &[step]].concat()));
                    }
                }
            }
        }
        None
    }

    fn thinks(&self, misreading: Misreading) -> bool {
        self.mistake == Some(misreading)
    }

    fn is_won(&self, state: &State) -> bool {
        let (blocks, target) = (state.blocks(), self.puzzle.target());
        match self.mistake {
            Some(FewerThanTheTarget) => blocks < target,
            Some(ExactlyTheTarget) => blocks == target,
            Some(NoFireMayBeLeft) => blocks <= target && self.choices(state, None).is_empty(),
            _ => blocks <= target,
        }
    }

    /// Three bits for the hand, and for each cell.
    fn key(&self, state: State) -> u128 {
        let bits = |cell: Option<Kind>| cell.map_or(0, |kind| 4 | kind as u128);
        let hand = if self.thinks(PositionsHaveNoHand) { 0 } else { bits(state.hand) };
        let known = if self.thinks(PositionsHaveNoKinds) { 4 } else { 7 };
        state.columns.as_flattened().iter().fold(hand, |key, &cell| key << 3 | bits(cell) & known)
    }

    fn choices(&self, state: &State, last: Option<Step>) -> Vec<(Step, State)> {
        let steps =
            Step::all().filter(|&step| !(self.thinks(NoStepTwiceRunning) && last == Some(step)));
        let mut choices: Vec<_> =
            steps.filter_map(|step| Some((step, self.fire(*state, step)?))).collect();
        if self.thinks(Greedy) {
            let fewest = choices.iter().map(|(_, next)| next.blocks()).min();
            choices.retain(|(_, next)| Some(next.blocks()) == fewest);
        } else if self.thinks(FirstWinFromTheBottom) {
            choices.reverse();
        }
        choices
    }

    fn path(&self, state: &State, step: Step) -> Option<Path> {
        let ladder =
            if self.thinks(StepsHaveTheUsualLanes) { Ladder::open() } else { self.puzzle.ladder() };
        let down = |column: usize| Path { along: None, column, rows: SIDE };
        let last = self.size - 1;
        let row = match ladder.lane(step) {
            Lane::Blocked => return self.thinks(NoLaneIsColumn1).then(|| down(0)),
            Lane::Column(column) if self.thinks(ColumnPastThePileIsItsLast) => {
                return Some(down(column.index().min(last)));
            }
            Lane::Column(column) => return Some(down(column.index())),
            Lane::Row(row) if self.thinks(RowOverThePileIsItsTopRow) => row.index().min(last),
            Lane::Row(row) => row.index(),
        };
        let is_empty = |column: usize| state.columns[column][row].is_none();
        let rows_after_turn = match self.mistake {
            Some(RowOverThePileIsIgnored) if row > last => return None,
            Some(EmptyRowIsIgnored) if row <= last && (0..SIDE).all(is_empty) => return None,
            Some(RowMustStartWithABlock) if row <= last && is_empty(last) => return None,
            Some(NoTurn) => 0,
            Some(NoTurnInAnEmptyCell) if is_empty(0) && !(0..SIDE).all(is_empty) => 0,
            Some(TurnStartsAtTheTop) => SIDE,
            Some(BlocksFallIntoTheFlight) => row + 1,
            _ => row,
        };
        Some(Path { along: Some(row), column: 0, rows: rows_after_turn })
    }

    fn fire(&self, before: State, step: Step) -> Option<State> {
        let (mut state, path) = (before, self.path(&before, step)?);
        let across = path.along.map_or(0, |_| self.size);
        let (mut removed, mut removed_after_turn, mut has_swapped, mut has_stopped) =
            (0, 0, false, false);
        for flown in 0..across + path.rows {
            let has_turned = path.along.is_some() && flown >= across;
            let (column, row) = match path.along {
                Some(row) if !has_turned => (across - 1 - flown, row),
                _ => (path.column, across + path.rows - 1 - flown),
            };
            let Some(met) = state.columns[column][row] else {
                has_stopped = self.thinks(GapStopsTheBlock) && removed > 0;
                if has_stopped { break } else { continue }
            };
            let held = *state.hand.get_or_insert(met);
            let is_wild = before.hand.is_none() && self.thinks(MagicRemovesEveryKind);
            if (met == held || is_wild) && !(self.thinks(OneBlockIsRemoved) && removed > 0) {
                state.columns[column][row] = None;
                (removed, removed_after_turn) =
                    (removed + 1, removed_after_turn + usize::from(has_turned));
                if self.thinks(BlocksFallIntoTheFlight) {
                    self.settle(&mut state);
                }
                continue;
            }
            (state.columns[column][row], state.hand) = match self.mistake {
                Some(TurnMustRemoveAgain) if has_turned && removed_after_turn == 0 => return None,
                Some(NoSwapAfterTheTurn) if has_turned => (Some(met), Some(held)),
                Some(SwapLeavesAGap) => (None, Some(met)),
                Some(SwapLeavesTheCell) => (Some(met), Some(met)),
                Some(SwapLeavesTheHand) => (Some(held), Some(held)),
                _ => (Some(held), Some(met)),
            };
            has_swapped = true;
            break;
        }
        if removed == 0 && !(has_swapped && self.thinks(SwapAloneIsLegal)) {
            return None;
        }
        self.settle(&mut state);
        if has_swapped || has_stopped {
            Some(state)
        } else {
            self.at_the_floor(&before, state, path.column)
        }
    }

    fn at_the_floor(&self, before: &State, mut state: State, column: usize) -> Option<State> {
        match self.mistake {
            Some(FloorIsIllegal) => return None,
            Some(MagicLastsPastTheFloor) => state.hand = before.hand,
            Some(FloorMakesMagic) => state.hand = None,
            Some(FloorKeepsTheBlock) => {
                state.columns[column].rotate_right(1);
                state.columns[column][0] = state.hand;
            }
            _ => {}
        }
        Some(state)
    }

    fn settle(&self, state: &mut State) {
        for column in &mut state.columns {
            match self.mistake {
                Some(NothingFalls) => {}
                Some(BlocksFallOneRow) => {
                    for row in 1..SIDE {
                        if column[row - 1].is_none() {
                            column.swap(row - 1, row);
                        }
                    }
                }
                _ if column.is_sorted_by_key(Option::is_none) => {}
                _ => column.sort_by_key(Option::is_none),
            }
        }
        if self.thinks(EmptyColumnsCloseUp) {
            state.columns.sort_by_key(|column| column[0].is_none());
        }
    }
}
