use std::marker::PhantomData;

use flipull_engine::bits::Planes;
use flipull_engine::{Block, Board, Hand, Kind, Ladder, Position, Puzzle, Step, Timing};
use proptest::prelude::*;

use super::brute_force::BruteForce;
use super::puzzles::{self, seeded};
use crate::cost::{Cost, Frames, Outline};
use crate::cpu::InstructionSet;
use crate::heuristic::database::{Database, SEVEN_BY_SEVEN, SIX_BY_SIX, WITH_TOLLS};
use crate::heuristic::{self, Aim, Heuristic, Weights};
use crate::problem::{Problem, kinds_among};
use crate::seeds::height_bound::{HeightBound, Heights, POINTS};
use crate::storage::node::Label;
use crate::storage::packing::{Packing, Plain, Wild};
use crate::storage::positions::{CHILDREN, Positions};

/// A database, and what is counted.
pub(super) type Measure = (&'static Database, Weights);

const IN_FIRES: Measure = (&SIX_BY_SIX, Weights::FIRES);
const IN_POINTS: Measure = (&SIX_BY_SIX, POINTS);

/// Estimates positions in the packing `P`, a batch at a time.
pub(super) struct Estimator<P> {
    aim: Aim,
    heuristic: Heuristic,
    positions: Box<Positions<CHILDREN>>,
    packing: PhantomData<P>,
}

impl<P: Packing> Estimator<P> {
    fn new(measure: Measure, kinds: u32, spare: u32) -> Self {
        let (aim, positions) = (Aim::new(measure, (kinds, spare), None), bytemuck::zeroed_box());
        Self { aim, heuristic: Heuristic::default(), positions, packing: PhantomData }
    }

    pub(super) fn of(measure: Measure, problem: Problem<'_>) -> Self {
        let (kinds, blocks) = (problem.kinds(), problem.start.planes.blocks());
        Self::new(measure, kinds, heuristic::spare_blocks(problem.rules, blocks, kinds))
    }

    fn batch(&mut self, set: InstructionSet, all: &[Planes]) -> Vec<u8> {
        for (index, &planes) in all.iter().enumerate() {
            self.positions.set::<P>(index, planes, Label::default(), 0);
        }
        let mut estimates = [u8::MAX; CHILDREN];
        self.heuristic.estimate::<P>(set, &self.aim, (&self.positions, all.len()), &mut estimates);
        estimates[..all.len()].into()
    }

    pub(super) fn estimate(&mut self, planes: Planes) -> u8 {
        self.batch(InstructionSet::Portable, &[planes])[0]
    }

    /// With every instruction set, a batch of `all` must get the estimates that each gets alone.
    pub(super) fn assert_batches_agree(&mut self, all: &[Planes]) {
        let alone: Vec<u8> = all.iter().map(|&planes| self.estimate(planes)).collect();
        for set in InstructionSet::available() {
            assert_eq!(self.batch(set, all), alone, "{set:?}");
        }
    }
}

fn heuristic_of(measure: Measure, puzzle: &Puzzle) -> impl FnMut(Position) -> u8 + use<> {
    let mut estimator =
        Estimator::<Wild>::of(measure, Problem::new(&puzzle.rules(), puzzle.start().bits()));
    move |position| estimator.estimate(position.bits().planes)
}

fn fewest_blocks_left(puzzle: &Puzzle) -> usize {
    Problem::new(&puzzle.rules(), puzzle.start().bits()).fewest_blocks_left() as usize
}

/// Compares the bounds with the exact cost in every state after a fire that can be won.
fn assert_admissible(puzzle: &Puzzle, timing: Option<Timing>) {
    let mut exact = BruteForce::new(puzzle, timing);
    if exact.optimum().is_some() {
        assert!(fewest_blocks_left(puzzle) <= puzzle.target());
    }
    let (mut fires, mut points) = (heuristic_of(IN_FIRES, puzzle), heuristic_of(IN_POINTS, puzzle));
    let rules = puzzle.rules();
    let outline = Outline::of(Problem::new(&rules, puzzle.start().bits()));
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
fn without_spare_blocks(board: Board) -> (Puzzle, impl FnMut(Position) -> u8) {
    let position = Position::new(board, Hand::Block(Kind::Triangle));
    let kinds = kinds_among(position.bits(), u64::MAX) as usize;
    let puzzle = Puzzle::new(position, Ladder::open(), kinds - 1);
    let heuristic = heuristic_of((WITH_TOLLS.as_ref().unwrap(), Weights::FIRES), &puzzle);
    (puzzle, heuristic)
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
    let of_three_kinds = Vec::from_iter(all.iter().map(|&planes| {
        let [low, high, _] = planes.kinds;
        Planes { kinds: [low & !high, high, 0], ..planes }
    }));
    for (kinds, all) in [(4, &all), (3, &of_three_kinds)] {
        for spare in 0..10 {
            Estimator::<Plain>::new(IN_FIRES, kinds, spare).assert_batches_agree(all);
            Estimator::<Plain>::new(IN_POINTS, kinds, spare).assert_batches_agree(all);
            if let Some(wide) = &SEVEN_BY_SEVEN {
                Estimator::<Plain<7>>::new((wide, Weights::FIRES), kinds, spare)
                    .assert_batches_agree(all);
            }
        }
        if let Some(tolled) = &WITH_TOLLS {
            Estimator::<Plain>::new((tolled, Weights::FIRES), kinds, 0).assert_batches_agree(all);
        }
    }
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
    assert!(heuristic_of(IN_FIRES, &hard)(hard.start()) >= 8);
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
        spare in prop_oneof![Just(0), 0..20_u32],
    ) {
        let mut all: Vec<Planes> = puzzles.iter().map(|puzzle| puzzle.start().bits().planes).collect();
        Estimator::<Wild>::new(IN_FIRES, 4, spare).assert_batches_agree(&all);
        // Without those that have too many wildcards, a batch is not split.
        all.retain(|planes| planes.wildcards.count_ones() <= 2);
        Estimator::<Wild>::new(IN_POINTS, 4, spare).assert_batches_agree(&all);
        all.retain(|planes| planes.wildcards == 0);
        Estimator::<Plain>::new(IN_FIRES, 4, spare).assert_batches_agree(&all);
        let kinds = |planes: &Planes| kinds_among((*planes).into(), u64::MAX);
        for most in [3, 2] {
            all.retain(|planes| kinds(planes) <= most);
            Estimator::<Plain>::new(IN_FIRES, most, spare).assert_batches_agree(&all);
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
        let puzzle = Puzzle::new(Position::new(board.unwrap(), Hand::Magic), Ladder::open(), target);
        assert_admissible(&puzzle, None);
    }

    #[test]
    #[cfg(feature = "tolls")]
    fn the_bound_with_tolls_is_admissible(board in puzzles::board(4..=20)) {
        let (puzzle, mut heuristic) = without_spare_blocks(board);
        let mut exact = BruteForce::new(&puzzle, None);
        exact.optimum();
        for (&(position, ..), &cost) in &exact.costs {
            let bound = u32::from(heuristic(position));
            prop_assert!(cost.is_none_or(|cost| bound <= cost), "{bound} > {cost:?} at {position:?}");
        }
    }

    #[test]
    #[cfg(feature = "tolls")]
    fn no_fire_lowers_the_bound_with_tolls_by_more_than_one(board in puzzles::board(8..=36), dice: [u8; 32]) {
        let (puzzle, heuristic) = without_spare_blocks(board);
        assert_consistent(&puzzle, heuristic, dice);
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
        assert_consistent(&puzzle, heuristic_of(IN_FIRES, &puzzle), dice);
    }
}
