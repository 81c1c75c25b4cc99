//! The first step of a ranking: ruling out those of many starts that have no win within a cap on frames.

use flipull_engine::bits::{Rules, Start};
use flipull_engine::{Kind, Position, Puzzle, Timing};

use super::algorithms::{BranchAndBound, MOST_STARTS, Runner, Status};
use super::cost::{Frames, HeightBound, Outline};
use super::dispatch::Dispatcher;
use super::expansion::Expander;
use super::heuristic::pattern_database::SixBySix;
use super::heuristic::{Additive, InPoints};
use super::storage::packing::{Packing, Plain, Wild};
use crate::StopReason;

/// Under a loose cap A* is quicker than branch and bound, which gives up after so many for a start.
const EXPANSIONS_PER_START: u64 = 1 << 20;

/// What the threads share.
pub(crate) struct CapTest {
    rules: Rules,
    step: u8,
    spare: usize,
    cost: Frames,
    bound: HeightBound,
}

/// What each thread keeps.
#[derive(Default)]
pub(crate) struct Heuristics {
    plain: Additive<Plain, SixBySix, InPoints>,
    wild: Additive<Wild, SixBySix, InPoints>,
}

impl CapTest {
    pub(crate) fn new(puzzle: &Puzzle, starts: &[Position], timing: Timing) -> Self {
        // One cost and one heuristic must be admissible for every start.
        let rules = puzzle.clone().with_fire_limit(None).rules();
        let outline = Outline::of_all(starts.iter().map(Position::bits));
        let spare = (rules.most_blocks_left().unwrap_or(0).min(outline.pile.count_ones()) + 1)
            .saturating_sub(outline.kinds) as usize;
        let (cost, bound) =
            (Frames::new(&rules, timing, outline), HeightBound::new(&rules, timing, outline));
        Self { rules, step: puzzle.start_step().get(), spare, cost, bound }
    }

    /// Whether each of `starts` may have a win within `cap` frames.
    pub(crate) fn run(
        &self,
        starts: &[Start],
        cap: u32,
        Heuristics { plain, wild }: &mut Heuristics,
        dispatcher: &mut Dispatcher,
        runner: &mut Runner<'_>,
    ) -> Result<[bool; MOST_STARTS], StopReason> {
        let Self { rules, step, spare, cost, bound } = self;
        let (instructions, batch) = (dispatcher.instructions, &mut dispatcher.batch);
        if starts.iter().all(|start| start.planes.wildcards == 0) {
            let search = BranchAndBound::<Plain>::new(rules, cost, bound, cap, *step, starts);
            let heuristic = plain.aim(Kind::ALL.len(), *spare);
            passed(search, starts.len(), Expander { instructions, batch, heuristic }, runner)
        } else {
            let search = BranchAndBound::<Wild>::new(rules, cost, bound, cap, *step, starts);
            let heuristic = wild.aim(Kind::ALL.len(), *spare);
            passed(search, starts.len(), Expander { instructions, batch, heuristic }, runner)
        }
    }
}

/// Which of its `starts` pass `search`. All do if it takes too long.
fn passed<P: Packing>(
    mut search: BranchAndBound<'_, P>,
    starts: usize,
    mut expander: Expander<'_, InPoints>,
    runner: &mut Runner<'_>,
) -> Result<[bool; MOST_STARTS], StopReason> {
    let status = runner.run(&mut search, &mut expander, EXPANSIONS_PER_START * starts as u64)?;
    Ok(if status == Status::Finished { search.passed } else { [true; MOST_STARTS] })
}
