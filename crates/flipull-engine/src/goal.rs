use std::fmt;

/// When a puzzle is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// As soon as the board has at most the target number of blocks. Contest files have this goal.
    Reach,
    /// When, besides, no fire would remove a block. Stage files have this goal.
    PlayOut,
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Reach => "reach",
            Self::PlayOut => "play-out",
        })
    }
}
