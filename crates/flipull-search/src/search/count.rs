//! Counting the shortest wins.
//!
//! A shortest win reaches each of its positions in the fewest fires, or a shorter win would exist. So
//! it is enough to know, for each position, those fewest fires and the number of ways with so few.
//! Like a sweep, this goes by the blocks left: all ways to a position are known before it is
//! expanded. The heuristic drops each position through which no win is as short as the optimum.

use std::marker::PhantomData;

use flipull_engine::Puzzle;
use flipull_engine::bits::{Flight, Path, Planes, Rules, Start};
use rustc_hash::FxHashMap;

use super::batch::{Children, PARENTS, Parents};
use super::cost::Fires;
use super::cpu::{Cpu, Job};
use super::heuristic::Heuristic;
use super::node::{Key, Label};
use super::options::Limits;
use super::packing::{Packing, Words};
use crate::{Objective, Options, Outcome, Solver, Stats, StopReason};

const BATCHES_PER_POLL: usize = 32;

/// What [`count`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The search for the fewest fires.
    pub outcome: Outcome,
    /// The number of wins with that many, or what stopped the count.
    pub solutions: Result<u128, StopReason>,
}

/// Solves `puzzle`, and counts its shortest wins as sequences of positions: fires with the same
/// result are one. It knows fires alone, so neither the objective nor a limit on frames applies.
///
/// ```
/// let puzzle = "4 3 M First  XOXO XOXO OXOX #TOX  r1 r2 r3 r4 c1 c1 c1 c1 c2 c3 c4 X".parse()?;
/// assert_eq!(flipull_search::count(&puzzle, &Default::default()).solutions, Ok(20));
/// # Ok::<(), flipull_engine::ReadError>(())
/// ```
pub fn count(puzzle: &Puzzle, options: &Options) -> Count {
    Solver::default().count(puzzle, options)
}

impl Solver {
    /// As [`count`].
    pub fn count(&mut self, puzzle: &Puzzle, options: &Options) -> Count {
        let mut restrictions = puzzle.restrictions();
        restrictions.max_frames = None;
        let (puzzle, limits) =
            (puzzle.clone().with_restrictions(restrictions), options.start_clock());
        let outcome = self.solve_within(&puzzle, Objective::Fires, u32::MAX, &limits);
        let solutions = match &outcome {
            Outcome::Optimal(best) if best.fires() == 0 => Ok(1),
            Outcome::Optimal(best) => self.searcher.count(Census {
                rules: &puzzle.rules().with_distinct_lanes(),
                start: puzzle.start().bits(),
                optimum: best.fires() as u32,
                limits: &limits,
                stats: &mut self.stats,
            }),
            Outcome::Unsolvable => Ok(0),
            Outcome::Stopped { reason, .. } => Err(*reason),
        };
        Count { outcome, solutions }
    }
}

/// The wins to count.
pub(crate) struct Census<'a> {
    pub(crate) rules: &'a Rules,
    /// It must not be won.
    pub(crate) start: Start,
    pub(crate) optimum: u32,
    pub(crate) limits: &'a Limits<'a>,
    /// The work so far. It adds its own.
    pub(crate) stats: &'a mut Stats,
}

/// A count, with the heuristic for it.
pub(crate) struct Counting<'a, P, H>(
    pub(crate) Census<'a>,
    pub(crate) &'a mut H,
    pub(crate) PhantomData<P>,
);

/// The shortest ways to a position. With at most 12 fires to choose from, and fewer once the blocks
/// are few, no board has 2^128.
#[derive(Clone, Copy)]
struct Ways {
    fires: u32,
    count: u128,
}

/// The positions with one number of blocks.
type Level = FxHashMap<Words, Ways>;

/// What a fire leads to. Planes are relabelled for the hand, so alone they can hide a difference.
#[derive(Clone, Copy, PartialEq)]
struct Sequel {
    planes: Planes,
    /// The new hand, in the labels of the position before.
    hand: usize,
}

impl Sequel {
    /// `fired` is the kind that was fired, in the labels of `before`.
    #[inline(always)]
    fn new(before: Planes, fired: usize, flight: Flight) -> Self {
        let hand = if flight.swapped == 0 { fired } else { before.kind_at(flight.swapped) };
        Self { planes: flight.after, hand }
    }
}

impl<P: Packing, H: Heuristic<P>> Job for Counting<'_, P, H> {
    type Output = Result<u128, StopReason>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Self::Output {
        let Self(Census { rules, start, optimum, limits, stats }, heuristic, _) = self;
        let mut levels = Levels::<P>::after_first_fires(rules, start)?;
        let (mut parents, mut children) = (Box::<Parents>::default(), Box::<Children>::default());
        let mut paths = [Path::default(); Rules::MOST_MOVES + 1];
        rules.moves().iter().for_each(|fired| paths[usize::from(fired.step)] = fired.path);
        let mut sequels = vec![Vec::new(); PARENTS];

        let mut wins = 0;
        while let Some(level) = levels.0.pop() {
            let mut open: Vec<(Key<P>, u128)> = Vec::with_capacity(level.len());
            for (words, Ways { fires, count }) in level {
                let planes = Key::<P>::from_fn(|word| words[word]).planes();
                if fires < optimum {
                    open.push((Key::new(planes, Label::after_fires(fires)), count));
                } else if rules.is_won(planes.into()) {
                    wins += count;
                }
            }
            for (number, batch) in open.chunks(PARENTS).enumerate() {
                if number.is_multiple_of(BATCHES_PER_POLL) {
                    stats.memory = stats.memory.max(levels.bytes() + size_of_val(&open[..]) as u64);
                    limits.poll(*stats)?;
                    if stats.memory > limits.memory {
                        return Err(StopReason::Memory);
                    }
                }
                stats.expansions += batch.len() as u64;
                parents.take(batch.iter().map(|&(key, _)| key));
                parents.find_legal_moves::<P>(|index, _| index, rules);
                children.fire::<P>(&parents, rules, &Fires, cpu);
                children.estimate(heuristic, rules);
                sequels.iter_mut().for_each(Vec::clear);
                for (_, label, needs, link) in children.each::<P>() {
                    if label.fires() + u32::from(needs) <= optimum {
                        let (parent, count) = batch[link.parent()];
                        let (before, path) = (parent.planes(), &paths[usize::from(link.step())]);
                        let sequel = Sequel::new(before, 0, before.fire(path));
                        levels.add(
                            sequel,
                            &mut sequels[link.parent()],
                            Ways { fires: label.fires(), count },
                        )?;
                    }
                }
            }
        }
        Ok(wins)
    }
}

/// The positions that wait, by their number of blocks.
struct Levels<P>(Vec<Level>, PhantomData<P>);

impl<P: Packing> Levels<P> {
    /// The start is expanded alone, since its hand may be magic.
    fn after_first_fires(rules: &Rules, start: Start) -> Result<Self, StopReason> {
        let before = start.planes;
        let mut levels = Self(vec![Level::default(); before.blocks() as usize], PhantomData);
        let mut sequels = Vec::new();
        for (_, flight) in
            rules.first_fires(start).filter(|(_, flight)| rules.allows(before, flight.after))
        {
            let fired = before.kind_at(flight.passed & before.occupied);
            levels.add(
                Sequel::new(before, fired, flight),
                &mut sequels,
                Ways { fires: 1, count: 1 },
            )?;
        }
        Ok(levels)
    }

    /// Adds the `ways` to `sequel`, unless it is among the `known` sequels of the same position.
    #[inline(always)]
    fn add(
        &mut self,
        sequel: Sequel,
        known: &mut Vec<Sequel>,
        ways: Ways,
    ) -> Result<(), StopReason> {
        if known.contains(&sequel) {
            return Ok(());
        }
        known.push(sequel);
        let level = &mut self.0[sequel.planes.blocks() as usize];
        level.try_reserve(1).map_err(|_| StopReason::SystemMemory)?;
        let key = Key::<P>::new(sequel.planes, Label::default()).0;
        let best = level.entry(key).or_insert(Ways { count: 0, ..ways });
        if ways.fires < best.fires {
            *best = ways;
        } else if ways.fires == best.fires {
            best.count += ways.count;
        }
        Ok(())
    }

    /// A table doubles when it is full, so this counts twice what they hold now.
    fn bytes(&self) -> u64 {
        (2 * self.0.iter().map(Level::capacity).sum::<usize>() * size_of::<(Words, Ways)>()) as u64
    }
}
