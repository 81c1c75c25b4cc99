use flipull_engine::{Position, Puzzle, Step, Timing};
use rustc_hash::FxHashMap;

/// A position, the step that the player is on, and the fires left.
pub(super) type State = (Position, Step, Option<usize>);

/// The exact cost to win from every state that a puzzle can reach, by trying everything.
pub(super) struct BruteForce<'a> {
    puzzle: &'a Puzzle,
    /// Frames are counted with this, and fires without.
    timing: Option<Timing>,
    pub(super) costs: FxHashMap<State, Option<u32>>,
}

impl<'a> BruteForce<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, timing: Option<Timing>) -> Self {
        Self { puzzle, timing, costs: FxHashMap::default() }
    }

    pub(super) fn optimum(&mut self) -> Option<u32> {
        let start = self.puzzle.start();
        if self.puzzle.is_won(start) {
            return Some(self.timing.map_or(0, |timing| timing.finish(0, start.board().blocks())));
        }
        self.cost((start, self.puzzle.start_step(), self.puzzle.fire_limit()))
    }

    /// For a state that is not won.
    fn cost(&mut self, state @ (position, at, fires_left): State) -> Option<u32> {
        if let Some(&known) = self.costs.get(&state) {
            return known;
        }
        let fires = self.puzzle.legal_fires(position).filter(|_| fires_left != Some(0));
        let costs = fires.filter_map(|(step, shot)| {
            let (after, fires_left) = (shot.after(), fires_left.map(|left| left - 1));
            let is_won = self.puzzle.is_won(after);
            let Some(timing) = self.timing else {
                return Some(
                    1 + if is_won { 0 } else { self.cost((after, Step::FIRST, fires_left))? },
                );
            };
            let throw = timing.throw(step, shot.path().last().unwrap());
            let rest = match is_won {
                true => timing.finish(throw, after.board().blocks()),
                false => throw + self.cost((after, step, fires_left))?,
            };
            Some(timing.climb(at, step) + rest)
        });
        let cost = costs.min();
        self.costs.insert(state, cost);
        cost
    }
}
