/// The largest counts of a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) players: usize,
    pub(crate) squares: usize,
    pub(crate) cards: usize,
}

impl Limits {
    pub(crate) const CONTEST: Self = Self { players: 4, squares: 79, cards: 200 };
    pub(crate) const ENGINE: Self = Self { players: 1_000, squares: 1_000_000, cards: 10_000_000 };
}
