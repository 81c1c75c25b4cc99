//! Sweeping the positions by the number of blocks left.
//!
//! Every fire removes a block. So once all positions with more blocks are expanded, every way to a
//! position is known. Each is expanded about once, and a level that is done can be forgotten. That
//! makes it the way to prove that nothing wins, or nothing within some number of fires. If only the
//! best few of each level are expanded, it is a beam search, which finds a good win quickly.
//!
//! A whole level has millions of positions. It is split into parts by a hash, so repeats share a
//! part, and the transposition table that finds them fits the cache.
//!
//! It has A*'s passes and no trail, so a link holds the first steps of the play.

use std::marker::PhantomData;

use flipull_engine::bits::{Planes, Rules, Start};

use super::a_star::Workspace;
use super::batch::{CHILDREN, PARENTS};
use super::cost::Fires;
use super::cpu::{Cpu, Job};
use super::frontier::Frontier;
use super::heuristic::{self, Heuristic};
use super::memory::{Memory, OutOfMemory};
use super::node::{Key, Label, Link};
use super::options::Limits;
use super::packing::Packing;
use super::transposition_table::Growth;
use crate::{Stats, StopReason};

/// How many steps a link has room for beside its last.
const FIRST_STEPS: u32 = 7;
const BATCHES_PER_POLL: u32 = 32;
const MOST_PARTS: u64 = 64;
/// Each part has buffers of its own, so a small limit allows fewer.
const BYTES_PER_PART: u64 = 1 << 20;
/// A part is split by the fires to spare, so that the best way to a position comes first.
const SLACKS: u32 = 4;
/// A beam's level is split by promise.
const PROMISES: u32 = 256;

/// What a sweep looks for.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    AnyWin,
    /// The shortest win that has fewer fires than this.
    FewerFires(u32),
}

/// What it found.
pub(crate) struct Finding {
    /// The fires of the best win, and its first steps.
    pub(crate) win: Option<(u32, Vec<u8>)>,
    /// Whether the beam left no position out, so that there is no win, or no better one.
    pub(crate) is_proof: bool,
}

pub(crate) struct Sweep<'a, P, H> {
    pub(crate) rules: &'a Rules,
    /// It must not be won.
    pub(crate) start: Start,
    pub(crate) aim: Aim,
    /// For a beam, the most positions of a level to expand.
    pub(crate) width: Option<usize>,
    pub(crate) heuristic: &'a mut H,
    pub(crate) limits: &'a Limits<'a>,
    pub(crate) space: &'a mut Workspace,
    /// The work before this sweep. It adds its own.
    pub(crate) stats: &'a mut Stats,
    pub(crate) packing: PhantomData<P>,
}

impl<P: Packing, H: Heuristic<P>> Job for Sweep<'_, P, H> {
    type Output = Result<Finding, StopReason>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Self::Output {
        let Self { rules, start, aim, width, heuristic, limits, space, stats, .. } = self;
        let Workspace { memory, table, parents, children, .. } = space;
        memory.restart(limits.memory);
        table.restart(Growth::WithLayer);
        let mut levels =
            Levels::<P>::new(start.planes.blocks(), aim, width.is_some(), limits.memory);
        for (fired, flight) in
            rules.first_fires(start).filter(|(_, flight)| rules.allows(start.planes, flight.after))
        {
            let (label, link) =
                (Label::start(0).after_fire(fired.step, 1), Link::new(0, fired.step));
            if rules.is_won(flight.after.into()) {
                levels.note_win(1, link);
            }
            levels.offer(flight.after, label, heuristic.estimate(flight.after), link);
        }

        let (mut is_proof, mut layer, mut layer_size, mut expanded) = (true, 0, 0, 0);
        let dominates =
            |old: Label, new: Label| matches!(aim, Aim::AnyWin) | (old.fires() <= new.fires());
        let repeats = repeats_of_column_1(rules);
        for batch in 0_u32.. {
            levels.queue(memory)?;
            let frontier = &mut levels.frontier;
            if !frontier.advance() || matches!((aim, levels.best), (Aim::AnyWin, Some(_))) {
                break;
            } else if batch.is_multiple_of(BATCHES_PER_POLL) {
                stats.memory = stats.memory.max(memory.peak());
                limits.poll(*stats)?;
            }
            if layer != frontier.layer() {
                frontier.free_layers(layer..frontier.layer());
                (layer, layer_size, expanded) = (frontier.layer(), frontier.layer_size(), 0);
            }
            let nodes = frontier.pop(PARENTS, memory);
            if width.is_some_and(|width| expanded >= width) {
                is_proof = false;
                continue;
            }
            let count =
                parents.admit(nodes, table.slots::<P>(layer_size, memory)?, dominates).len();
            (expanded, stats.expansions) = (expanded + count, stats.expansions + count as u64);
            parents.find_legal_moves::<P>(|_, link| link, rules);
            for &(bit, cells) in &repeats {
                parents.drop_move_unless::<P>(bit, cells);
            }
            children.fire::<P>(parents, rules, &Fires, cpu);
            children.estimate(heuristic, rules);
            children.take_wins(heuristic, rules, |win| {
                levels.note_win(win.before.fires() + 1, win.link);
            });
            for (planes, label, needs, link) in children.each::<P>() {
                levels.offer(planes, label, needs, link);
            }
        }
        Ok(Finding { win: levels.best.map(|(fires, link)| (fires, link.steps())), is_proof })
    }
}

/// A row lane acts as column 1 unless there is a block in just one of the two. If column 1 is a
/// move, these are the bit of each such row, and those cells.
pub(super) fn repeats_of_column_1(rules: &Rules) -> Vec<(usize, u64)> {
    let lanes = || rules.moves().iter().map(|fired| fired.path.cells);
    let Some(column_1) = lanes().find(|&cells| cells <= 0xFF) else { return Vec::new() };
    let rows = lanes().enumerate().filter(|&(_, cells)| cells & column_1 != 0 && cells != column_1);
    rows.map(|(bit, cells)| (bit, cells ^ column_1)).collect()
}

/// The positions that wait: a layer of the frontier for each part of each number of blocks.
struct Levels<P: Packing> {
    blocks: u32,
    is_beam: bool,
    parts: u32,
    /// 1 if fewer fires are better, and else 0.
    fire_weight: u32,
    fires_to_beat: u32,
    best: Option<(u32, Link)>,
    frontier: Frontier<P::Node>,
    /// Children that are to be queued, each with its bucket.
    offers: Box<[(u32, P::Node); CHILDREN]>,
    offered: usize,
}

impl<P: Packing> Levels<P> {
    fn new(blocks: u32, aim: Aim, is_beam: bool, memory: u64) -> Self {
        let mut frontier = Frontier::default();
        frontier.restart(if is_beam { PROMISES } else { SLACKS } as usize);
        // A win never takes more fires than there are blocks.
        let (fire_weight, fires_to_beat) = match aim {
            Aim::AnyWin => (0, blocks + 1),
            Aim::FewerFires(fires) => (1, fires.min(blocks + 1)),
        };
        let (parts, offers) = (
            (memory / BYTES_PER_PART).clamp(1, MOST_PARTS) as u32,
            Box::new([Default::default(); CHILDREN]),
        );
        Self {
            blocks,
            is_beam,
            parts,
            fire_weight,
            fires_to_beat,
            best: None,
            frontier,
            offers,
            offered: 0,
        }
    }

    fn note_win(&mut self, fires: u32, link: Link) {
        if fires < self.fires_to_beat {
            (self.fires_to_beat, self.best) = (fires, Some((fires, first_steps(link, fires))));
        }
    }

    /// A child that cannot beat the best win is written too, and the next overwrites it.
    #[inline(always)]
    fn offer(&mut self, planes: Planes, label: Label, needs: u8, link: Link) {
        let (fires, needs, level) =
            (label.fires(), u32::from(needs), self.blocks - planes.blocks());
        let estimate = fires + needs.max(1);
        let bucket = if self.is_beam {
            // A guess at the whole play, in quarters of a fire. Scattered kinds take longer.
            let groups = planes.blocks().saturating_sub(heuristic::matching_neighbours(planes));
            level * PROMISES
                + (4 * self.fire_weight * fires + 3 * needs + 2 * groups).min(PROMISES - 1)
        } else {
            let mixed = (planes.occupied
                ^ planes.kinds[0].rotate_left(21)
                ^ planes.kinds[1].rotate_left(42))
            .wrapping_mul(0x9E37_79B9_7F4A_7C15);
            let part = (((mixed >> 32) * u64::from(self.parts)) >> 32) as u32;
            let slack =
                self.fire_weight * self.fires_to_beat.wrapping_sub(estimate + 1).min(SLACKS - 1);
            (level * self.parts + part) * SLACKS + (SLACKS - 1 - slack)
        };
        self.offers[self.offered] =
            (bucket, Key::<P>::new(planes, label).join(first_steps(link, fires)));
        self.offered += usize::from(estimate < self.fires_to_beat);
    }

    #[inline(never)]
    fn queue(&mut self, memory: &mut Memory) -> Result<(), OutOfMemory> {
        self.frontier
            .extend(self.offers[..std::mem::take(&mut self.offered)].iter().copied(), memory)
    }
}

/// The link of a play of this many `fires`, without its last step if there is no room for that.
#[inline(always)]
fn first_steps(link: Link, fires: u32) -> Link {
    if fires <= FIRST_STEPS { link } else { Link(link.parent() as u32) }
}
