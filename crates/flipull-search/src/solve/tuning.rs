//! The numbers that decide which search runs when. None changes an optimum. `docs/search.md` has what each gains.

use crate::layers::{Beam, Breadth};
use crate::storage::positions::PARENTS;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// A* hands over to a hunt after this many expansions.
    pub(crate) a_star_expansions: usize,
    /// A* may make this many expansions instead if it seems near its end. For frames, it makes this many before a
    /// hunt checks that there is any win.
    pub(crate) a_star_expansions_near_end: usize,
    /// A* seems near its end if the length of its open list, divided by its expansions, lies between these two.
    /// Over the second, it is still spreading. Under the first, it is running out of positions, and seldom has a
    /// win near.
    pub(crate) open_near_end: (f64, f64),
    /// How many positions of each layer the first beam expands.
    pub(crate) first_beam_width: usize,
    /// Each beam is this many times as wide as the last.
    pub(crate) beam_growth: usize,
    /// The second beam runs once the proof meets a layer that has this many times the beam's width. That is soon,
    /// since the first beam often misses the shortest win.
    pub(crate) layer_per_second_beam: usize,
    /// Each later beam waits for a layer that has this many times its width.
    pub(crate) layer_per_beam: usize,
    /// A later beam waits for this many times its width instead while the proof has no bound on its fires, since
    /// a win is then unlikely.
    pub(crate) layer_per_late_beam: usize,
    /// With no win to beat, a proof first tries this bound on the fires, which is the contest's.
    pub(crate) likely_fires: u32,
    /// A proof splits each layer into at most this many parts. More would be quicker to merge, and slower to fill.
    pub(crate) most_parts: usize,
    /// A layer gets one helper thread for each so many of its nodes. Fewer are not worth a thread's start.
    pub(crate) nodes_per_thread: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            a_star_expansions: 1 << 16,
            a_star_expansions_near_end: 1 << 18,
            open_near_end: (0.75, 1.8),
            first_beam_width: 512,
            beam_growth: 6,
            layer_per_second_beam: 20,
            layer_per_beam: 40,
            layer_per_late_beam: 512,
            likely_fires: 20,
            most_parts: 128,
            nodes_per_thread: 1 << 12,
        }
    }
}

impl Tuning {
    /// On a large grid A* queues more, the first beams seldom miss, and layers are larger.
    pub(crate) fn for_large_grid(self) -> Self {
        Self {
            a_star_expansions: self.a_star_expansions / 4,
            a_star_expansions_near_end: 0,
            layer_per_beam: self.layer_per_late_beam,
            most_parts: self.most_parts * 4,
            ..self
        }
    }

    /// For a layered search that leaves nothing out. Each part has open pages in several layers, so a
    /// small `memory_limit` allows fewer.
    pub(super) fn in_full(&self, memory_limit: u64) -> Breadth {
        let parts = (memory_limit >> 19).clamp(1, self.most_parts as u64) as usize;
        Breadth { beam: None, parts, nodes_per_thread: self.nodes_per_thread }
    }

    /// `beam` runs before a proof expands a layer with more nodes than this.
    pub(super) fn layer_for(&self, beam: Beam, has_bound: bool) -> usize {
        let times = match (beam.width <= self.first_beam_width * self.beam_growth, has_bound) {
            (true, _) => self.layer_per_second_beam,
            (false, true) => self.layer_per_beam,
            (false, false) => self.layer_per_late_beam,
        };
        beam.width * times
    }

    /// Each part of a beam keeps about a batch.
    pub(super) fn of_beam(&self, beam: Beam) -> Breadth {
        let parts = (beam.width / PARENTS).clamp(1, 64);
        Breadth { beam: Some(beam), parts, nodes_per_thread: self.nodes_per_thread }
    }
}
