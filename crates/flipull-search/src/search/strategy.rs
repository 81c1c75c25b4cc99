//! When A* hands over to a sweep.
//!
//! A* is quickest where there is a win and its frontier fits. It is poor at proving that there is
//! none, and on a wide grid its frontier would fill any memory.

use std::marker::PhantomData;

use flipull_engine::bits::{Rules, Start};

use super::a_star::{AStar, Ending, Problem, Until, Workspace};
use super::cost::{Cost, Fires};
use super::cpu::Level;
use super::frontier::Frontier;
use super::heuristic::{Heuristic, Zero};
use super::options::Limits;
use super::packing::Packing;
use super::sweep::{Aim, Finding, Sweep};
use super::transposition_table::Growth;
use crate::{Stats, StopReason};

/// What is too little to be worth giving back.
const KEPT_BYTES: u64 = 2 << 20;

/// When A* hands over, and to what.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    /// After this many expansions, a search is a long one.
    pub(crate) expansions: usize,
    /// The widths of the beams that look for a win before a whole sweep does.
    pub(crate) beams: [usize; 2],
}

impl Default for Patience {
    fn default() -> Self {
        Self { expansions: 1 << 18, beams: [1 << 10, 1 << 14] }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Strategy {
    pub(crate) level: Level,
    pub(crate) patience: Patience,
    space: Workspace,
}

/// Whether A* has come to a point where a sweep may do better.
fn is_stuck(result: Result<bool, StopReason>) -> bool {
    matches!(result, Ok(false) | Err(StopReason::Memory | StopReason::SystemMemory))
}

impl Strategy {
    /// Gives most of the last search's memory back to the system.
    pub(crate) fn trim(&mut self) {
        self.space.memory.restart(KEPT_BYTES);
        self.space.table.restart(Growth::default());
    }

    /// A*. If that is long or runs out of memory, a sweep may prove that it would find no win.
    pub(crate) fn a_star<P: Packing, C: Cost>(
        &mut self,
        problem: Problem<'_, C>,
        heuristic: &mut impl Heuristic<P>,
        limits: &Limits<'_>,
        frontier: &mut Frontier<P::Node>,
    ) -> Ending {
        let (level, rules, start) = (self.level, problem.rules, problem.start);
        // A cap on the cost ends A* early, and would not shorten a sweep.
        let is_capped = problem.most_cost < u32::MAX;
        let mut search = AStar::new(problem, heuristic, limits, &mut self.space, frontier);
        let mut result = level.run(Until(&mut search, self.patience.expansions));
        let first = search.ending(result.err());
        let mut stats = first.stats;
        if is_stuck(result) && first.best.is_none() && !is_capped {
            let limits = &if result.is_ok() { limits.beside(stats.memory) } else { *limits };
            if result.is_err() {
                search.free_memory();
            }
            let sweeper = Sweeper {
                beams: self.patience.beams,
                level,
                rules: &rules.with_distinct_lanes(),
                start,
                limits,
                stats: &mut stats,
            };
            if sweeper.nothing_wins(search.heuristic()) == Ok(true) {
                return Ending { best: None, stopped: None, stats };
            }
        }
        if result != Ok(false) {
            return Ending { stats, ..first };
        }
        result = level.run(Until(&mut search, usize::MAX));
        let mut ending = search.ending(result.err());
        ending.stats.expansions += stats.expansions - first.stats.expansions;
        ending
    }

    /// A*. If that is long, beams find a good win, and a sweep proves that none is better.
    pub(crate) fn a_star_or_sweep<P: Packing>(
        &mut self,
        problem: Problem<'_, Fires>,
        heuristic: &mut impl Heuristic<P>,
        limits: &Limits<'_>,
        frontier: &mut Frontier<P::Node>,
    ) -> Ending {
        let Problem { rules, start, .. } = problem;
        let mut search =
            AStar::new(Problem { ..problem }, heuristic, limits, &mut self.space, frontier);
        let result = self.level.run(Until(&mut search, self.patience.expansions));
        let Ending { best, stopped, mut stats } = search.ending(result.err());
        if !is_stuck(result) {
            return Ending { best, stopped, stats };
        }
        search.free_memory();
        let sweeper = Sweeper {
            beams: self.patience.beams,
            level: self.level,
            rules,
            start,
            limits,
            stats: &mut stats,
        };
        let (fires, mut steps) = match sweeper.shortest_win(heuristic) {
            Ok(Some(win)) => win,
            unwon => return Ending { best: None, stopped: unwon.err(), stats },
        };
        // A sweep gives only the first steps, and the rest is a much shorter search.
        let start = steps.iter().fold(start, |start, &step| after(rules, start, step));
        if !rules.is_won(start) {
            let rest = self.a_star_or_sweep(
                Problem { start, ..problem },
                heuristic,
                &limits.share(1),
                frontier,
            );
            stats.expansions += rest.stats.expansions;
            match rest {
                Ending { best: Some(last_steps), stopped: None, .. } => steps.extend(last_steps),
                Ending { stopped, .. } => return Ending { best: None, stopped, stats },
            }
        }
        assert_eq!(steps.len(), fires as usize, "the rest of a shortest win is one too");
        Ending { best: Some(steps), stopped: None, stats }
    }
}

/// Sweeps from one start. They know no cost but fires.
struct Sweeper<'a> {
    beams: [usize; 2],
    level: Level,
    rules: &'a Rules,
    start: Start,
    limits: &'a Limits<'a>,
    stats: &'a mut Stats,
}

impl Sweeper<'_> {
    fn sweep<P: Packing>(
        &mut self,
        aim: Aim,
        width: Option<usize>,
        heuristic: &mut impl Heuristic<P>,
    ) -> Result<Finding, StopReason> {
        let Self { level, rules, start, limits, .. } = *self;
        let (space, stats) = (&mut Workspace::default(), &mut *self.stats);
        level.run(Sweep {
            rules,
            start,
            aim,
            width,
            heuristic,
            limits,
            space,
            stats,
            packing: PhantomData,
        })
    }

    fn nothing_wins<P: Packing>(
        mut self,
        heuristic: &mut impl Heuristic<P>,
    ) -> Result<bool, StopReason> {
        let most_fires = u32::from(self.rules.most_fires());
        let is_limited =
            most_fires + self.rules.most_blocks_left().unwrap_or(0) < self.start.planes.blocks();
        let aim = if is_limited { Aim::FewerFires(most_fires + 1) } else { Aim::AnyWin };
        for width in self.beams.map(Some).into_iter().chain(is_limited.then_some(None)) {
            let Finding { win, is_proof } = self.sweep(aim, width, heuristic)?;
            if win.is_some() || is_proof {
                return Ok(win.is_none());
            }
        }
        // With no limit to keep to, the heuristic would prune next to nothing.
        Ok(self.sweep::<P>(Aim::AnyWin, None, &mut Zero)?.win.is_none())
    }

    /// The fires of a shortest win, and its first steps.
    fn shortest_win<P: Packing>(
        mut self,
        heuristic: &mut impl Heuristic<P>,
    ) -> Result<Option<(u32, Vec<u8>)>, StopReason> {
        let mut best: Option<(u32, Vec<u8>)> = None;
        for width in self.beams.map(Some).into_iter().chain([None]) {
            let aim = Aim::FewerFires(best.as_ref().map_or(u32::MAX, |&(fires, _)| fires));
            let Finding { win, is_proof } = self.sweep(aim, width, heuristic)?;
            best = win.or(best);
            if is_proof {
                break;
            }
        }
        Ok(best)
    }
}

fn after(rules: &Rules, start: Start, step: u8) -> Start {
    let fire = rules.first_fires(start).find(|(fired, _)| fired.step == step);
    fire.expect("the search's steps are legal").1.after.into()
}
