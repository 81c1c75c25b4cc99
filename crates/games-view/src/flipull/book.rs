//! The puzzles that come with the game. `cargo xtask book` deals, measures and orders them.

use std::sync::LazyLock;

use flipull_engine::{Puzzle, Reader};

use super::Face;

/// Each chapter's title, its lessons and its puzzles.
const CHAPTERS: [(&str, &[Lesson], &str); 6] = [
    (
        "Swap",
        &[Lesson::new("A block removes its own kind, and swaps with the first other."), BRICKS],
        include_str!("book/swap.in"),
    ),
    (
        "The wall",
        &[Lesson::new("At the left wall, a block turns and goes down.")],
        include_str!("book/wall.in"),
    ),
    (
        "The floor",
        &[Lesson::new("A block that reaches the floor comes back to your hand.")],
        include_str!("book/floor.in"),
    ),
    (
        "Pipes",
        &[Lesson::new("Nothing can be fired from a step that has a pipe in its way.")],
        include_str!("book/pipes.in"),
    ),
    ("Magic", &[MAGIC], include_str!("book/magic.in")),
    ("Wildcards", &[WILDCARDS], include_str!("book/wildcards.in")),
];

const BRICKS: Lesson = Lesson {
    from: 1,
    is_about_ceiling: true,
    detail: "So the high steps hit the pile from above, and the highest reach other columns.",
    ..Lesson::new("The wall and the ceiling's bricks turn a block down a column.")
};
const MAGIC: Lesson = Lesson {
    faces: &[Face::Magic],
    ..Lesson::new("The magic block becomes the first kind that it meets.")
};
const WILDCARDS: Lesson = Lesson {
    detail: "You may hit a wildcard only while some step lets you hit your own kind first. The magic block may not start with one.",
    faces: &[Face::Wildcard],
    ..Lesson::new("Any block removes a wildcard, and flies on.")
};

/// The par of each puzzle, with a line for each chapter.
const PARS: &str = include_str!("book/pars.txt");

/// An idea that the book teaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson {
    /// The index, in its chapter, of the first puzzle that needs it.
    pub from: usize,
    /// It fits a line of a terminal.
    pub idea: &'static str,
    /// What a view with room adds to that. It may be empty.
    pub detail: &'static str,
    /// The blocks that it brings.
    pub faces: &'static [Face],
    /// Whether the player needs to see the ceiling while reading it.
    pub is_about_ceiling: bool,
}

impl Lesson {
    const fn new(idea: &'static str) -> Self {
        Self { from: 0, idea, detail: "", faces: &[], is_about_ceiling: false }
    }
}

/// Puzzles that belong together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chapter {
    /// Its name.
    pub title: String,
    /// What it teaches, in order.
    pub lessons: &'static [Lesson],
    /// Its puzzles, in order.
    pub puzzles: Vec<Puzzle>,
}

impl Chapter {
    /// A chapter with no lesson.
    pub fn new(title: impl Into<String>, puzzles: Vec<Puzzle>) -> Self {
        Self { title: title.into(), lessons: &[], puzzles }
    }
}

/// Chapters that each bring one idea, and go from easy to hard. Each puzzle has one shortest solution.
pub fn book() -> Vec<Chapter> {
    let chapter = |(title, lessons, text): (&str, _, &str)| {
        let puzzles = Reader::new(text.as_bytes()).map(|puzzle| puzzle.expect("the book is valid"));
        Chapter { lessons, ..Chapter::new(title, puzzles.collect()) }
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
