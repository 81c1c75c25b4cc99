/// What speedrunners rule out, to steer the cartridge's chance or to avoid its animations. A puzzle
/// with no win inside them is unsolvable. The default rules out nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Restrictions {
    /// No fire may remove five blocks or more. The game would allow such a fire, so it keeps a
    /// [`Goal::PlayOut`](crate::Goal::PlayOut) from ending.
    pub forbid_five: bool,
    /// Fewer blocks than the target must be left.
    pub forbid_just: bool,
    /// The most frames that a win takes. Only a stage has frames.
    pub max_frames: Option<u32>,
}
