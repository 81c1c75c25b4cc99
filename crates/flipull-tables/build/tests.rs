//! The table builder's modules, so that their unit tests run.

#![allow(dead_code, reason = "only the build script writes the tables")]

mod bands;
mod count_game;
mod distances;
mod halves;
mod index;
#[path = "../src/layout.rs"]
mod layout;
mod mask_game;
mod tolls;
