//! The puzzles that come with the game. `cargo xtask book` deals, measures and orders them.

use std::sync::LazyLock;

use flipull_engine::{Puzzle, Reader};

/// Each chapter's title, its lesson and its puzzles.
const CHAPTERS: [(&str, &str, &str); 6] = [
    (
        "Swap",
        "A block removes its own kind, and swaps with the first other.",
        include_str!("book/swap.in"),
    ),
    ("The wall", "At the left wall, a block turns and goes down.", include_str!("book/wall.in")),
    (
        "The floor",
        "A block that reaches the floor comes back to your hand.",
        include_str!("book/floor.in"),
    ),
    (
        "Pipes",
        "Nothing can be fired from a step that has a pipe in its way.",
        include_str!("book/pipes.in"),
    ),
    (
        "Magic",
        "The magic block becomes the first kind that it meets.",
        include_str!("book/magic.in"),
    ),
    (
        "Wildcards",
        "Any block removes a wildcard, but only while it can hit its own kind.",
        include_str!("book/wildcards.in"),
    ),
];

/// The par of each puzzle, with a line for each chapter.
const PARS: &str = include_str!("book/pars.txt");

/// Puzzles that belong together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chapter {
    /// Its name.
    pub title: String,
    /// The idea that it brings, in a sentence. It may be empty.
    pub lesson: &'static str,
    /// Its puzzles, in order.
    pub puzzles: Vec<Puzzle>,
}

impl Chapter {
    /// A chapter with no lesson.
    pub fn new(title: impl Into<String>, puzzles: Vec<Puzzle>) -> Self {
        Self { title: title.into(), lesson: "", puzzles }
    }
}

/// Chapters that each bring one idea, and go from easy to hard. Each puzzle has one shortest solution.
pub fn book() -> Vec<Chapter> {
    let chapter = |(title, lesson, text): (&str, _, &str)| {
        let puzzles = Reader::new(text.as_bytes()).map(|puzzle| puzzle.expect("the book is valid"));
        Chapter { lesson, ..Chapter::new(title, puzzles.collect()) }
    };
    CHAPTERS.map(chapter).into()
}

/// The fewest fires that win `puzzle`, if it is in the book.
pub(super) fn par(puzzle: &Puzzle) -> Option<usize> {
    static PUZZLES: LazyLock<Vec<Puzzle>> =
        LazyLock::new(|| book().into_iter().flat_map(|chapter| chapter.puzzles).collect());
    let index = PUZZLES.iter().position(|listed| is_same(listed, puzzle))?;
    PARS.split_whitespace().nth(index)?.parse().ok()
}

/// Whether two puzzles differ in their names at most.
pub(super) fn is_same(one: &Puzzle, other: &Puzzle) -> bool {
    one.start() == other.start() && one.clone().with_name(other.name()) == *other
}
