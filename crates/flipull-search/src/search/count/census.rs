//! The count itself, once the optimum is known.
//!
//! A shortest win reaches each of its positions in the fewest fires, or a shorter win would exist. So
//! it is enough to know, for each position, those fewest fires and the number of ways with so few.
//! Like a sweep, this goes by the blocks left: all ways to a position are known before it is
//! expanded. The heuristic drops each position through which no win is as short as the optimum.

use std::collections::hash_map::Entry;
use std::marker::PhantomData;

use flipull_engine::bits::{Flight, Planes, Rules, Start};
use rustc_hash::FxHashMap;

use crate::search::batch::{Children, PARENTS, Parents};
use crate::search::cost::Fires;
use crate::search::cpu::{Cpu, Job};
use crate::search::heuristic::Heuristic;
use crate::search::node::{Key, Label};
use crate::search::options::Limits;
use crate::search::packing::{Packing, Words};
use crate::search::sweep::repeats_of_column_1;
use crate::{Stats, StopReason};

const BATCHES_PER_POLL: usize = 32;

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

/// A position with its fires, and the number of ways to it in so many. With at most 12 fires to choose
/// from, and fewer once the blocks are few, no board has 2^128.
type Ways<P> = (Key<P>, u128);

impl<P: Packing, H: Heuristic<P>> Job for Counting<'_, P, H> {
    type Output = Result<u128, StopReason>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Self::Output {
        let Self(Census { rules, start, optimum, limits, stats }, heuristic, _) = self;
        let mut levels = Levels::<P>::after_first_fires(rules, start)?;
        let (mut parents, mut children) = (Box::<Parents>::default(), Box::<Children>::default());
        let repeats = repeats_of_column_1(rules);
        // For each parent of a batch, the children that were kept, each with its step.
        let mut kept = vec![Vec::new(); PARENTS];

        let mut wins = 0;
        while let Some(mut level) = levels.take_next(limits)? {
            level.retain(|&(key, ways)| {
                let is_last = key.label().fires() == optimum;
                wins += if is_last && rules.is_won(key.planes().into()) { ways } else { 0 };
                !is_last
            });
            for (number, batch) in level.chunks(PARENTS).enumerate() {
                if number.is_multiple_of(BATCHES_PER_POLL) {
                    stats.memory = stats.memory.max(levels.bytes_with(level.capacity(), limits)?);
                    limits.poll(*stats)?;
                }
                stats.expansions += batch.len() as u64;
                parents.take(batch.iter().map(|&(key, _)| key));
                parents.find_legal_moves::<P>(|index, _| index, rules);
                for &(bit, cells) in &repeats {
                    parents.drop_move_unless::<P>(bit, cells);
                }
                children.fire::<P>(&parents, rules, &Fires, cpu);
                children.estimate(heuristic, rules);

                kept.iter_mut().for_each(Vec::clear);
                for (planes, label, link) in children.within::<P>(optimum) {
                    let ((parent, ways), step) = (&batch[link.parent()], link.step());
                    let hand = |step| hand_after(parent.planes(), rules, step);
                    let kept = &mut kept[link.parent()];
                    if !kept
                        .iter()
                        .any(|&(twin, other)| twin == planes && hand(other) == hand(step))
                    {
                        kept.push((planes, step));
                        levels.add(planes, label, *ways)?;
                    }
                }
            }
        }
        Ok(wins)
    }
}

/// The hand after a fire from `step`, in the labels of `before`. Planes are relabelled for the hand, so
/// two fires with the same planes may still have different results.
#[cold]
fn hand_after(before: Planes, rules: &Rules, step: u8) -> usize {
    let fire = rules.first_fires(before.into()).find(|(fired, _)| fired.step == step);
    hand(before, fire.expect("a child's step is legal").1)
}

fn hand(before: Planes, flight: Flight) -> usize {
    before.kind_at(if flight.swapped == 0 { flight.passed } else { flight.swapped })
}

/// The ways that wait, by the number of blocks of their positions.
struct Levels<P> {
    waiting: Vec<Vec<Ways<P>>>,
    /// Where each position of the level in hand has its ways.
    places: FxHashMap<Words, u32>,
}

impl<P: Packing> Levels<P> {
    /// The start is expanded alone, since its hand may be magic.
    fn after_first_fires(rules: &Rules, start: Start) -> Result<Self, StopReason> {
        let before = start.planes;
        let mut levels = Self {
            waiting: vec![Vec::new(); before.blocks() as usize],
            places: FxHashMap::default(),
        };
        let mut results = Vec::new();
        for (_, flight) in rules.first_fires(start) {
            let result = (flight.after, hand(before, flight));
            if rules.allows(before, flight.after) && !results.contains(&result) {
                results.push(result);
                levels.add(flight.after, Label::after_fires(1), 1)?;
            }
        }
        Ok(levels)
    }

    #[inline(always)]
    fn add(&mut self, planes: Planes, label: Label, ways: u128) -> Result<(), StopReason> {
        let level = &mut self.waiting[planes.blocks() as usize];
        level.try_reserve(1).map_err(|_| StopReason::SystemMemory)?;
        level.push((Key::new(planes, label), ways));
        Ok(())
    }

    /// The positions with the most blocks, each once, with its shortest ways added up.
    fn take_next(&mut self, limits: &Limits<'_>) -> Result<Option<Vec<Ways<P>>>, StopReason> {
        let Some(mut level) = self.waiting.pop() else { return Ok(None) };
        self.bytes_with(2 * level.capacity(), limits)?;
        self.places.clear();
        self.places.try_reserve(level.len()).map_err(|_| StopReason::SystemMemory)?;
        for index in 0..level.len() {
            let ((key, ways), distinct) = (level[index], self.places.len());
            match self.places.entry(key.position()) {
                Entry::Vacant(place) => {
                    level[*place.insert(distinct as u32) as usize] = (key, ways);
                }
                Entry::Occupied(place) => {
                    let best = &mut level[*place.get() as usize];
                    let (fires, fewest) = (key.label().fires(), best.0.label().fires());
                    if fires < fewest {
                        *best = (key, ways);
                    } else if fires == fewest {
                        best.1 += ways;
                    }
                }
            }
        }
        level.truncate(self.places.len());
        Ok(Some(level))
    }

    /// Its bytes with room for `more` ways, if the limit allows them.
    fn bytes_with(&self, more: usize, limits: &Limits<'_>) -> Result<u64, StopReason> {
        let ways = self.waiting.iter().map(Vec::capacity).sum::<usize>() + more;
        let bytes =
            ways * size_of::<Ways<P>>() + self.places.capacity() * size_of::<(Words, u32)>();
        Some(bytes as u64).filter(|&bytes| bytes <= limits.memory).ok_or(StopReason::Memory)
    }
}
