use flipull_engine::bits::Planes;
use flipull_engine::{Block, Board, Hand, Kind, Ladder, Position, Puzzle, Step, Timing};
use proptest::prelude::*;

use super::brute_force::BruteForce;
use super::puzzles::{self, seeded};
use crate::search::cost::{Cost, Frames, HeightBound, Heights, Outline};
use crate::search::cpu::InstructionSet;
use crate::search::heuristic::pattern_database::SixBySix;
use crate::search::heuristic::{self, Additive, Heuristic, InFires, InPoints, Unit};
use crate::search::storage::node::Label;
use crate::search::storage::packing::{Packing, Plain, Wild};
use crate::search::storage::positions::{CHILDREN, Positions};

fn additive<P, U: Unit>(puzzle: &Puzzle) -> Additive<P, SixBySix, U> {
    let (mut heuristic, start) = (Additive::default(), puzzle.start().bits());
    heuristic.aim(
        heuristic::kinds_among(start, u64::MAX) as usize,
        heuristic::spare_blocks(&puzzle.rules(), start),
    );
    heuristic
}

/// The heuristic of `puzzle`.
fn heuristic_of<U: Unit>(puzzle: &Puzzle) -> impl FnMut(Position) -> u8 + use<U> {
    let mut heuristic = additive::<Wild, U>(puzzle);
    move |position| heuristic.estimate(position.bits().planes)
}

/// With every instruction set, a batch of `all` must get the estimates that each gets alone.
pub(super) fn assert_batches_agree<P: Packing, U>(
    heuristic: &mut impl Heuristic<U>,
    all: &[Planes],
) {
    let mut positions = bytemuck::zeroed_box::<Positions<CHILDREN>>();
    for (index, &planes) in all.iter().enumerate() {
        positions.set::<P>(index, planes, Label::default(), 0);
    }
    let alone: Vec<u8> = all.iter().map(|&planes| heuristic.estimate(planes)).collect();
    for set in InstructionSet::available() {
        let mut estimates = [u8::MAX; CHILDREN];
        heuristic.estimate_batch(set, &positions, all.len(), &mut estimates);
        assert_eq!(estimates[..all.len()], alone, "{set:?}");
    }
}

fn fewest_blocks_left(puzzle: &Puzzle) -> usize {
    heuristic::fewest_blocks_left(&puzzle.rules(), puzzle.start().bits()) as usize
}

/// Compares the bounds with the exact cost in every state after a fire that can be won.
fn assert_admissible(puzzle: &Puzzle, timing: Option<Timing>) {
    let mut exact = BruteForce::new(puzzle, timing);
    if exact.optimum().is_some() {
        assert!(fewest_blocks_left(puzzle) <= puzzle.target());
    }
    let (mut fires, mut points) =
        (heuristic_of::<InFires>(puzzle), heuristic_of::<InPoints>(puzzle));
    let rules = puzzle.rules();
    let outline = Outline::of(&rules, puzzle.start().bits());
    let bounds = timing.map(|timing| {
        (Frames::new(&rules, timing, outline), HeightBound::new(&rules, timing, outline))
    });
    for (&(position, step, _), &cost) in &exact.costs {
        let Some(cost) = cost.filter(|_| position != puzzle.start()) else { continue };
        let (mut bound, planes) = (u32::from(fires(position)), position.bits().planes);
        if let Some((frames, by_heights)) = &bounds {
            bound = frames.remaining(fires(position), planes, step.get());
            let budget = HeightBound::budget(cost as i16, points(position));
            let moves = by_heights.moves_within(Heights::of(planes.occupied), step.get(), budget);
            let is_kept = |step: Step| {
                let nth = rules.moves().iter().position(|fired| fired.step == step.get());
                nth.is_some_and(|nth| moves >> nth & 1 != 0)
            };
            assert!(puzzle.legal_fires(position).any(|(step, _)| is_kept(step)), "{position:?}");
        }
        assert!(bound <= cost, "{bound} > {cost} at {position:?}");
    }
}

/// Along the play that `dice` pick, the bound is 0 just at a win, and no fire lowers it by more than 1.
fn assert_consistent(puzzle: &Puzzle, mut heuristic: impl FnMut(Position) -> u8, dice: [u8; 32]) {
    let mut position = puzzle.start();
    for die in dice {
        let here = heuristic(position);
        assert_eq!(here == 0, puzzle.is_won(position));
        let next: Vec<_> = puzzle.legal_fires(position).map(|(_, shot)| shot.after()).collect();
        for after in &next {
            assert!(here <= 1 + heuristic(*after), "{position:?} to {after:?}");
        }
        let Some(&after) = next.get(usize::from(die) % next.len().max(1)) else { break };
        position = after;
    }
}

/// The puzzle of leaving one block of each kind, and the heuristic of its long searches.
#[cfg(feature = "tolls")]
fn without_spare_blocks(board: Board) -> (Puzzle, Box<dyn Heuristic>) {
    let position = Position::new(board, Hand::Block(Kind::Triangle));
    let kinds = heuristic::kinds_among(position.bits(), u64::MAX) as usize;
    let puzzle = Puzzle::new(position, Ladder::open(), kinds - 1);
    let problem = crate::search::algorithms::Problem {
        rules: &puzzle.rules(),
        start: position.bits(),
        step: 1,
        most_cost: u32::MAX,
    };
    let heuristic = crate::search::dispatch::long_search_heuristic(problem);
    (puzzle, heuristic.expect("it has no spare block and no wildcard"))
}

/// The table of pairs is only for big batches.
#[test]
fn a_big_batch_gets_the_estimates_of_its_positions() {
    let hard = puzzles::hard();
    let mut all = vec![hard.start()];
    while all.len() < CHILDREN / 2 {
        // Plays to the end reach piles of every size.
        let mut position = all[all.len() / 3];
        while let Some((_, shot)) = hard.legal_fires(position).nth(all.len() % 2) {
            position = shot.after();
            all.push(position);
        }
        all.push(hard.start());
    }
    let all = Vec::from_iter(all.iter().map(|position| position.bits().planes));
    for spare in 0..10 {
        assert_batches_agree::<Plain, _>(
            Additive::<Plain, SixBySix>::default().aim(4, spare),
            &all,
        );
        assert_batches_agree::<Plain, _>(
            Additive::<Plain, SixBySix, InPoints>::default().aim(4, spare),
            &all,
        );
        #[cfg(feature = "large-grids")]
        assert_batches_agree::<Plain<7>, _>(
            Additive::<Plain<7>, heuristic::pattern_database::SevenBySeven>::default()
                .aim(4, spare),
            &all,
        );
    }
    #[cfg(feature = "tolls")]
    assert_batches_agree::<Plain, _>(
        Additive::<Plain, heuristic::pattern_database::WithTolls>::default().aim(4, 0),
        &all,
    );
}

/// So four kinds in points stay under 255, which can then stand for "never".
#[test]
fn a_kind_needs_few_fires_or_can_never_come_down() {
    let mut entries =
        flipull_tables::narrow::TABLE.classes().flat_map(|(_, lists)| lists).flatten();
    assert!(entries.all(|&fires| fires <= 6 || fires > 36));
}

#[test]
fn the_bound_is_not_trivial() {
    let hard = puzzles::hard();
    assert!(heuristic_of::<InFires>(&hard)(hard.start()) >= 8);
}

#[test]
fn blocks_under_every_lane_are_stuck() {
    let puzzle: Puzzle = "2 1 O Stuck  OX XO  X r2 c1 X X X X X X X X X".parse().unwrap();
    assert_eq!(fewest_blocks_left(&puzzle), 2);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_fires_bound_is_admissible_to_the_end(puzzle in puzzles::puzzle(1..=18, 18)) {
        assert_admissible(&puzzle, None);
    }

    #[test]
    fn the_fires_bound_is_admissible_on_big_boards(puzzle in puzzles::puzzle(19..=36, 8)) {
        assert_admissible(&puzzle, None);
    }

    #[test]
    fn both_bounds_on_frames_are_admissible(
        puzzle in prop_oneof![puzzles::puzzle(1..=16, 16), puzzles::puzzle(17..=36, 6)],
        timing in puzzles::timing(),
    ) {
        assert_admissible(&puzzle, Some(timing));
    }

    #[test]
    fn a_batch_gets_the_estimates_of_its_positions(
        puzzles in prop::collection::vec(puzzles::puzzle(0..=36, 36), 1..70),
        spare in prop_oneof![Just(0), 0..20_usize],
    ) {
        let mut all: Vec<Planes> = puzzles.iter().map(|puzzle| puzzle.start().bits().planes).collect();
        assert_batches_agree::<Wild, _>(Additive::<Wild, SixBySix>::default().aim(4, spare), &all);
        // Without those that have too many wildcards, a batch is not split.
        all.retain(|planes| planes.wildcards.count_ones() <= 2);
        assert_batches_agree::<Wild, _>(Additive::<Wild, SixBySix, InPoints>::default().aim(4, spare), &all);
        all.retain(|planes| planes.wildcards == 0);
        assert_batches_agree::<Plain, _>(Additive::<Plain, SixBySix>::default().aim(4, spare), &all);
        let kinds = |planes: &Planes| heuristic::kinds_among((*planes).into(), u64::MAX);
        for most in [3, 2] {
            all.retain(|planes| kinds(planes) <= most);
            assert_batches_agree::<Plain, _>(Additive::<Plain, SixBySix>::default().aim(most as usize, spare), &all);
        }
    }

    #[test]
    fn the_bound_is_admissible_with_many_wildcards(
        board in puzzles::board(6..=16),
        dice: [u8; 36],
        target in 0..6_usize,
    ) {
        let mut dice = dice.into_iter();
        let board = Board::from_blocks(|cell| {
            board.block(cell).map(|block| if dice.next() < Some(100) { Block::Wildcard } else { block })
        });
        let puzzle = Puzzle::bare(board.unwrap()).with_target(target);
        assert_admissible(&puzzle, None);
    }

    #[test]
    #[cfg(feature = "tolls")]
    fn the_bound_with_tolls_is_admissible(board in puzzles::board(4..=20)) {
        let (puzzle, mut heuristic) = without_spare_blocks(board);
        let mut exact = BruteForce::new(&puzzle, None);
        exact.optimum();
        for (&(position, ..), &cost) in &exact.costs {
            let bound = u32::from(heuristic.estimate(position.bits().planes));
            prop_assert!(cost.is_none_or(|cost| bound <= cost), "{bound} > {cost:?} at {position:?}");
        }
    }

    #[test]
    #[cfg(feature = "tolls")]
    fn no_fire_lowers_the_bound_with_tolls_by_more_than_one(board in puzzles::board(8..=36), dice: [u8; 32]) {
        let (puzzle, mut heuristic) = without_spare_blocks(board);
        assert_consistent(&puzzle, |position| heuristic.estimate(position.bits().planes), dice);
    }

    /// A bound that is 0 at a win and falls by at most 1 a fire is admissible at any depth, so this
    /// covers the boards and targets that are beyond brute force.
    #[test]
    fn no_fire_lowers_the_bound_by_more_than_one(
        board in puzzles::board(8..=36),
        target in 3..12_usize,
        dice: [u8; 32],
    ) {
        let start = Position::new(board, Hand::Block(Kind::Triangle));
        let puzzle = Puzzle::new(start, Ladder::open(), target);
        assert_consistent(&puzzle, heuristic_of::<InFires>(&puzzle), dice);
    }
}
