//! The numbers that decide which search runs when.

use crate::layers::{Beam, Breadth};
use crate::storage::positions::PARENTS;

/// Every number that decides which search runs when. None changes an optimum. Each gain is how many times
/// as long the file in `testdata/` takes without the rule, on one thread.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// After so many, A* hands over. Against four times as many: 1.3 on `wildcards.in`. Against none: 1.9
    /// on `hard.in`.
    pub(crate) a_star_expansions: usize,
    /// It goes on to so many if it is near its end, and for frames. 1.6 on `hard.in`.
    pub(crate) a_star_expansions_near_end: usize,
    /// It is if its open list is so many times as long as its closed one. With more it is still spreading.
    /// With fewer it is running out of positions, and seldom has a win near.
    pub(crate) open_near_end: (f64, f64),
    /// Beams as such: 5.5 on `contest.in`.
    pub(crate) first_beam_width: usize,
    /// Each beam is so many times as wide as the last. The wider ones: 1.4 on `contest.in`.
    pub(crate) beam_growth: usize,
    /// Whether every other beam ranks without groups, since any one ranking can be misled. 1.07 on
    /// `contest.in`.
    pub(crate) beams_alternate: bool,
    /// The second beam runs before a layer that is so many times as wide as it, since the first often misses.
    pub(crate) layer_per_second_beam: usize,
    /// The same for each later one. Against the next number: 1.2 on `needle.in`.
    pub(crate) layer_per_beam: usize,
    /// The same in a proof with no bound, where a win is unlikely. 1.05 on `unsolvable.in`.
    pub(crate) layer_per_late_beam: usize,
    /// With no win to beat, a proof first tries the contest's limit. 2.5 on `needle.in`, in half the
    /// memory. It makes `unsolvable.in` 1.15 times as long.
    pub(crate) likely_fires: u32,
    /// Of a layer. More would merge faster, and be slower to fill. Against 8: 1.2 on `unsolvable.in`.
    pub(crate) most_parts: usize,
    /// The same in a proof with no bound, whose layers are the largest. 1.05 on `unsolvable.in`.
    pub(crate) most_parts_with_no_bound: usize,
    /// With fewer nodes of a layer than this for it, a thread is not worth starting.
    pub(crate) nodes_per_thread: usize,
    /// When time is short, one part in so many of the work raises the lower bound. That gains no time.
    pub(crate) work_per_bound: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            a_star_expansions: 1 << 16,
            a_star_expansions_near_end: 1 << 18,
            open_near_end: (0.75, 1.8),
            first_beam_width: 512,
            beam_growth: 6,
            beams_alternate: true,
            layer_per_second_beam: 20,
            layer_per_beam: 40,
            layer_per_late_beam: 512,
            likely_fires: 20,
            most_parts: 128,
            most_parts_with_no_bound: 512,
            nodes_per_thread: 1 << 12,
            work_per_bound: 6,
        }
    }
}

impl Tuning {
    /// On a large grid A* queues more, the first beams seldom miss, and layers are larger. 1.1 on 7 by 7.
    pub(crate) fn for_large_grid(self) -> Self {
        Self {
            a_star_expansions: self.a_star_expansions / 4,
            a_star_expansions_near_end: 0,
            beams_alternate: false,
            layer_per_beam: self.layer_per_late_beam,
            most_parts: self.most_parts_with_no_bound,
            ..self
        }
    }

    /// For a layered search that leaves nothing out. Each part has open pages in several layers, so a
    /// small `memory_limit` allows fewer.
    pub(super) fn in_full(&self, has_bound: bool, memory_limit: u64) -> Breadth {
        let most_parts = if has_bound { self.most_parts } else { self.most_parts_with_no_bound };
        let parts = (memory_limit >> 19).clamp(1, most_parts as u64) as usize;
        Breadth { beam: None, parts, nodes_per_thread: self.nodes_per_thread }
    }

    /// `beam` runs before a proof expands a layer with more nodes than this.
    pub(super) fn layer_for(&self, beam: Beam, has_bound: bool) -> usize {
        beam.width
            * match (beam.width <= self.first_beam_width * self.beam_growth, has_bound) {
                (true, _) => self.layer_per_second_beam,
                (false, true) => self.layer_per_beam,
                (false, false) => self.layer_per_late_beam,
            }
    }

    /// Each part of a beam keeps about a batch.
    pub(super) fn of_beam(&self, beam: Beam) -> Breadth {
        let parts = (beam.width / PARENTS).clamp(1, 64);
        Breadth { beam: Some(beam), parts, nodes_per_thread: self.nodes_per_thread }
    }
}
