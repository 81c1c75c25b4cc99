use flipull_engine::bits::{Planes, Rules, Start};
use flipull_engine::plotting::Instance;
use proptest::prelude::*;
use rustc_hash::FxHashMap;

use super::heuristics::Estimator;
use super::puzzles::seeded;
use super::solvers;
use crate::Outcome;
use crate::heuristic::Weights;
use crate::heuristic::database::SEVEN_BY_SEVEN;
use crate::plotting::Exact;
use crate::problem::Problem;
use crate::storage::packing::Wide;
use crate::{Cancel, Options, Solver, StopReason};

/// Grids of any shape up to 7 by 7. Small ones are played to the end, and big ones for a few blocks.
fn instance() -> impl Strategy<Value = Instance> {
    let shape =
        prop_oneof![(1..=7_usize, 1..=7_usize), (1..=2_usize, Just(7)), (Just(7), 1..=2_usize)];
    (shape, 1..=7_u32, any::<[[u32; 7]; 7]>(), 0..=6_usize).prop_map(
        |((width, height), colors, dice, slack)| {
            let rows: Vec<Vec<u32>> = dice[..height]
                .iter()
                .map(|row| row[..width].iter().map(|die| die % colors).collect())
                .collect();
            let goal = if width * height <= 16 { slack } else { width * height - 2 - slack };
            Instance::new(&rows, goal).unwrap()
        },
    )
}

/// The fewest shots from `start`. `known` gets those of every later position that is not won.
fn fewest_shots(
    rules: &Rules,
    start: Start,
    known: &mut FxHashMap<Planes, Option<usize>>,
) -> Option<usize> {
    if rules.is_won(start) {
        return Some(0);
    } else if let Some(&shots) = known.get(&start.planes) {
        return shots;
    }
    let shots = rules
        .first_fires(start)
        .filter_map(|(_, flight)| Some(1 + fewest_shots(rules, flight.after.into(), known)?))
        .min();
    known.extend((!start.is_magic).then_some((start.planes, shots)));
    shots
}

/// A bit for each length that a winning plan from `start` can have.
fn lengths(rules: &Rules, start: Start, known: &mut FxHashMap<Planes, u64>) -> u64 {
    if let Some(&lengths) = known.get(&start.planes) {
        return lengths;
    }
    let longer =
        rules.first_fires(start).map(|(_, flight)| lengths(rules, flight.after.into(), known));
    let lengths = longer.fold(u64::from(rules.is_won(start)), |all, rest| all | rest << 1);
    known.extend((!start.is_magic).then_some((start.planes, lengths)));
    lengths
}

fn heuristic_of(instance: &Instance) -> Estimator<Wide> {
    let measure = (SEVEN_BY_SEVEN.as_ref().unwrap(), Weights::FIRES);
    Estimator::of(measure, Problem::new(&instance.rules(), instance.start()))
}

fn full_grid(colors: u32, dice: [[u32; 7]; 7], goal: usize) -> Instance {
    Instance::new(&dice.map(|row| row.map(|die| die % colors)), goal).unwrap()
}

#[test]
fn a_long_search_that_is_stopped_gives_its_best_plan() {
    let dice = std::array::from_fn(|y| std::array::from_fn(|x| (x * x + 3 * y + x * y * y) as u32));
    let (instance, cancel) = (full_grid(4, dice, 5), Cancel::default());
    let options = Options::default().with_cancel(cancel.clone()).with_progress(move |stats| {
        if stats.expansions > 150_000 {
            cancel.cancel();
        }
    });
    let outcome = Solver::default().solve_plotting(&instance, &options);
    let Outcome::Stopped { lower_bound, best: Some(best), .. } = outcome else {
        panic!("{outcome:?}")
    };
    assert!(instance.is_won_by(&best) && lower_bound <= best.len());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_lengths_of_plans_are_those_of_brute_force(
        (width, height) in prop_oneof![(1..=4_usize, 1..=4_usize), Just((7, 2)), Just((2, 7))],
        colors in 1..=6_u32,
        dice: [[u32; 7]; 7],
        goal in 0..=8_usize,
    ) {
        let rows = dice[..height].iter().map(|row| Vec::from_iter(row[..width].iter().map(|die| die % colors)));
        let instance = Instance::new(&Vec::from_iter(rows), goal).unwrap();
        let exact = lengths(&instance.rules(), instance.start(), &mut FxHashMap::default());
        for mut solver in solvers() {
            let mut has_plan = |&shots: &usize| {
                matches!(solver.solve_plotting_exactly(&instance, shots, &Options::default()), Exact::Satisfiable(_))
            };
            let found = (0..=width * height + 1).filter(&mut has_plan).fold(0, |all, shots| all | 1 << shots);
            prop_assert_eq!(found, exact);
        }
    }
}

#[test]
fn a_wide_search_that_stops_says_so_with_a_bound() {
    let dice = std::array::from_fn(|y| std::array::from_fn(|x| (x * x + 3 * y + x * y * y) as u32));
    let options = Options::default().with_memory_limit(1 << 16);
    let outcome = Solver::default().solve_plotting(&full_grid(4, dice, 5), &options);
    assert!(
        matches!(outcome, Outcome::Stopped { lower_bound: 6.., reason: StopReason::Memory, .. }),
        "{outcome:?}"
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_fewest_shots_are_those_of_brute_force_and_the_bound_is_admissible(instance in instance()) {
        let mut known = FxHashMap::default();
        let exact = fewest_shots(&instance.rules(), instance.start(), &mut known);
        for mut solver in solvers() {
            let shots = match solver.solve_plotting(&instance, &Options::default()) {
                Outcome::Optimal(shots) => Some(shots.len()),
                Outcome::Unsolvable => None,
                Outcome::Stopped { .. } => panic!("nothing limits this search"),
            };
            prop_assert_eq!(shots, exact);
        }
        let mut heuristic = heuristic_of(&instance);
        for (planes, shots) in known {
            prop_assert!(usize::from(heuristic.estimate(planes)) <= shots.unwrap_or(usize::MAX), "{planes:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// Low piles of few colours have the largest masks, and are too long for the test above.
    #[test]
    fn the_bound_is_admissible_on_low_piles(colors in 2..=3_u32, dice: [[u32; 7]; 3], goal in 1..6_usize) {
        let instance = Instance::new(&dice.map(|row| row.map(|die| die % colors)), goal).unwrap();
        let (mut known, mut heuristic) = (FxHashMap::default(), heuristic_of(&instance));
        fewest_shots(&instance.rules(), instance.start(), &mut known);
        for (planes, shots) in known {
            prop_assert!(usize::from(heuristic.estimate(planes)) <= shots.unwrap_or(usize::MAX), "{planes:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// As for narrow boards, this covers the grids and goals that are beyond brute force.
    #[test]
    fn no_shot_lowers_the_bound_by_more_than_one(colors in 2..=7_u32, grid: [[u32; 7]; 7], spare in 0..6_usize, dice: [u8; 32]) {
        let instance = full_grid(colors, grid, colors as usize - 1 + spare);
        let (rules, mut heuristic, mut position) = (instance.rules(), heuristic_of(&instance), instance.start());
        for die in dice {
            let next: Vec<Planes> = rules.first_fires(position).map(|(_, flight)| flight.after).collect();
            if !position.is_magic {
                let here = heuristic.estimate(position.planes);
                prop_assert_eq!(here == 0, rules.is_won(position));
                prop_assert!(next.iter().all(|&after| here <= heuristic.estimate(after).saturating_add(1)), "{position:?}");
            }
            heuristic.assert_batches_agree(&next);
            let Some(&after) = next.get(usize::from(die) % next.len().max(1)) else { break };
            position = after.into();
        }
    }
}
