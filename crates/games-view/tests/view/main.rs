//! The game in play, through its public API.

mod game;
mod progress;
