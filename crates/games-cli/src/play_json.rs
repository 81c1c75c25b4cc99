//! What `replay --format json` prints, for Flipull and for Plotting.

use serde::Serialize;

#[derive(Serialize)]
pub struct Play<'a> {
    pub name: &'a str,
    pub won: bool,
    pub frames: Option<u32>,
    pub fires: Vec<Fire>,
}

#[derive(Serialize)]
pub struct Fire {
    #[serde(flatten)]
    pub aim: Aim,
    pub removed: usize,
    pub hand: Option<String>,
    pub board: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    Step(u8),
    /// A lane of Plotting.
    Shot(String),
}
