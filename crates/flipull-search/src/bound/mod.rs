//! A lower bound on the fires that a position needs.
//!
//! Every fire has exactly one kind. Take one kind alone, charge 1 for its own fires, and let the
//! fires of other kinds do for free whatever they could do to it. A real win is then a play of
//! that small game for each kind, and each real fire is charged in just one of them. So the
//! optima of the small games add up to an admissible bound. The build script solves them.
//!
//! No kind dies out. A win leaves at most `target + 1` blocks, the hand included, so there are
//! `target + 1 - kinds` spare blocks. The bound is the least sum over all ways to share them.

mod layout;
pub(crate) mod lookup;
mod sharing;
mod stuck;

use flipull_engine::internals::Planes;
use flipull_engine::{Hand, Position, Puzzle};

use self::layout::{CELLS, NEEDS};
use self::sharing::{Shape, Sharing};
pub(crate) use self::stuck::fewest_blocks_left;

/// How many blocks a win may leave beyond one of each kind, the hand included.
pub(crate) fn spare_blocks(puzzle: &Puzzle) -> usize {
    let start = puzzle.start();
    (puzzle.target().min(start.board().blocks()) + 1).saturating_sub(kinds_among(start, u64::MAX))
}

/// The number of kinds in the hand and in these cells of the board.
fn kinds_among(position: Position, cells: u64) -> usize {
    let mut is_present = position.planes().by_kind().map(|kind| kind & cells != 0);
    is_present[0] |= position.hand() != Hand::Magic;
    is_present.iter().filter(|&&present| present).count()
}

/// What a kind needs, split so that most of it simply adds up.
#[derive(Clone, Copy, Debug, Default)]
struct Code {
    /// The fires that it needs with every spare block.
    least: u8,
    /// How many more it needs with fewer.
    shape: Shape,
}

const CLASS_SLOTS: usize = layout::class(CELLS + 1, 0).next_power_of_two();

#[derive(Debug)]
pub(crate) struct Bound {
    spare: usize,
    /// For each class, when it is not held and when it is.
    codes: Box<[[Code; 2]; CLASS_SLOTS]>,
    sharing: Sharing,
}

impl Bound {
    /// The bound for wins that may leave `spare` blocks more than one of each kind.
    pub(crate) fn new(spare: usize) -> Self {
        let window = spare.min(NEEDS - 1) + 1;
        let mut codes = Box::new([[Code::default(); 2]; CLASS_SLOTS]);
        let mut sharing = Sharing::new(window);
        for (class, needs) in lookup::classes() {
            for (code, needs) in codes[class].iter_mut().zip(needs) {
                let least = needs[window - 1];
                *code = Code { least, shape: sharing.shape(&needs[..window]) };
            }
        }
        Self { spare, codes, sharing }
    }

    pub(crate) fn spare(&self) -> usize {
        self.spare
    }

    /// The bound for one position. It is 0 just when few enough blocks are left.
    pub(crate) fn fires(&mut self, planes: Planes) -> u8 {
        self.of_classes(lookup::places(planes).map(|kind| lookup::class(kind, lookup::index(kind))))
    }

    /// The bound for the classes of the four kinds, the hand's first.
    #[inline(always)]
    pub(crate) fn of_classes(&mut self, [held, b, c, d]: [usize; 4]) -> u8 {
        let code = |class: usize, holds: bool| self.codes[class % CLASS_SLOTS][usize::from(holds)];
        let [a, b, c, d] = [code(held, true), code(b, false), code(c, false), code(d, false)];
        let least = a.least + b.least + c.least + d.least;
        if self.spare == 0 {
            return least;
        }
        least + self.sharing.extra_fires([a.shape, b.shape, c.shape, d.shape])
    }
}
