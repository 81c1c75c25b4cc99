use std::num::NonZeroUsize;

use flipull_engine::{Hand, Kind, Position, Puzzle};
use proptest::prelude::*;

use super::puzzles::{self, seeded};
use crate::batch::Expander;
use crate::cpu::InstructionSet;
use crate::seeds::branch_and_bound::BranchAndBound;
use crate::work::Work;
use crate::{Cancel, Objective, Options, Outcome, Solver, StopReason, rank};

const THREE: NonZeroUsize = NonZeroUsize::new(3).unwrap();

#[test]
fn a_cancelled_ranking_keeps_its_best_so_far_and_says_that_it_stopped() {
    let (puzzle, cancel) = (puzzles::hard().with_target(30), Cancel::default());
    let options = Options::default().with_cancel(cancel.clone()).with_progress(move |stats| {
        if stats.settled == 2 {
            cancel.cancel();
        }
    });
    let ranking = rank(&puzzle, &[puzzle.start(); 9], 5, NonZeroUsize::MIN, &options);
    assert_eq!((ranking.best.len(), ranking.stopped), (2, Some(StopReason::Cancelled)));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn branch_and_bound_passes_just_the_starts_that_win_within_the_cap(
        stage in puzzles::stage(0..=0),
        boards in prop::collection::vec(puzzles::board(10..=20), 20),
        cap in 300..900_u32,
    ) {
        // A start that is won, or has the magic block, may pass without such a win.
        let stage = stage.with_target(4);
        let starts: Vec<Position> = boards.iter().map(|&board| Position::new(board, Hand::Block(Kind::Triangle))).collect();
        let timing = stage.timing().unwrap();
        let options = Options::default().with_objective(Objective::Frames);
        let wins = |&start: &Position| match crate::solve(&stage.clone().with_start(start), &options) {
            Outcome::Optimal(best) => best.cost() <= cap as usize,
            _ => false,
        };
        let exact: Vec<bool> = starts.iter().map(wins).collect();
        let (test, bits) = (BranchAndBound::new(&stage, &starts, timing).unwrap(), Vec::from_iter(starts.iter().map(Position::bits)));
        for set in InstructionSet::available() {
            let passed = test.run(&bits, cap, &mut Expander::new(set, Some(test.aim.clone())), &mut Work::start(&options));
            prop_assert_eq!(&passed.unwrap()[..starts.len()], &exact);
        }
    }

    /// The starts differ in outline, kinds, wildcards and hand, and each comes twice.
    #[test]
    fn a_ranking_is_that_of_solving_every_start(
        stage in puzzles::stage(0..=0),
        others in prop::collection::vec(puzzles::puzzle(8..=20, 0), 40),
        (top, for_frames) in (1..8_usize, prop::bool::weighted(0.9)),
        max_frames in prop::option::weighted(0.3, 200..700_u32),
    ) {
        let mut restrictions = stage.restrictions();
        restrictions.max_frames = max_frames;
        let stage = stage.with_restrictions(restrictions);
        let starts: Vec<Position> = others.iter().chain(&others).map(Puzzle::start).collect();
        let objective = if for_frames { Objective::Frames } else { Objective::Fires };
        let (options, mut solver) = (Options::default().with_objective(objective), Solver::default());
        let mut all = Vec::new();
        for (index, &start) in starts.iter().enumerate() {
            if let Outcome::Optimal(best) = solver.solve(&stage.clone().with_start(start), &options) {
                all.push((index, best));
            }
        }
        all.sort_by_key(|(_, best)| best.cost());
        all.truncate(top);
        for threads in [NonZeroUsize::MIN, THREE] {
            let ranking = rank(&stage, &starts, top, threads, &options);
            prop_assert_eq!((&ranking.best, ranking.stopped), (&all, None));
        }
    }
}
