//! Counts the plays of each length with the engine and with the reference rules.

use flipull_engine::{Position, Puzzle, Reader};

use super::flipull::{self, Case, State};
use crate::process;

fn by_engine(puzzle: &Puzzle, position: Position, depth: usize) -> usize {
    match depth {
        0 => 1,
        _ => puzzle
            .legal_fires(position)
            .map(|(_, shot)| by_engine(puzzle, shot.after(), depth - 1))
            .sum(),
    }
}

fn by_reference(case: &Case, state: &State, depth: usize) -> usize {
    match depth {
        0 => 1,
        _ => case.successors(state).map(|(_, next)| by_reference(case, &next, depth - 1)).sum(),
    }
}

#[test]
fn the_engine_counts_as_many_plays_as_the_reference() {
    let text = process::read(&process::root().join("testdata/flipull/mixed.in")).unwrap();
    let mut plays = 0;
    for (case, puzzle) in
        flipull::parse(&text, false).unwrap().iter().zip(Reader::new(text.as_bytes()))
    {
        let puzzle = puzzle.unwrap();
        for depth in 1..=4 {
            let expected = by_reference(case, &case.start, depth);
            assert_eq!(
                by_engine(&puzzle, puzzle.start(), depth),
                expected,
                "{} at depth {depth}",
                case.name
            );
            plays += expected;
        }
    }
    assert!(plays > 50_000);
}
