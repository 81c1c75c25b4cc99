//! A file that exercises every rule.
//!
//! For each misreading, boards are dealt until its fewest fires are not the true ones. Then no order of
//! search saves a program that has it. The other cases take each limit of the format to its end. A
//! seed must give the same file in every release, so nothing here may change what is drawn or kept.

use flipull_engine::contest::limits::{CASES, FIRES, NAME_CHARS};
use flipull_engine::{Hand, Kind, Ladder, Lane, Position, Puzzle, Step};
use flipull_search::Solver;
use games_parse::Dice;

use super::deal::{self, fires, lanes, pick, pile};
use super::misreading::{self, Student};
use crate::Error;

/// The most fires in a case for a misreading, which keeps the dealing quick.
const MOST_FIRES: usize = 6;
/// The most positions that breadth-first search meets in any case.
const MOST_POSITIONS: usize = 6000;

/// Names that look like something else, or that careless printing or reading would change.
const ODD_NAMES: [&str; 9] =
    ["0", "11213", "XOXO", "r1", "Case", "M", "100%s%d", "\\n\"quoted\"", "a,b;#c"];

/// The plain names are `stem` and a number.
pub(super) fn deal(seed: u64, stem: &str) -> Result<Vec<Puzzle>, Error> {
    let mut dealer = Dealer { dice: Dice::new(seed), solver: Solver::default() };
    let mut cases = Vec::new();
    for &mistake in misreading::ALL {
        cases.push(dealer.find(4, 13, MOST_FIRES, |puzzle, fires| {
            let claim = Student::new(puzzle, Some(mistake)).solve(fires, usize::MAX);
            Ok(fires > 1 && claim.is_none_or(|steps| steps.len() < fires))
        })?);
    }
    cases.extend(dealer.extremes()?);
    while cases.len() < CASES {
        let size = 4 + cases.len() % 3;
        cases.push(dealer.find(size, 20, 12, |_, fires| Ok(fires >= 7))?);
    }

    dealer.dice.shuffle(&mut cases[..CASES]);
    let letters = (0..NAME_CHARS).map(|_| char::from(b'a' + dealer.dice.below(26) as u8));
    let odd_names = ODD_NAMES.map(String::from).into_iter().chain([letters.collect()]);
    let plain_names = (1..).map(|number| format!("{stem}{number}"));
    let mut names: Vec<String> = odd_names.chain(plain_names).take(CASES).collect();
    names.rotate_right(CASES / 2);
    Ok(cases.into_iter().zip(names).map(|(case, name)| case.with_name(name)).collect())
}

struct Dealer {
    dice: Dice,
    solver: Solver,
}

impl Dealer {
    /// The first case that is quick to solve, and that `fits` with its fewest fires.
    fn find(
        &mut self,
        size: usize,
        most_removed: usize,
        most_fires: usize,
        fits: impl Fn(&Puzzle, usize) -> Result<bool, Error>,
    ) -> Result<Puzzle, Error> {
        loop {
            let puzzle = deal::puzzle(&mut self.dice, size, most_removed);
            if let Some(fires) = fires(&mut self.solver, &puzzle, most_fires)?
                && fits(&puzzle, fires)?
                && is_quick(&puzzle)
            {
                return Ok(puzzle);
            }
        }
    }

    fn extremes(&mut self) -> Result<Vec<Puzzle>, Error> {
        let needs = |puzzle: &Puzzle, fires: usize, lane: &str| {
            let without = lanes(puzzle.ladder())
                .map(|other| if other.to_string() == lane { Lane::Blocked } else { other });
            let without = puzzle.clone().with_ladder(Ladder::new(without));
            deal::fires(&mut Solver::default(), &without, fires).map(|fires| fires.is_none())
        };
        let kind = pick(&mut self.dice, &Kind::ALL);
        let one_kind = Position::new(pile(6, |_| Some(kind)), Hand::Magic);
        let only_step = |step: Step, lane: Lane| {
            let mut lanes = [Lane::Blocked; Step::COUNT];
            lanes[step.index()] = lane;
            Ladder::new(lanes)
        };
        let [floor, .., top_row, _, _, _, _, _, _] = lanes(Ladder::open());
        Ok(vec![
            // The last rows and columns of each size.
            self.find(5, 12, 5, |puzzle, fires| {
                Ok(fires > 2 && needs(puzzle, fires, "r5")? && needs(puzzle, fires, "c5")?)
            })?,
            self.find(6, 14, 5, |puzzle, fires| {
                Ok(fires > 2 && needs(puzzle, fires, "r6")? && needs(puzzle, fires, "c6")?)
            })?,
            self.find(5, 12, 5, |puzzle, fires| Ok(fires > 2 && needs(puzzle, fires, "r6")?))?,
            // The highest target, the longest fire, and the first and last steps.
            self.find(6, 1, 1, |_, _| Ok(true))?,
            Puzzle::new(
                one_kind,
                only_step(Step::all().next_back().unwrap_or(Step::FIRST), top_row),
                25,
            ),
            Puzzle::new(one_kind, only_step(Step::FIRST, floor), 3),
            // The lowest target, and the most fires.
            self.find(4, 13, 13, |puzzle, fires| Ok(puzzle.target() == 3 && fires >= 9))?,
            self.longest(),
        ])
    }

    /// Few lanes keep even the longest search narrow.
    fn longest(&mut self) -> Puzzle {
        loop {
            let puzzle = deal::puzzle(&mut self.dice, 6, 1);
            if puzzle.ladder().open_steps().count() > 6 {
                continue;
            }
            for target in (3..=36 - FIRES).rev() {
                let puzzle = puzzle.clone().with_target(target);
                match Student::new(&puzzle, None).solve(FIRES, MOST_POSITIONS) {
                    Some(steps) if steps.len() == FIRES => return puzzle,
                    Some(_) => {}
                    None => break,
                }
            }
        }
    }
}

fn is_quick(puzzle: &Puzzle) -> bool {
    Student::new(puzzle, None).solve(FIRES, MOST_POSITIONS).is_some()
}
