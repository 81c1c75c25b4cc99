//! Measures each idea of `docs/search.md` on its worked board, each on top of those before it.
//!
//! ```sh
//! cargo bench --package flipull-search --bench ideas
//! ```

#![allow(clippy::print_stdout, reason = "its table is its output")]

#[allow(dead_code, reason = "the example's `main`")]
#[path = "../examples/plain_a_star.rs"]
mod plain_a_star;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use flipull_engine::Puzzle;
use flipull_engine::bits::{Planes, Start};
use flipull_search::{Options, Outcome, Solver};
use flipull_tables::narrow::{self, TABLE};
use rustc_hash::FxBuildHasher;

const BOARD: &str = include_str!("worked.in");

/// The optimum, and the expansions.
type Found = (Option<usize>, usize);

/// The open list and the closed set.
trait Lists: Default {
    fn push(&mut self, estimate: usize, planes: Planes, fires: usize);
    fn pop(&mut self) -> Option<(Planes, usize)>;
    fn is_new(&mut self, planes: Planes, fires: usize) -> bool;
}

/// A binary heap and a hash set, as in the example.
#[derive(Default)]
struct Textbook {
    reached: Vec<(Planes, usize)>,
    open: BinaryHeap<(Reverse<usize>, usize)>,
    closed: HashSet<Planes>,
}

impl Lists for Textbook {
    fn push(&mut self, estimate: usize, planes: Planes, fires: usize) {
        self.open.push((Reverse(estimate), self.reached.len()));
        self.reached.push((planes, fires));
    }

    fn pop(&mut self) -> Option<(Planes, usize)> {
        self.open.pop().map(|(_, index)| self.reached[index])
    }

    fn is_new(&mut self, planes: Planes, _: usize) -> bool {
        self.closed.insert(planes)
    }
}

/// A bucket queue and a transposition table.
struct Flat {
    buckets: Vec<Vec<(Planes, usize)>>,
    lowest: usize,
    table: Vec<(Planes, usize)>,
}

impl Default for Flat {
    fn default() -> Self {
        Self { buckets: vec![Vec::new(); 256], lowest: 0, table: vec![Default::default(); 1 << 15] }
    }
}

impl Lists for Flat {
    fn push(&mut self, estimate: usize, planes: Planes, fires: usize) {
        self.buckets[estimate.max(self.lowest)].push((planes, fires));
    }

    fn pop(&mut self) -> Option<(Planes, usize)> {
        self.lowest += self.buckets[self.lowest..].iter().position(|bucket| !bucket.is_empty())?;
        self.buckets[self.lowest].pop()
    }

    fn is_new(&mut self, planes: Planes, fires: usize) -> bool {
        let slot = FxBuildHasher.hash_one(planes) as usize % self.table.len();
        let (old, old_fires) = std::mem::replace(&mut self.table[slot], (planes, fires));
        old != planes || old_fires > fires
    }
}

/// The example's loop, on bit planes.
fn a_star<L: Lists>(puzzle: &Puzzle, mut heuristic: impl FnMut(Planes) -> u8) -> Found {
    let (rules, mut lists) = (puzzle.rules().with_distinct_lanes(), L::default());
    let (mut position, mut fires, mut expansions) = (puzzle.start().bits(), 0, 0);
    while !rules.is_won(position) {
        if lists.is_new(position.planes, fires) {
            expansions += 1;
            for (_, flight) in rules.first_fires(position) {
                let estimate = fires + 1 + usize::from(heuristic(flight.after));
                lists.push(estimate, flight.after, fires + 1);
            }
        }
        let Some(next) = lists.pop() else { return (None, expansions) };
        (position, fires) = (Start::from(next.0), next.1);
    }
    (Some(fires), expansions)
}

/// Gives each kind's fires with 0, 1, 2, ... spare blocks, the hand's kind first.
fn lists_by_kind() -> impl Fn(Planes) -> [&'static [u8]; 4] {
    let mut lists = vec![[&[][..]; 2]; flipull_tables::Table::CLASSES];
    TABLE.classes().for_each(|(class, by_holding)| lists[class] = by_holding);
    move |planes| {
        let class = |kind| {
            TABLE.class(narrow::place(narrow::code(narrow::key(planes.cells_of(kind)), false)))
        };
        std::array::from_fn(|kind| lists[class(kind)][usize::from(kind == 0)])
    }
}

/// The least sum over the ways to share the `spare` blocks.
fn least_sum(lists: &[&[u8]], spare: usize) -> u8 {
    let [first, others @ ..] = lists else { return 0 };
    let with = |own: usize| first[own].saturating_add(least_sum(others, spare - own));
    (0..=spare).map(with).fold(u8::MAX, u8::min)
}

fn ours(puzzle: &Puzzle, mut solver: Solver) -> Found {
    let Outcome::Optimal(best) = solver.solve(puzzle, &Options::default()) else {
        return (None, 0);
    };
    (Some(best.fires()), solver.stats().expansions as usize)
}

/// The fastest of as many runs as fit a second.
fn measure(search: &dyn Fn() -> Found) -> (Found, Duration) {
    let (start, mut fastest) = (Instant::now(), Duration::MAX);
    loop {
        let (run, found) = (Instant::now(), search());
        fastest = fastest.min(run.elapsed());
        if start.elapsed() > Duration::from_secs(1) {
            return (found, fastest);
        }
    }
}

fn main() {
    let puzzle = &BOARD.parse::<Puzzle>().expect("the board is valid");
    let counting =
        |planes: Planes| planes.blocks().saturating_sub(puzzle.target() as u32).div_ceil(11) as u8;
    // The board has four kinds, and none dies out.
    let (lists, spare) = (lists_by_kind(), puzzle.target() + 1 - 4);
    let by_kind = |planes| lists(planes).map(|list| list[spare]);
    let shared = |planes| least_sum(&lists(planes), spare);
    let greatest = |planes| by_kind(planes).into_iter().fold(0, u8::max);
    let sum = |planes| by_kind(planes).iter().sum();
    let ideas: [(&str, &dyn Fn() -> Found); 8] = [
        ("plain A\\*", &|| plain_a_star::fewest_fires(puzzle)),
        ("bitboards", &|| a_star::<Textbook>(puzzle, counting)),
        ("a pattern database", &|| a_star::<Textbook>(puzzle, greatest)),
        ("cost partitioning", &|| a_star::<Textbook>(puzzle, sum)),
        ("sharing the spare blocks", &|| a_star::<Textbook>(puzzle, shared)),
        ("a bucket queue and a transposition table", &|| a_star::<Flat>(puzzle, shared)),
        ("batches", &|| ours(puzzle, Solver::portable())),
        ("vector instructions", &|| ours(puzzle, Solver::default())),
    ];
    let start = puzzle.start().bits().planes;
    let (alone, together) = (by_kind(start), shared(start));
    println!("At the start the kinds need {alone:?}, the hand's first, and together {together}.\n");
    println!("| idea | expansions | time | gain |\n|---|--:|--:|--:|");
    let (optimum, mut before) = (ours(puzzle, Solver::default()).0, None);
    for (idea, search) in ideas {
        let ((fires, expansions), time) = measure(search);
        assert_eq!(fires, optimum, "{idea}");
        let gain =
            before.replace(time).map(|before| format!("{:.1}", before.div_duration_f64(time)));
        let milliseconds = time.as_secs_f64() * 1e3;
        println!("| {idea} | {expansions} | {milliseconds:.1} ms | {} |", gain.unwrap_or_default());
    }
}
