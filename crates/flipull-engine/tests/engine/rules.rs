//! The rules, one test each, and what every fire preserves.

use flipull_engine::{
    Block, Board, Cell, Column, Goal, Hand, IllegalFire, InvalidBoard, Kind, Lane, Position,
    Puzzle, Replay, Restrictions, Row, Shot, Step,
};
use proptest::prelude::*;

use crate::support;

/// `rows` are top first, with `/` between and `.` for an empty cell.
fn position(rows: &str, hand: char) -> Position {
    let board = rows.replace('/', " ").parse().unwrap();
    Position::new(board, Hand::from_letter(hand).unwrap())
}

fn row(number: u8) -> Lane {
    Lane::Row(Row::new(number).unwrap())
}

fn column(number: u8) -> Lane {
    Lane::Column(Column::new(number).unwrap())
}

fn after(rows: &str, hand: char, lane: Lane) -> Position {
    position(rows, hand).fire(lane).unwrap().after()
}

fn steps(numbers: &[u8]) -> Vec<Step> {
    numbers.iter().map(|&number| Step::new(number).unwrap()).collect()
}

#[test]
fn a_block_removes_its_kind_and_swaps_with_the_first_other() {
    assert_eq!(after("TXOO", 'O', row(1)), position("TO", 'X'));
    assert_eq!(after("O/O/X/T", 'O', column(1)), position("O/T", 'X'));
}

#[test]
fn a_block_flies_over_empty_cells() {
    assert_eq!(after("XO.O/TTTT", 'O', row(2)), position("O/TTTT", 'X'));
}

#[test]
fn the_wall_turns_a_block_down_column_1() {
    assert_eq!(after("T./OO/O#/X#", 'O', row(3)), position("T#/O#", 'X'));
}

#[test]
fn an_empty_row_acts_as_column_1() {
    assert_eq!(after("OT/XT", 'O', row(5)), after("OT/XT", 'O', column(1)));
}

#[test]
fn the_floor_returns_the_block() {
    assert_eq!(after("TO/TO", 'O', column(2)), position("T/T", 'O'));
    assert_eq!(after("XT/OO", 'O', row(1)), position("XT", 'O'));
}

#[test]
fn nothing_falls_during_the_flight() {
    assert_eq!(after("OO/OO", 'O', row(1)), position("OO", 'O'));
}

#[test]
fn a_magic_block_becomes_the_first_kind_that_it_meets() {
    assert_eq!(after("XTT", 'M', row(1)), position("T", 'X'));
    assert_eq!(after("XTT", 'M', column(1)), position(".TT", 'X'));
}

#[test]
fn any_block_removes_a_wildcard_and_flies_on() {
    assert_eq!(after("TX*O", 'O', row(1)), position("TO", 'X'));
    assert_eq!(after("*/X", 'O', column(1)), position("O", 'X'));
    assert_eq!(position("X*", 'M').fire(row(1)), Err(IllegalFire::MagicMeetsWildcard));
}

#[test]
fn a_wildcard_is_met_first_only_while_some_lane_starts_with_the_kind_in_hand() {
    let puzzle = |rows| {
        Puzzle::new(position(rows, 'O'), "r1 c1 X X X X X X X X X X".parse().unwrap(), 2)
            .with_goal(Goal::PlayOut)
    };
    let (open, stuck) = (puzzle("O*"), puzzle("X*"));
    assert!(open.fire(open.start(), Step::FIRST).is_ok() && !open.is_won(open.start()));
    assert_eq!(stuck.fire(stuck.start(), Step::FIRST), Err(IllegalFire::OnlyWildcards));
    assert!(stuck.is_won(stuck.start()));
}

#[test]
fn a_forbidden_fire_still_keeps_a_play_out_from_ending() {
    let restrictions = Restrictions { forbid_five: true, ..Restrictions::default() };
    let puzzle =
        Puzzle::new(position("OO*OO", 'O'), "r1 X X X X X X X X X X X".parse().unwrap(), 5);
    let puzzle = puzzle.with_goal(Goal::PlayOut).with_restrictions(restrictions);
    assert_eq!(puzzle.fire(puzzle.start(), Step::FIRST), Err(IllegalFire::FiveOrMore(5)));
    assert!(!puzzle.is_won(puzzle.start()));
}

#[test]
fn a_fire_that_removes_nothing_is_illegal() {
    let start = position("OX", 'O');
    assert!(matches!(start.fire(row(1)), Err(IllegalFire::Mismatch { met: Kind::Cross, .. })));
    assert_eq!(start.fire(column(3)), Err(IllegalFire::Empty(column(3))));
    assert_eq!(start.fire(Lane::Blocked), Err(IllegalFire::Blocked));
}

#[test]
fn a_shot_reports_its_path_removals_and_swap() {
    let shot = position("O.O/O#T/X#T", 'O').fire(row(3)).unwrap();
    let place = |cell: Cell| (cell.column.get(), cell.row.get());
    let path: Vec<_> = shot.path().map(place).collect();
    assert_eq!(path, [(6, 3), (5, 3), (4, 3), (3, 3), (2, 3), (1, 3), (1, 2)]);
    assert_eq!(shot.removed_cells().map(place).collect::<Vec<_>>(), [(3, 3), (1, 3), (1, 2)]);
    assert_eq!(shot.swap().map(|swap| (place(swap.cell), swap.kind)), Some(((1, 1), Kind::Cross)));
}

#[test]
fn a_floating_block_is_refused() {
    let board = Board::from_fn(|cell| (cell.row.get() == 2).then_some(Kind::Cross));
    assert!(matches!(board, Err(InvalidBoard::Floating(_))));
}

#[test]
fn play_out_also_needs_the_fires_to_run_dry() {
    let reach: Puzzle = "2 2 O Goals  OO OO  r1 X X X X X X X X X X X".parse().unwrap();
    let play_out = reach.clone().with_goal(Goal::PlayOut);
    let half = after("OO/OO", 'O', row(1));
    assert!(!reach.is_won(reach.start()) && reach.is_won(half));
    assert!(!play_out.is_won(half) && play_out.is_won(half.fire(row(1)).unwrap().after()));
}

#[test]
fn a_replay_keeps_to_the_limit_on_fires() {
    let puzzle: Puzzle = "2 0 O Limit  OO OO  r1 X X X X X X X X X X X".parse().unwrap();
    let mut replay = Replay::new(&puzzle.with_fire_limit(Some(1)));
    assert_eq!(replay.fire_all(&steps(&[1, 1])), Err(IllegalFire::NoFiresLeft));
    assert_eq!((replay.fires().len(), replay.rest().fire_limit()), (1, Some(0)));
    assert_eq!(replay.undo(), Some(Step::FIRST));
    assert_eq!(replay.position(), replay.puzzle().start());
}

#[test]
fn the_statements_worked_solution_wins() {
    let text = "4 3 M First XOXO XOXO OXOX #TOX r1 r2 r3 r4 c1 c1 c1 c1 c2 c3 c4 X";
    let mut replay = Replay::new(&text.parse().unwrap());
    replay.fire_all(&steps(&[8, 9, 10, 11, 10, 2, 1])).unwrap();
    assert!(replay.is_won());
}

fn kinds_present(position: Position) -> [bool; 4] {
    Kind::ALL.map(|kind| {
        position.hand() == Hand::Block(kind)
            || Cell::all().any(|cell| position.board().get(cell) == Some(kind))
    })
}

/// The fire as the rules word it, on a list of blocks for each column.
fn fire_cell_by_cell(position: Position, lane: Lane) -> Option<Position> {
    let down = |column, top| {
        Row::all().rev().filter(move |&row| row <= top).map(move |row| Cell { column, row })
    };
    let path: Vec<Cell> = match lane {
        Lane::Row(row) => {
            let along = Column::all().rev().take(5).map(|column| Cell { column, row });
            along.chain(down(Column::FIRST, row)).collect()
        }
        Lane::Column(column) => down(column, Row::new(6).unwrap()).collect(),
        Lane::Blocked => Vec::new(),
    };
    let mut cells = [[None; 6]; 6];
    Cell::all().for_each(|cell| {
        cells[cell.column.index()][cell.row.index()] = position.board().block(cell);
    });
    let (mut hand, mut removed) = (position.hand(), 0);
    for cell in path {
        let slot = &mut cells[cell.column.index()][cell.row.index()];
        match (*slot, hand) {
            (None, _) => {}
            (Some(Block::Plain(met)), Hand::Block(held)) if held != met => {
                (*slot, hand) = (Some(Block::Plain(held)), Hand::Block(met));
                break;
            }
            (Some(Block::Plain(met)), _) => {
                (*slot, hand, removed) = (None, Hand::Block(met), removed + 1);
            }
            (Some(_), Hand::Magic) => return None,
            (Some(_), _) => (*slot, removed) = (None, removed + 1),
        }
    }
    let fallen =
        |cell: Cell| cells[cell.column.index()].into_iter().flatten().nth(cell.row.index());
    (removed > 0).then(|| Position::new(Board::from_blocks(fallen).unwrap(), hand))
}

/// Piles of any outline.
fn positions() -> impl Strategy<Value = Position> {
    let board = prop::array::uniform6(0..=6_usize).prop_flat_map(support::board);
    (board, support::hand()).prop_map(|(board, hand)| Position::new(board, hand))
}

/// The same, with about one block in eight a wildcard.
fn wild_positions() -> impl Strategy<Value = Position> {
    (positions(), any::<[u64; 3]>()).prop_map(|(position, [a, b, c])| {
        let is_wild =
            |cell: Cell| (a & b & c) >> (6 * cell.column.index() + cell.row.index()) & 1 == 1;
        let block = |cell| {
            position
                .board()
                .block(cell)
                .map(|block| if is_wild(cell) { Block::Wildcard } else { block })
        };
        Position::new(Board::from_blocks(block).unwrap(), position.hand())
    })
}

/// The legal fires of the former.
fn shots() -> impl Strategy<Value = Vec<Shot>> {
    positions().prop_map(|position| {
        support::lanes().into_iter().flat_map(|lane| position.fire(lane)).collect()
    })
}

proptest! {
    #![proptest_config(support::seeded())]

    #[test]
    fn blocks_are_conserved(shots in shots()) {
        for shot in shots {
            let count = |position: Position, kind| {
                Cell::all().filter(|&cell| position.board().get(cell) == Some(kind)).count()
            };
            prop_assert!(shot.removed() > 0);
            for kind in Kind::ALL {
                let fired = usize::from(kind == shot.kind());
                let held = usize::from(shot.after().hand() == Hand::Block(kind));
                let gone = fired * shot.removed_cells().count();
                prop_assert_eq!(count(shot.before(), kind) + fired, count(shot.after(), kind) + held + gone);
            }
        }
    }

    #[test]
    fn no_kind_dies_out(shots in shots()) {
        for shot in shots {
            prop_assert_eq!(kinds_present(shot.before()), kinds_present(shot.after()));
        }
    }

    #[test]
    fn nothing_floats(shots in shots()) {
        for shot in shots {
            let board = shot.after().board();
            prop_assert_eq!(Board::from_fn(|cell| board.get(cell)), Ok(board));
        }
    }

    #[test]
    fn a_fire_on_bit_planes_is_that_of_the_rules_cell_by_cell(position in prop_oneof![positions(), wild_positions()]) {
        for lane in support::lanes() {
            let after = position.fire(lane).ok().map(|shot| shot.after());
            prop_assert_eq!(after, fire_cell_by_cell(position, lane), "{}", lane);
        }
    }

    #[test]
    fn the_search_is_given_the_fires_that_a_player_has(position in wild_positions(), ladder in support::ladder()) {
        let puzzle = Puzzle::new(position, ladder, 0);
        let plain = puzzle.legal_fires(position).map(|(step, shot)| (step.get(), shot.after().bits().planes));
        let rules = puzzle.rules();
        let on_planes = rules.first_fires(position.bits()).map(|(fired, flight)| (fired.step, flight.after));
        prop_assert_eq!(on_planes.collect::<Vec<_>>(), plain.collect::<Vec<_>>());
    }
}
