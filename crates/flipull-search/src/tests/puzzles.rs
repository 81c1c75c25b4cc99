use std::array;
use std::ops::RangeInclusive;

use flipull_engine::{
    Block, Board, Cell, Goal, Hand, Kind, Ladder, Lane, Playfield, Position, Puzzle, Restrictions,
    Tile, Timing,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

pub(super) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), cases, ..ProptestConfig::default() }
}

/// Piles of any outline, with one to four kinds, and a target that is at most `depth` blocks away.
/// That keeps brute force quick on boards of every size.
pub(super) fn puzzle(blocks: RangeInclusive<usize>, depth: usize) -> impl Strategy<Value = Puzzle> {
    let hands: Vec<_> = "TO#XM".chars().filter_map(Hand::from_letter).collect();
    let goal = select(vec![Goal::Reach, Goal::PlayOut]);
    let fire_limit = prop::option::weighted(0.3, 0..10_usize);
    let forbids = [0.2; 2].map(prop::bool::weighted);
    (board_with_wildcards(blocks), select(hands), ladder(), 0..=depth, goal, fire_limit, forbids)
        .prop_map(move |(board, hand, ladder, distance, goal, fire_limit, forbids)| {
            let mut restrictions = Restrictions::default();
            [restrictions.forbid_five, restrictions.forbid_just] = forbids;
            let puzzle = Puzzle::new(
                Position::new(board, hand),
                ladder,
                board.blocks().saturating_sub(distance),
            );
            // Playing a big board out is beyond brute force, unless the fires are limited.
            let fire_limit =
                fire_limit.or((board.blocks() > 18 && goal == Goal::PlayOut).then_some(5));
            puzzle.with_goal(goal).with_fire_limit(fire_limit).with_restrictions(restrictions)
        })
}

/// Half of them have none, and the rest up to five.
fn board_with_wildcards(blocks: RangeInclusive<usize>) -> impl Strategy<Value = Board> {
    let count = select(vec![0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 3, 5]);
    (board(blocks), count, any::<[Index; 5]>()).prop_map(|(board, count, dice)| {
        let cells: Vec<Cell> = Cell::all().filter(|&cell| board.get(cell).is_some()).collect();
        let is_wild = |cell| dice[..count].iter().any(|die| *die.get(&cells) == cell);
        let block = |cell| {
            board.block(cell).map(|block| if is_wild(cell) { Block::Wildcard } else { block })
        };
        Board::from_blocks(block).unwrap()
    })
}

/// Stages of normal mode, on the usual walls or with a pipe, and perhaps as the last of a run.
pub(super) fn stage(blocks: RangeInclusive<usize>) -> impl Strategy<Value = Puzzle> {
    let flags = [0.2; 3].map(prop::bool::weighted);
    (board_with_wildcards(blocks), 3..10_usize, 0..12_usize, 4..8_usize, flags).prop_map(
        |(board, target, y, x, flags)| {
            let tile = |at: (usize, usize)| match at {
                _ if at == (if y < 6 { x.max(6) } else { x }, y) => Tile::Pipe,
                (x, y) if x + 7 < y => Tile::Wall,
                _ => Tile::Empty,
            };
            let playfield = Playfield::new(array::from_fn(|y| array::from_fn(|x| tile((x, y)))));
            let (mut restrictions, [forbid_five, forbid_just, last_stage]) =
                (Restrictions::default(), flags);
            (restrictions.forbid_five, restrictions.forbid_just) = (forbid_five, forbid_just);
            Puzzle::normal_stage(board, playfield, target)
                .with_restrictions(restrictions)
                .with_last_stage(last_stage)
        },
    )
}

pub(super) fn board(blocks: RangeInclusive<usize>) -> impl Strategy<Value = Board> {
    let kinds = select(vec![1, 2, 3, 3, 4, 4, 4, 4]);
    (prop::collection::vec((0..6_usize, 0..12_usize), blocks), kinds).prop_map(|(drops, kinds)| {
        let mut columns = [const { Vec::new() }; 6];
        for (wish, die) in drops {
            let column = (wish..wish + 6).map(|x| x % 6).find(|&x| columns[x].len() < 6).unwrap();
            columns[column].push(Kind::ALL[die % kinds]);
        }
        Board::from_fn(|cell| columns[cell.column.index()].get(cell.row.index()).copied()).unwrap()
    })
}

fn ladder() -> impl Strategy<Value = Ladder> {
    let lanes: Vec<_> =
        Ladder::open().open_steps().map(|(_, lane)| lane).chain([Lane::Blocked]).collect();
    prop_oneof![Just(Ladder::open()), prop::array::uniform12(select(lanes)).prop_map(Ladder::new)]
}

/// Each of `puzzles` as a stage of either mode, with a pipe anywhere or nowhere on each step.
pub(super) fn staged(puzzles: impl Strategy<Value = Puzzle>) -> impl Strategy<Value = Puzzle> {
    let pipes = prop::array::uniform12(prop::option::weighted(0.4, 0..Playfield::WIDTH));
    (puzzles, pipes, any::<[bool; 2]>()).prop_map(|(puzzle, pipes, [is_normal, last_stage])| {
        let row = |pipe| array::from_fn(|x| if pipe == Some(x) { Tile::Pipe } else { Tile::Empty });
        let (start, playfield) = (puzzle.start(), Playfield::new(pipes.map(row)));
        let stage = match is_normal {
            true => Puzzle::normal_stage(start.board(), playfield, 0).with_start(start),
            false => Puzzle::advance_stage(start, playfield, 0),
        };
        stage
            .with_target(puzzle.target())
            .with_goal(puzzle.goal())
            .with_fire_limit(puzzle.fire_limit())
            .with_restrictions(puzzle.restrictions())
            .with_last_stage(last_stage)
    })
}

pub(super) fn timing() -> impl Strategy<Value = Timing> {
    staged(Just(hard())).prop_map(|stage| stage.timing().unwrap())
}

/// [`hard`] as a stage with the same lanes.
pub(super) fn hard_stage() -> Puzzle {
    let tile = |x, y| if x + 7 < y { Tile::Wall } else { Tile::Empty };
    let playfield = Playfield::new(array::from_fn(|y| array::from_fn(|x| tile(x, y))));
    Puzzle::normal_stage(Board::default(), playfield, 3)
        .with_start(hard().start())
        .with_goal(Goal::Reach)
}

/// A full board that takes tens of thousands of expansions, and 20 fires.
pub(super) fn hard() -> Puzzle {
    "6 3 # Hard #XTO#T XXTO## TOXTXO OXTTOX X#O#TT TTO#T# r1 r2 r3 r4 r5 r6 c1 c1 c2 c3 c4 c5"
        .parse()
        .unwrap()
}
