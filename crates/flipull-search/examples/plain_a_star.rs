//! The plainest A* that solves Flipull: the first step of `docs/search.md`.
//!
//! ```sh
//! cargo run --release --example plain_a_star < testdata/flipull/sample.in
//! ```

#![allow(clippy::print_stdout, reason = "its answers are its output")]

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use flipull_engine::{Position, Puzzle, ReadError, Reader};

/// The heuristic, h. It never overestimates: a fire removes at most a row and a column.
fn fires_needed(puzzle: &Puzzle, position: Position) -> usize {
    position.board().blocks().saturating_sub(puzzle.target()).div_ceil(11)
}

/// The fewest fires that win, if any do, and the number of positions that were expanded.
pub fn fewest_fires(puzzle: &Puzzle) -> (Option<usize>, usize) {
    // Each position that was reached, with the fires that it took: g.
    let mut reached = vec![(puzzle.start(), 0)];
    // The open list: indices into `reached`, with the lowest f = g + h first.
    let mut open = BinaryHeap::from([(Reverse(0), 0)]);
    let mut closed = HashSet::new();
    while let Some((_, index)) = open.pop() {
        let (position, fires) = reached[index];
        if puzzle.is_won(position) {
            return (Some(fires), closed.len());
        }
        // A fire lowers h by at most 1, so the first way to a position is a shortest one.
        if !closed.insert(position) {
            continue;
        }
        for (_, shot) in puzzle.legal_fires(position) {
            let estimate = fires + 1 + fires_needed(puzzle, shot.after());
            open.push((Reverse(estimate), reached.len()));
            reached.push((shot.after(), fires + 1));
        }
    }
    (None, closed.len())
}

fn main() -> Result<(), ReadError> {
    for puzzle in Reader::new(std::io::stdin()) {
        let puzzle = puzzle?;
        let (fires, expansions) = fewest_fires(&puzzle);
        let fires = fires.map_or("no win".into(), |fires| format!("{fires} fires"));
        println!("{}: {fires}, after {expansions} expansions", puzzle.name().escape_debug());
    }
    Ok(())
}

#[test]
fn it_finds_the_optimum_or_proves_that_there_is_none() {
    let text = "4 3 M First  XOXO XOXO OXOX #TOX  r1 r2 r3 r4 c1 c1 c1 c1 c2 c3 c4 X";
    let puzzle: Puzzle = text.parse().unwrap();
    assert_eq!(fewest_fires(&puzzle).0, Some(7));
    assert_eq!(fewest_fires(&puzzle.with_target(2)).0, None);
}
