//! Counting the shortest wins, once their length is known.
//!
//! A shortest win reaches each of its positions in the fewest fires, or a shorter win would exist. So
//! it is enough to know, for each position, those fewest fires and the number of ways with so few.
//! Like a layered search, this goes by the blocks left: all ways to a position are known before it is
//! expanded. The heuristic drops each position through which no win is as short as the optimum.

use std::ops::ControlFlow;

use flipull_engine::bits::{Flight, Planes};
use rustc_hash::FxHashMap;

use super::{Algorithm, Problem, Status};
use crate::search::cost::{Fires, Moves};
use crate::search::expansion::{self, Expander};
use crate::search::storage::memory::{self, Budget, OutOfMemory};
use crate::search::storage::node::{Key, Label};
use crate::search::storage::packing::{Packing, Words};
use crate::search::storage::positions::PARENTS;
use crate::{Stats, StopReason};

/// A position with its fires, and the number of ways to it in so many. With at most 12 fires to choose
/// from, and fewer once the blocks are few, no board has 2^128.
type Ways<P> = (Key<P>, u128);

pub(crate) struct Counting<'a, P> {
    /// Its `most_cost` is the optimum.
    problem: Problem<'a>,
    budget: Budget,
    /// By the number of blocks. The last is in hand, and has each position once.
    layers: Vec<Vec<Ways<P>>>,
    /// Where each position is in that layer.
    indices: FxHashMap<Words, u32>,
    /// For each parent of a batch, the results of its fires so far, each with its step.
    results: Vec<Vec<(Planes, u8)>>,
    expansions: u64,
    pub(crate) wins: u128,
}

impl<'a, P: Packing> Counting<'a, P> {
    pub(crate) fn new(problem: Problem<'a>, memory_limit: u64) -> Result<Self, StopReason> {
        let (Problem { rules, start, .. }, budget) = (problem, Budget::new(memory_limit));
        let layers = vec![Vec::new(); start.planes.blocks() as usize + 1];
        let (indices, results) = (FxHashMap::default(), vec![Vec::new(); PARENTS]);
        let mut counting =
            Self { problem, budget, layers, indices, results, expansions: 0, wins: 0 };
        let mut results = Vec::new();
        for (fired, flight) in expansion::first_fires(rules, start) {
            let result = (flight.after, hand(start.planes, flight));
            if !results.contains(&result) {
                results.push(result);
                counting.add(flight.after, Label::start(0).after_fire(fired.step, 1), 1)?;
            }
        }
        Ok(counting)
    }

    /// For `ways` more to a position, whose last fire is known to be new.
    #[inline(always)]
    fn add(&mut self, planes: Planes, label: Label, ways: u128) -> Result<(), OutOfMemory> {
        if label.fires() == self.problem.most_cost {
            self.wins += if self.problem.rules.is_won(planes.into()) { ways } else { 0 };
            return Ok(());
        }
        let layer = &mut self.layers[planes.blocks() as usize];
        self.budget.make_room(layer)?;
        layer.push((Key::new(planes, label), ways));
        Ok(())
    }

    /// Leaves each position of the last layer once, with its shortest ways added up.
    fn merge(&mut self) -> Result<(), OutOfMemory> {
        let Some(layer) = self.layers.last_mut() else { return Ok(()) };
        let more = layer.len().saturating_sub(self.indices.capacity());
        self.budget.charge(more * size_of::<(Words, u32)>())?;
        memory::check_room(3 * layer.len() * size_of::<(Words, u32)>())?;
        self.indices.clear();
        self.indices.try_reserve(layer.len()).map_err(|_| OutOfMemory::Refused)?;
        for index in 0..layer.len() {
            let ((key, ways), distinct) = (layer[index], self.indices.len());
            let first = *self.indices.entry(key.position().0).or_insert(distinct as u32) as usize;
            let (fires, fewest) = (key.label().fires(), layer[first].0.label().fires());
            if first == distinct || fires < fewest {
                layer[first] = (key, ways);
            } else if fires == fewest {
                layer[first].1 += ways;
            }
        }
        layer.truncate(self.indices.len());
        Ok(())
    }
}

impl<P: Packing> Algorithm for Counting<'_, P> {
    fn advance(&mut self, _: &mut Expander<'_>) -> Result<Status, StopReason> {
        while let Some(done) = self.layers.pop_if(|layer| layer.is_empty()) {
            self.budget.refund(done.capacity() * size_of::<Ways<P>>());
            self.merge()?;
        }
        Ok(if self.layers.is_empty() { Status::Finished } else { Status::InProgress })
    }

    fn expand_batch(&mut self, expander: &mut Expander<'_>) -> Result<(), StopReason> {
        let Problem { rules, most_cost: optimum, .. } = self.problem;
        let Some(layer) = self.layers.last_mut() else { return Ok(()) };
        let parents = layer.split_off(layer.len().saturating_sub(PARENTS));
        self.expansions += parents.len() as u64;
        expander
            .batch
            .parents
            .take(parents.iter().enumerate().map(|(index, &(key, _))| (key, index as u32)));
        let mut wins = Vec::new();
        let children = expander.expand::<P>(rules, Moves::Distinct, &Fires, &mut |win| {
            wins.push((win.flight.after, win.before.after_fire(win.step, 1), win.tag));
            ControlFlow::Break(())
        });

        self.results.iter_mut().for_each(Vec::clear);
        let others =
            children.within::<P>(optimum).map(|child| (child.planes, child.label, child.tag));
        for (planes, label, tag) in others.chain(wins) {
            let ((parent, ways), results) =
                (parents[tag as usize], &mut self.results[tag as usize]);
            let hand = |step| {
                rules.fire(parent.planes().into(), step).map(|flight| hand(parent.planes(), flight))
            };
            if !results
                .iter()
                .any(|&(twin, step)| twin == planes && hand(step) == hand(label.step()))
            {
                results.push((planes, label.step()));
                self.add(planes, label, ways)?;
            }
        }
        Ok(())
    }

    fn stats(&self) -> Stats {
        Stats { expansions: self.expansions, memory: self.budget.peak(), ..Stats::default() }
    }
}

/// The hand after `flight`, in the labels of `before`. Planes are relabelled for the hand, so two fires
/// with the same planes may still have different results.
fn hand(before: Planes, flight: Flight) -> usize {
    before.kind_at(if flight.swapped == 0 { flight.passed } else { flight.swapped })
}
